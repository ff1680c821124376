"""Three graphics cards, and clients that draw on a GPU, in QEMU."""

import contextlib
import json
import shlex

import pytest
from harness import BLUE, BUILD, FOVEA, FOVEA_RUN, GREEN, RED, YELLOW, count, find
from machine import SEAT, Machine
from test_kms import expect, pytestmark, until  # noqa: F401

CARDS = "card", "second", "third"
COMMANDS = {
    "fovea": f"{shlex.quote(str(FOVEA))} --set desktop.xwayland=no --set output.mode=640x480 --set theme.background=00f",
    "sway": f"{shlex.quote(str(FOVEA_RUN))} sway --config /run/sway.conf",
}


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    guest = Machine(tmp_path_factory.mktemp("vm"), [f"bochs-display,id={card}" for card in CARDS[1:]])
    try:
        guest.boot()
        guest.run("modprobe bochs; modprobe vgem; echo off >/sys/class/drm/card0-Virtual-2/status")
        guest.run(SEAT + r"""
            printf 'xwayland disable\ndefault_border none\noutput * mode 640x480 bg #0000ff solid_color\n' >/run/sway.conf
            vgem=/sys/devices/platform/vgem/drm
            export WLR_RENDER_DRM_DEVICE=/dev/dri/$(basename $vgem/renderD*)""")
        yield guest
    finally:
        guest.stop()


def is_lit(machine, card, color=BLUE):
    image = machine.screendump(card=card)
    return image.shape[:2] == (480, 640) and count(image, color) > 640 * 480 / 2


@contextlib.contextmanager
def running(machine, command):
    machine.run(f"""
        unset WAYLAND_DISPLAY; {command} >/run/log 2>&1 & desktop=$!
        until [ -S /run/user/wayland-? ]; do kill -0 $desktop || break; sleep 0.1; done
        export WAYLAND_DISPLAY=$(basename /run/user/wayland-?)""")
    try:
        until(lambda: is_lit(machine, CARDS[0]))
        yield
    finally:
        print(machine.run("kill $desktop; wait $desktop; status=$?; cat /run/log"))
    machine.run("[ $status = 0 ]")


@contextlib.contextmanager
def gpu_window(machine):
    """Gives a function that tells the window something, and returns its answer."""
    machine.run(f"""
        rm -f /run/orders /run/answers; mkfifo /run/orders /run/answers
        {shlex.quote(str(BUILD / "tests/clients/gpu-window"))} /dev/dri/$(basename $vgem/card*) </run/orders >/run/answers &
        exec 3>/run/orders 4</run/answers""")
    yield lambda order: machine.run(f"echo {order} >&3; read answer <&4; echo $answer")
    machine.run("exec 3>&- 4<&-")


def expect_window(machine, color):
    expect(lambda: sum(count(machine.screendump(card=card), color) for card in CARDS), 200 * 100)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_card_is_lit_and_dmabufs_are_shown(machine, name):
    with running(machine, COMMANDS[name]):
        until(lambda: all(is_lit(machine, card) for card in CARDS))

        with gpu_window(machine) as tell:
            tell("show ff0000")
            expect_window(machine, RED)
            assert tell("late 00ff00") == "after it was drawn"
            expect_window(machine, GREEN)
            for wrong in "tiled", "narrow":
                tell(f"{wrong} ff0000")
            tell("show ffff00")
            expect_window(machine, YELLOW)
        log = machine.run("cat /run/log")
        assert "nor a linear dmabuf" in log and "too small for its width" in log

        # The third card is pulled out, and plugged in again.
        machine.run("cd /sys/bus/pci/drivers/bochs-drm; slot=$(ls -d 0000* | tail -n 1); echo $slot >unbind")
        expect(lambda: len(json.loads(machine.run("foveactl stats --json"))["outputs"]), 2)
        machine.run("echo $slot >bind; cd /")
        machine.run("swaylock -c 00ff00 >/dev/null 2>&1 &")
        until(lambda: all(is_lit(machine, card, GREEN) for card in CARDS))


def test_a_gpu_worker_imports_a_dmabuf(machine):
    machine.run("""echo 'compound { compound { channel "Virtual-1" compound { channel "gpu0" } } }' >/run/layout""")
    first_card = "WLR_DRM_DEVICES=/dev/dri/card0 "
    with running(machine, first_card + COMMANDS["fovea"] + " --set balance.gpus=software --set desktop.hints=no"):
        def gpu_share():
            return json.loads(machine.run("foveactl stats --json"))["outputs"][0]["workers"].get("gpu0")

        expect(gpu_share, 0)
        machine.run("foveactl set balance.layout=/run/layout")
        with gpu_window(machine) as tell:
            tell("show ff0000")
            until(lambda: find(machine.screendump(), RED))
            # A copy on the GPU would still be red.
            tell("paint 00ff00")
            machine.run("foveactl set theme.background=000; foveactl set output.position=5,5")
            until(lambda: find(machine.screendump(), GREEN))
            assert gpu_share() == 1
