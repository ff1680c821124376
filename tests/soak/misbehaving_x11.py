"""X11 programs that misbehave. Each takes an X11Client."""

import contextlib

from harness import BLUE
from misbehaving import dots
from Xlib import Xatom
from Xlib.error import ConnectionClosedError


def map_at_once(client, count, size, **attributes):
    windows = [client.window(BLUE, (*corner, *size), mapped=False, **attributes) for corner in dots(count)]
    for window in windows:
        window.map()
    return windows


def three_hundred_windows_at_once(client):
    map_at_once(client, 300, (300, 200))


def flood_of_titles(client):
    window = client.window(BLUE)
    for number in range(20000):
        window.change_property(Xatom.WM_NAME, Xatom.STRING, 8, b"%d" % number)
        if number % 500 == 0:
            client.display.flush()


def tooltips_4200(client):
    kind, tooltip = map(client.display.get_atom, ("_NET_WM_WINDOW_TYPE", "_NET_WM_WINDOW_TYPE_TOOLTIP"))
    for corner in dots(4200):
        window = client.window(BLUE, (*corner, 9, 9), mapped=False, override_redirect=True)
        window.change_property(kind, Xatom.ATOM, 32, [tooltip])
        window.map()


def many_unmapped_windows(client):
    for number in range(8193):
        client.window(BLUE, mapped=False)
        if number % 500 == 0:
            client.display.flush()


def many_wide_windows(client):
    map_at_once(client, 65, (32767, 1), override_redirect=True)


TOLERATED = [three_hundred_windows_at_once, flood_of_titles]
REFUSED = {
    tooltips_4200: "1024 mapped windows",
    many_unmapped_windows: "8192 top-level windows",
    many_wide_windows: "2097152 pixels of window width",
}


def run(misbehave, client):
    with contextlib.suppress(ConnectionClosedError):
        misbehave(client)
        client.display.sync()
