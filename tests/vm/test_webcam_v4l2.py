"""The webcam source on the kernel's own V4L2 test driver, vivid, in QEMU."""

import shlex

import pytest
from harness import BUILD, FOVEA, wait_until
from machine import PATIENCE, Machine, kernel

pytestmark = pytest.mark.skipif(not kernel(), reason="needs QEMU and a Debian kernel for amd64")

SESSION = f"""
export XDG_RUNTIME_DIR=/run HOME=/run LANG=C.UTF-8
{shlex.quote(str(FOVEA))} --headless 64x48 --set desktop.xwayland=no --set desktop.hints=no >/run/fovea.log 2>&1 &
until [ -S /run/wayland-0 ]; do sleep 0.1; done
export WAYLAND_DISPLAY=wayland-0
track() {{ exec {shlex.quote(str(BUILD / "tools/fovea-track/fovea-track"))} webcam "$@"; }}
"""


@pytest.fixture
def machine(tmp_path):
    machine = Machine(tmp_path)
    try:
        machine.boot()
        machine.run(SESSION)
        yield machine
    finally:
        machine.stop()


def test_cameras_that_come_late_are_busy_are_unplugged_or_cannot_stream(machine):
    def says(name, message):
        wait_until(lambda: message in machine.run(f"cat /run/{name}", check=False), message, PATIENCE)

    machine.run("track 2>/run/first & first=$!")
    says("first", "/dev/video*: no camera is plugged in")
    # An output device comes first, and must be passed over.
    machine.run("modprobe vivid n_devs=2 node_types=0x100,0x1 num_inputs=1,1 vid_out_nr=0,-1 vid_cap_nr=-1,3")
    says("first", "looking for a face in /dev/video3 (vivid), 640×480")
    says("first", "no face in view")

    # This flag marks a camera as mounted upside down, so libv4l2 converts every frame, as it does for USB cameras.
    machine.run("export LIBV4LCONTROL_FLAGS=3")
    machine.run("track /dev/video3 2>/run/second & second=$!")
    says("second", "/dev/video3: the camera is busy in another program")
    machine.run("kill $first && wait $first")
    says("second", "no face in view")

    machine.run("echo vivid.0 >/sys/bus/platform/drivers/vivid/unbind")
    says("second", "/dev/video3: no camera is plugged in")
    machine.run("kill $second && wait $second")
    assert machine.run("cat /run/first /run/second").count(" 0 dropped") == 2

    # One that cannot stream is named while it is alone, and passed over once there is another.
    unlinked = shlex.quote(str(BUILD / "tests/track/webcam/unlinked-camera.so"))
    machine.run("rmmod vivid; modprobe vivid n_devs=2 node_types=1,1 num_inputs=1,1 vid_cap_nr=0,32; mv /dev/video32 /dev/later")
    machine.run(f"(export LD_PRELOAD={unlinked}; track) 2>/run/third & third=$!")
    says("third", "/dev/video0: this camera streams only through libcamera")
    machine.run("mv /dev/later /dev/video32")
    says("third", "looking for a face in /dev/video32")
    machine.run("kill $third && wait $third")
