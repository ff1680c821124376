"""softgl's star on /dev/fb0 in QEMU, checked by what the card scans out."""

import shlex
import subprocess

import numpy as np
import pytest
from harness import BUILD, wait_until
from machine import PATIENCE, Machine, kernel
from PIL import Image

pytestmark = pytest.mark.skipif(not kernel(), reason="needs QEMU and a Debian kernel for amd64")

STAR = BUILD / "examples/softgl/star"


def middle(image):
    """The star fits the height, so this is the same on any screen."""
    height, width, _ = image.shape
    square = image[:, (width - height) // 2:(width + height) // 2]
    return np.asarray(Image.fromarray(square).resize((64, 64), Image.BOX)).astype(int)


def test_the_star_shows_on_the_console(tmp_path):
    subprocess.run([STAR, tmp_path / "star.png"], check=True)
    expected = middle(np.asarray(Image.open(tmp_path / "star.png").convert("RGB")))
    guest = Machine(tmp_path)
    try:
        guest.boot()
        guest.run("until [ -e /dev/fb0 ]; do sleep 0.1; done")
        # The console takes the card over only when something is first printed.
        guest.run(f"echo >/dev/tty0; {shlex.quote(str(STAR))} /dev/fb0")
        wait_until(lambda: np.abs(middle(guest.screendump()) - expected).max() < 16, "the star", timeout=PATIENCE)
        assert "/dev/fb7: No such file" in guest.run(f"{shlex.quote(str(STAR))} /dev/fb7", check=False)
    finally:
        guest.stop()
