"""Sequences of requests that wlroots would not survive by itself."""

import pytest
from harness import GREEN, NEW, RED, ProtocolError, Window
from harness.devices import KEYMAP


def heads(manager):
    manager.client.sync()
    return {head.last("name")[0]: head for head, in manager.all("head")}


def current_size(manager, name):
    mode, = heads(manager)[name].last("current_mode")
    assert not mode.all("finished")
    return mode.last("size")


def test_an_output_returns_while_another_client_manages_outputs(start):
    desktop = start("800x600,640x480")
    manager = desktop.connect().bind("zwlr_output_manager_v1", 4)
    manager.wait("done")
    for wish in "--off", "--on":
        desktop.run("wlr-randr", "--output", "HEADLESS-2", wish)
    assert desktop.screenshot("HEADLESS-2").shape[:2] == (480, 640)
    assert current_size(manager, "HEADLESS-2") == (640, 480)


def test_a_mode_changes_after_one_client_has_released_it(desktop):
    forgetful, other = (desktop.connect().bind("zwlr_output_manager_v1", 4) for _ in range(2))
    other.wait("done")
    mode, = heads(forgetful)["HEADLESS-1"].last("current_mode")
    mode.release()
    mode.forget()
    forgetful.client.sync()
    desktop.ctl("set", "output.mode=640x480")
    assert [current_size(manager, "HEADLESS-1") for manager in (forgetful, other)] == [(640, 480)] * 2


def test_a_long_line_of_dialogs_is_shown(desktop):
    client, window = desktop.connect(), None
    for _ in range(40):
        window = Window(client, RED, (20, 20), parent=window)
    Window(client, GREEN, (20, 20), parent=window)
    assert desktop.wait_for(GREEN)[2:] == (20, 20)


def send_keymap(desktop, text, size):
    client, path = desktop.connect(), desktop.directory / "keymap"
    path.write_text(text)
    client.bind("zwp_virtual_keyboard_manager_v1").create_virtual_keyboard(client.seat, NEW).keymap(1, path, size)
    client.sync()


def test_a_keymap_may_fill_its_pages_without_a_nul(desktop):
    send_keymap(desktop, (KEYMAP % "us").rstrip("\0").ljust(65536), 65536)


def test_an_empty_file_for_a_keymap_ends_only_its_client(desktop):
    with pytest.raises(ProtocolError):
        send_keymap(desktop, "", 4096)
    desktop.connect().sync()
