from harness import wait_until
from harness.pixels import bounds


def expect_picture(desktop, picture):
    """Waits until the screen is the picture, bit for bit, but for labwc's cursor."""

    def shown():
        different = bounds((desktop.screenshot() != picture).any(axis=2))
        return different is None or ("labwc" in desktop.process.args and max(different[2:]) <= 24)

    wait_until(shown, "the exact picture")
