from harness import wait_until
from harness.x11 import skip_without_x11
from usage import holds_a_pipe


def test_xwayland_that_is_turned_off_while_it_starts_leaves_nothing_open(start, tmp_path):
    gate, slow = tmp_path / "gate", tmp_path / "slow-xwayland"
    slow.write_text(f'#!/bin/sh\nuntil [ -e "{gate}" ]; do sleep 0.05; done\nexec Xwayland "$@"\n')
    slow.chmod(0o755)
    desktop = start(settings={"desktop.xwayland": "yes", "autostart.x11": "xterm"}, env={"WLR_XWAYLAND": str(slow)})
    skip_without_x11(desktop)
    try:
        wait_until(lambda: holds_a_pipe(desktop.process.pid))
        desktop.ctl("set", "desktop.xwayland=no")
    finally:
        gate.touch()
    wait_until(lambda: not holds_a_pipe(desktop.process.pid))
