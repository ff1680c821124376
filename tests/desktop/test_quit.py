"""The key that quits, and the question that it asks while windows are open."""

import numpy as np
import pytest
from harness import GREEN, NEW, RED
from harness.devices import KEYS
from harness.pixels import bounds, matches
from harness.waiting import TIMEOUT


def press_and_see_it_end(desktop, key):
    desktop.keyboard.device.key(0, KEYS[key], 1)
    assert desktop.process.wait(TIMEOUT) == 0


@pytest.fixture
def window(desktop):
    """A window that the question is being asked about."""
    desktop.ctl("set", "theme.inactive=#00ff00")
    window = desktop.window()
    window.keys = window.client.seat.get_keyboard(NEW)
    window.pointer = window.client.seat.get_pointer(NEW)
    desktop.keyboard.press("Super+Shift+e")
    desktop.expect(RED, None)  # it is shaded
    return window


def buttons(desktop):
    """Points on the left and the right one, which lie below the question."""
    cards = matches(desktop.screenshot(), GREEN)
    y = bounds(cards).bottom - 10
    row = np.flatnonzero(cards[y])
    return (int(row[0]) + 9, y), (int(row[-1]) - 9, y)


def test_with_no_window_it_quits_at_once(desktop):
    desktop.keyboard.set_modifier("Super", True)
    desktop.keyboard.set_modifier("Shift", True)
    press_and_see_it_end(desktop, "e")


@pytest.mark.parametrize("keys", [["Escape"], ["Return"], ["Super+Shift+e", " "], ["Tab", "Left", "Return"]])
def test_the_keys_cancel_unless_quit_is_chosen(desktop, window, keys):
    for key in "a", "Super+q", *keys, "b":
        desktop.keyboard.press(key)
    desktop.wait_for(RED)
    window.client.sync()
    assert [key for *_, key, pressed in window.keys.all("key") if pressed][2:] == [KEYS["b"]]
    assert not window.toplevel.all("close")


@pytest.mark.parametrize("key", ["Tab", "Right"])
def test_the_keys_can_confirm(desktop, window, key):
    desktop.keyboard.press(key)
    press_and_see_it_end(desktop, "Return")


def test_the_mouse_can_cancel_and_confirm(desktop, window):
    cancel, confirm = buttons(desktop)
    desktop.pointer.click(400, 240)  # on the window
    desktop.pointer.drag(confirm, 0, 99)
    assert not desktop.find(RED)
    desktop.pointer.click(*cancel)
    desktop.wait_for(RED)
    window.client.sync()
    assert not window.pointer.all("button")
    desktop.keyboard.press("Super+Shift+e")
    desktop.pointer.move(*confirm)
    desktop.pointer.button(True)
    desktop.pointer.device.button(0, 0x110, 0)
    assert desktop.process.wait(TIMEOUT) == 0


def test_a_lock_withdraws_the_question(desktop, window):
    desktop.keyboard.press("Tab")
    lock = desktop.connect().bind("ext_session_lock_manager_v1").lock(NEW)
    lock.wait("locked")
    desktop.keyboard.press("Return")
    lock.unlock_and_destroy()
    desktop.wait_for(RED)
