"""A small or full /dev/shm does not matter, and a real lack of memory is refused by name."""

import contextlib
import subprocess

import pytest
from conftest import COMMANDS, HEADLESS
from harness import FOVEA, FOVEA_RUN, GREEN, NEW, RED, Compositor, Layer, wait_until

PROGRAMS = {"fovea": [FOVEA, "--headless", "1280x720"], "sway": [FOVEA_RUN, *COMMANDS["sway"]]}


def contained(command, setup):
    """The command with mounts of its own, which a line of shell sets up."""
    return ["unshare", "--map-root-user", "--mount", "sh", "-ec", f'{setup}; exec "$@"', "sh", *command]


@pytest.fixture(scope="module", autouse=True)
def namespaces():
    if subprocess.run(contained(["true"], "mount -t tmpfs none /dev/shm")).returncode != 0:
        pytest.skip("this system denies user namespaces")


@pytest.fixture(params=PROGRAMS)
def container(request, sanitizer):
    with contextlib.ExitStack() as stack:
        preload = [f"{name}={value}" for name, value in sanitizer.items() if request.param != "fovea"]
        command = ["env", *preload, *PROGRAMS[request.param]]
        yield lambda setup: stack.enter_context(Compositor(contained(command, setup), env=HEADLESS))


def test_three_4k_outputs_run_with_dockers_dev_shm(container):
    desktop = container("mount -t tmpfs -o size=64m none /dev/shm")
    names = [desktop.ctl("output", "add", "3840x2160") for _ in range(3)]
    client = desktop.connect()
    wait_until(lambda: len(client.globals()["wl_output"]) == 4)
    for name in names:
        Layer(client, GREEN, (40, 30), anchors="bottom right", output=client.output(name))
        desktop.expect(GREEN, (3800, 2130, 40, 30), name)


def test_keymaps_reach_clients_when_dev_shm_is_full(container):
    desktop = container("mount -t tmpfs -o size=4k none /dev/shm; head -c 4096 /dev/zero >/dev/shm/full")
    typist = desktop.keyboard
    window = desktop.window(RED)
    desktop.wait_for(RED)
    keyboard = window.client.seat.get_keyboard(NEW)
    window.client.sync()
    typist.press("a")
    keyboard.wait("key")

    method = desktop.connect()
    grab = method.bind("zwp_input_method_manager_v2").get_input_method(method.seat, NEW).grab_keyboard(NEW)
    method.sync()
    typist.press("a")
    for receiver in keyboard, grab:
        receiver.wait("keymap")
        _, descriptor, size = receiver.last("keymap")
        assert receiver.client.read_descriptor(descriptor, size).startswith(b"xkb_keymap")


def test_an_output_that_memory_cannot_hold_is_refused(container, tmp_path):
    (tmp_path / "meminfo").write_text("MemAvailable: 102400 kB\nSwapFree: 0 kB\n")
    desktop = container(f"mount --bind {tmp_path}/meminfo /proc/meminfo")
    refusal = "needs 256 MiB for a frame of 8192x8192: only 100 MiB of memory is available"
    assert refusal in desktop.ctl_error("output", "add", "8192x8192")
    assert desktop.run("wlr-randr", "--output", "HEADLESS-1", "--custom-mode", "8192x8192", check=False).returncode
    assert f"HEADLESS-1 {refusal}" in desktop.log
    desktop.window(RED)
    desktop.wait_for(RED)
    assert list(desktop.stats()) == ["HEADLESS-1"] and desktop.screenshot().shape == (720, 1280, 3)


def test_fovea_names_the_cause_at_start_and_for_a_setting(tmp_path):
    (tmp_path / "meminfo").write_text("MemAvailable: 20480 kB\n")
    setup = f"mount --bind {tmp_path}/meminfo /proc/meminfo"
    refusal = "HEADLESS-1 needs 32 MiB for a frame of 3840x2160: only 20 MiB of memory is available"
    with Compositor(contained(PROGRAMS["fovea"], setup)) as desktop:
        assert refusal in desktop.ctl_error("set", "output:HEADLESS-1.mode=3840x2160")
        result = desktop.run(*contained([FOVEA, "--headless", "3840x2160"], setup), check=False)
    assert result.returncode == 1 and f"fovea: {refusal}" in result.stderr
