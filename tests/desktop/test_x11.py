"""X11 windows, for which Xwayland keeps a pointer, a focus and a stack of its own."""

import subprocess

import pytest
from harness import BLUE, GREEN, NEW, RED, wait_equal, wait_until
from harness.x11 import X11Client, X11Windows, display_name, skip_without_x11
from Xlib import Xatom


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


@pytest.fixture
def keys(desktop):
    """The keyboard of a focused Wayland window."""
    desktop.keyboard
    return desktop.window().client.seat.get_keyboard(NEW)


def test_an_overlay_with_no_type_leaves_the_keys_where_they_are(desktop, keys):
    client = X11Client(desktop)
    client.window(BLUE, override_redirect=True)
    desktop.wait_for(BLUE)
    desktop.keyboard.press("a")
    assert keys.wait("key")[2] == 30 and not keys.all("leave")


def test_dmenu_has_the_keys_until_it_closes(desktop, keys):
    dmenu = desktop.spawn("dmenu", "-nb", "#00ff00", env={"DISPLAY": display_name(desktop)},
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    dmenu.stdin.write(b"apple\npear\n")
    dmenu.stdin.close()
    desktop.wait_for(GREEN)
    desktop.keyboard.type("pe\n")
    wait_equal(dmenu.poll, 0)
    assert dmenu.stdout.read() == b"pear\n"
    desktop.expect(GREEN, None)
    desktop.keyboard.press("b")
    wait_equal(lambda: [key for *_, key, pressed in keys.all("key") if pressed], [48])


@pytest.mark.parametrize("x, y", [(3000, 100), (-3000, 100), (100, 3000), (795, 100)])
def test_a_window_cannot_move_itself_out_of_sight(desktop, x, y):
    client = X11Client(desktop)
    window = client.window(BLUE)
    desktop.wait_for(BLUE)
    window.configure(x=x, y=y, width=120, height=110)
    client.display.flush()
    wait_equal(lambda: (desktop.find(BLUE) or ())[2:], (120, 110))


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8"])
def test_a_name_that_is_a_plain_string_keeps_its_accents(desktop, encoding):
    client = X11Client(desktop)
    window = client.window(BLUE, mapped=False)
    window.change_property(Xatom.WM_NAME, Xatom.STRING, 8, "café".encode(encoding))
    window.change_property(Xatom.WM_CLASS, Xatom.STRING, 8, "a\0Éditeur\0".encode(encoding))
    window.map()
    client.display.flush()
    listed, = desktop.connect().bind("zwlr_foreign_toplevel_manager_v1").wait("toplevel")
    wait_equal(lambda: (listed.last("title"), listed.last("app_id")), (("café",), ("Éditeur",)))
