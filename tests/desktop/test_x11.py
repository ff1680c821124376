"""The pointer among X11 windows, for which Xwayland keeps a position and a stack of its own."""

import pytest
from harness import wait_equal, wait_until
from harness.x11 import X11Windows, skip_without_x11


@pytest.fixture
def desktop(start):
    desktop = start(settings={"desktop.xwayland": "yes"})
    skip_without_x11(desktop)
    return desktop


def test_a_pointer_that_jumps_into_a_window_clicks_there(desktop):
    """As a touch screen's does, or a VNC viewer's on a tablet."""
    pointer, windows = desktop.pointer, X11Windows(desktop, 1)
    box = desktop.wait_for(windows.color(0))
    for number in range(1, 4):
        pointer.move(0, 0)
        pointer.click(*box.centre)
        wait_equal(windows.clicked, [0] * number)


def test_clicks_go_to_the_window_that_is_in_front(desktop):
    keyboard, windows = desktop.keyboard, X11Windows(desktop, 4)
    shared = desktop.wait_for(windows.color(3))  # they open in a cascade
    for keys, front in [
        ([], 3), (["Alt+Tab"], 2), (["Super+h"], 3), (["Alt+Shift+Tab"], 0), (["Super+Shift+2"], 3),
        (["Super+2"], 0), (["Super+1", "Super+h"], 1), (["Alt+Tab"], 3),
    ]:
        for chord in keys:
            keyboard.press(chord)
        desktop.expect_pixel(shared.x + 5, shared.y + 5, windows.color(front))
        # Clicked again until it arrives: X11 hears of the stack and of the pointer by different sockets.
        wait_until(lambda: desktop.pointer.click(shared.x + 50, shared.y + 50) or windows.clicked()[-1:] == [front])
