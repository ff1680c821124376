"""Three graphics cards, a night light and a login session, in QEMU."""

import contextlib
import json
import shlex
from pathlib import Path

import pytest
from harness import BLUE, BUILD, FOVEA, FOVEA_RUN, GREEN, RED, count
from machine import SEAT, Machine
from test_kms import expect, pytestmark, until  # noqa: F401

CARDS = "card", "second", "third"
SWAY_CONFIG = r"printf 'xwayland disable\ndefault_border none\noutput * mode 640x480 bg #0000ff solid_color\n' >/run/sway.conf"
COMMANDS = {
    "fovea": f"{shlex.quote(str(FOVEA))} --set desktop.xwayland=no --set output.mode=640x480 --set theme.background=00f",
    "sway": f"{shlex.quote(str(FOVEA_RUN))} sway --config /run/sway.conf",
}


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    guest = Machine(tmp_path_factory.mktemp("vm"), [f"bochs-display,id={card}" for card in CARDS[1:]])
    try:
        guest.boot()
        guest.run("modprobe bochs; echo off >/sys/class/drm/card0-Virtual-2/status")
        guest.run(SEAT + SWAY_CONFIG)
        yield guest
    finally:
        guest.stop()


def is_lit(machine, card, color=BLUE):
    image = machine.screendump(card=card)
    return image.shape[:2] == (480, 640) and count(image, color) > 640 * 480 / 2


@contextlib.contextmanager
def running(machine, command, card=CARDS[0]):
    machine.run(f"""
        unset WAYLAND_DISPLAY; {command} >/run/log 2>&1 & desktop=$!
        until [ -S /run/user/wayland-? ]; do kill -0 $desktop || break; sleep 0.1; done
        export WAYLAND_DISPLAY=$(basename /run/user/wayland-?)""")
    try:
        until(lambda: is_lit(machine, card))
        yield
    finally:
        print(machine.run("kill $desktop; wait $desktop; status=$?; cat /run/log"))
    machine.run("[ $status = 0 ]")


@contextlib.contextmanager
def on_another_terminal(machine):
    machine.run("busybox chvt 2")
    until(lambda: not is_lit(machine, CARDS[0]))
    yield
    machine.run("busybox chvt 1")
    until(lambda: is_lit(machine, CARDS[0]))


@pytest.mark.parametrize("name", COMMANDS)
def test_every_card_is_lit(machine, name):
    with running(machine, COMMANDS[name]):
        until(lambda: all(is_lit(machine, card) for card in CARDS))

        # The third card is pulled out, and plugged in again. QEMU keeps its last picture, so each time has a colour.
        for color, meanwhile in (GREEN, contextlib.nullcontext()), (RED, on_another_terminal(machine)):
            machine.run("driver=/sys/bus/pci/drivers/bochs-drm; slot=$(cd $driver; ls -d 0000* | tail -n 1)")
            machine.run("echo $slot >$driver/unbind")
            expect(lambda: len(json.loads(machine.run("foveactl stats --json"))["outputs"]), 2)
            with meanwhile:
                machine.run("echo $slot >$driver/bind; udevadm settle; foveactl stats")
            machine.run(f"swaylock -c {bytes(color).hex()} >/dev/null 2>&1 & locker=$!")
            until(lambda: all(is_lit(machine, card, color) for card in CARDS))
            machine.run("kill -USR1 $locker; wait $locker")
            until(lambda: is_lit(machine, CARDS[0]))


def test_a_night_light_survives_another_terminal_and_a_monitors_sleep(machine):
    def is_warm():
        """None if no table has been set."""
        red, _, blue = map(int, machine.run("cat /run/gamma 2>/dev/null || echo 0 0 0").split())
        return blue < red if red else None

    card = shlex.quote(str(BUILD / "tests/vm/gamma-card.so"))
    with running(machine, f"WLR_DRM_DEVICES=/dev/dri/card0 LD_PRELOAD={card} {COMMANDS['fovea']}"):
        # It makes its table in /tmp, which is read-only here.
        machine.run("""unshare --mount sh -c 'mount -t tmpfs none /tmp; exec wlsunset -t 3000 -T 3001 -S 06:00 -s 18:00' \\
            2>/run/night & night=$!""")
        expect(is_warm, True)
        with on_another_terminal(machine):
            machine.run("rm /run/gamma; touch /run/flip-pending")
        until(lambda: not machine.run("find /run/flip-pending 2>/dev/null", check=False))
        machine.run("grim - >/dev/null")
        expect(is_warm, True)

        machine.run("wlopm --off Virtual-1; rm /run/gamma; wlopm --on Virtual-1")
        expect(is_warm, True)
        assert "failed" not in machine.run("cat /run/night")

        machine.run("wlopm --off Virtual-1; kill $night; wait $night; wlopm --on Virtual-1")
        expect(is_warm, False)


def test_the_session_holds_graphical_session_target_while_it_runs(machine):
    def is_active(unit):
        return machine.run(f"systemctl --user is-active {unit}", check=False) == "active"

    announce = Path(__file__).parents[2] / "data/session/announce.sh"
    desktop = f"{shlex.quote(str(FOVEA))} --headless 64x48 --set desktop.xwayland=no --set desktop.hints=no"
    machine.run("""
        mount -t cgroup2 none /sys/fs/cgroup; mkdir -p /run/systemd/system
        /usr/lib/systemd/systemd --user --unit=basic.target >/run/systemd.log 2>&1 &""")
    until(lambda: is_active("basic.target"))
    for signal in "TERM", "KILL":
        machine.run(f"{desktop} --set autostart.announce={shlex.quote(shlex.quote(str(announce)))} >/run/log 2>&1 & first=$!")
        until(lambda: is_active("graphical-session.target"))
        # As xdg-desktop-portal's unit has it. Such a unit keeps the target from stopping by itself.
        machine.run("""systemd-run --user --collect --unit=portal -p Requisite=graphical-session.target \\
            -p PartOf=graphical-session.target -p After=graphical-session.target sleep 600""")

        # A second desktop of the same user's leaves the target alone.
        machine.run(f"{desktop} -- {shlex.quote(str(announce))}")
        assert is_active("graphical-session.target") and is_active("portal")

        machine.run(f"kill -{signal} $first; wait $first", check=False)
        until(lambda: not is_active("graphical-session.target") and not is_active("portal"))
