"""What clients get from the pointer and the keyboard, and the protocols that change it."""

import signal

import numpy as np
from harness import BLUE, GREEN, NEW, RED, Box, Layer, Surface, wait_equal, wait_until
from harness.devices import Keyboard, Pointer, now

PERSISTENT = 2


def hover(desktop, window, x, y):
    """Puts the pointer at a point of a red window. Gives its wl_pointer."""
    desktop.pointer.move(0, 0)
    pointer = window.client.seat.get_pointer(NEW)
    window.client.sync()
    box = desktop.wait_for(RED)
    desktop.pointer.move(box.x + x, box.y + y)
    assert pointer.wait("enter")[1:] == (window.surface, x, y)
    return pointer


def test_a_press_holds_the_pointer_until_it_is_let_go(desktop):
    window = desktop.window()
    pointer = hover(desktop, window, 10, 10)
    desktop.pointer.button(True)
    desktop.pointer.move_by(-50, 0)
    assert pointer.wait("motion")[1:] == (-40, 10)
    assert not pointer.all("leave")
    desktop.pointer.button(False)
    pointer.wait("leave")


def test_an_unplugged_pointer_lets_go_of_its_buttons(desktop):
    pointer = hover(desktop, desktop.window(), 10, 10)
    other = Pointer(desktop.connect())
    other.button(True)
    other.device.destroy()
    assert pointer.wait("button", 2)[2:] == (0x110, 0)


def test_scrolling_takes_the_factor_and_mixed_sources(desktop):
    pointer = hover(desktop, desktop.window(), 10, 10)
    desktop.ctl("set", "input.scroll-factor=2")
    for axis, source in (0, 1), (1, 2):
        desktop.pointer.device.axis(now(), axis, 5.0)
        desktop.pointer.device.axis_source(source)
    desktop.pointer.finish()
    assert [pointer.wait("axis", n)[1:] for n in (1, 2)] == [(0, 10), (1, 10)]


def test_clients_set_the_cursor_by_surface_and_by_shape(desktop):
    window = desktop.window()
    pointer = hover(desktop, window, 50, 50)
    serial, arrow = pointer.last("enter")[0], desktop.screenshot()
    image = Surface(window.client, BLUE, (8, 8))
    image.draw()
    pointer.set_cursor(serial, image.surface, 4, 4)
    desktop.expect(BLUE, Box(346, 271, 8, 8))
    text = 9
    window.client.bind("wp_cursor_shape_manager_v1").get_pointer(NEW, pointer).set_shape(serial, text)
    desktop.expect(BLUE, None)
    assert not np.array_equal(desktop.screenshot(), arrow)


def test_a_locked_pointer_reports_relative_motion_only_until_the_focus_goes(desktop):
    window = desktop.window()
    pointer = hover(desktop, window, 50, 50)
    relative = window.client.bind("zwp_relative_pointer_manager_v1").get_relative_pointer(NEW, pointer)
    lock = window.client.bind("zwp_pointer_constraints_v1").lock_pointer(
        NEW, window.surface, pointer, None, PERSISTENT)
    lock.wait("locked")
    desktop.pointer.move_by(500, 7)
    assert relative.wait("relative_motion")[2:4] == (500, 7)
    window.client.sync()
    assert not pointer.all("motion") and not pointer.all("leave")
    desktop.window(GREEN, (20, 20))
    lock.wait("unlocked")


def test_a_confined_pointer_stops_at_the_edge(desktop):
    window = desktop.window()
    pointer = hover(desktop, window, 50, 50)
    window.client.bind("zwp_pointer_constraints_v1").confine_pointer(
        NEW, window.surface, pointer, None, PERSISTENT).wait("confined")
    desktop.pointer.move_by(500, 0)
    assert 199 <= pointer.wait("motion")[1] < 200


def test_a_client_may_take_the_shortcuts_and_the_user_may_take_them_back(desktop):
    window = desktop.window()
    inhibitor = window.client.bind("zwp_keyboard_shortcuts_inhibit_manager_v1").inhibit_shortcuts(
        NEW, window.surface, window.client.seat)
    inhibitor.wait("active")
    desktop.keyboard.press("Super+q")
    window.client.sync()
    assert not window.toplevel.all("close")
    desktop.keyboard.press("Super+Escape")
    inhibitor.wait("inactive")
    desktop.keyboard.press("Super+q")
    window.toplevel.wait("close")


def test_a_launcher_holds_the_keys_until_it_closes(desktop):
    window = desktop.window()
    keys = window.client.seat.get_keyboard(NEW)
    launcher = Layer(window.client, BLUE, (50, 50), Layer.OVERLAY, "top", keyboard=1)
    desktop.pointer.click(400, 300)
    window.client.sync()
    assert keys.last("enter")[1] is launcher.surface
    launcher.close()
    assert keys.last("enter")[1] is window.surface


def test_drag_and_drop_between_programs(desktop):
    target = desktop.window(GREEN, (600, 500))
    source = desktop.window(RED, (100, 100))
    managers = [window.client.bind("wl_data_device_manager", 3) for window in (source, target)]
    giver, taker = (manager.get_data_device(NEW, manager.client.seat) for manager in managers)
    pointer = hover(desktop, source, 10, 10)
    desktop.pointer.button(True)
    data, icon, copy = managers[0].create_data_source(NEW), Surface(source.client, BLUE, (60, 60)), 1
    data.offer("text/plain")
    data.set_actions(copy)
    giver.start_drag(data, source.surface, icon.surface, pointer.wait("button")[0])
    icon.draw()
    source.client.sync()

    desktop.pointer.move_by(-200, -100)
    serial, surface, x, y, offer = taker.wait("enter")
    assert (surface, x, y) == (target.surface, 60, 110)
    desktop.expect(BLUE, Box(160, 160, 60, 60))
    offer.accept(serial, "text/plain")
    offer.set_actions(copy, copy)
    target.client.sync()
    desktop.pointer.button(False)
    taker.wait("drop")
    (desktop.directory / "dropped").write_text("the same file")
    offer.receive("text/plain", desktop.directory / "dropped")
    assert source.client.read_descriptor(data.wait("send")[1], 99) == b"the same file"
    desktop.expect(BLUE, None)


def test_activation_needs_a_token_from_the_window_in_use(desktop):
    asleep, active = desktop.window(RED), desktop.window(GREEN)
    serial = active.client.seat.get_keyboard(NEW).wait("enter")[0]
    for asker, granted in (asleep, False), (active, True):
        token = asker.client.bind("xdg_activation_v1").get_activation_token(NEW)
        if granted:
            token.set_serial(serial, asker.client.seat)
        token.set_surface(asker.surface)
        token.commit()
        asleep.client.bind("xdg_activation_v1").activate(*token.wait("done"), asleep.surface)
        asleep.client.sync()
        assert ("activated" in asleep.states) == granted


def test_a_program_started_by_a_key_gets_a_token_to_raise_its_window(desktop):
    behind, token = desktop.window(RED), desktop.directory / "token"
    desktop.window(GREEN)
    desktop.ctl("set", "bindings.Super+B=run printf $XDG_ACTIVATION_TOKEN > ~/token")
    desktop.keyboard.press("Super+b")
    name = wait_until(lambda: token.exists() and token.read_text())
    behind.client.bind("xdg_activation_v1").activate(name, behind.surface)
    behind.client.sync()
    assert "activated" in behind.states


def test_a_stalled_client_outlives_a_flood_of_motion(desktop):
    window = desktop.window()
    pointer = hover(desktop, window, 50, 50)
    window.client.process.send_signal(signal.SIGSTOP)
    for step in range(12000):
        desktop.pointer.device.motion(now(), (-1.0) ** step, 0.0)
        desktop.pointer.device.frame()
    desktop.pointer.finish()
    window.client.process.send_signal(signal.SIGCONT)
    window.client.sync()
    assert len(pointer.all("motion")) == 12000


def test_idleness_is_reported_unless_a_visible_window_inhibits_it(desktop):
    window = desktop.window()
    client = window.client
    client.bind("zwp_idle_inhibit_manager_v1").create_inhibitor(NEW, window.surface)
    client.sync()
    idle = client.bind("ext_idle_notifier_v1").get_idle_notification(NEW, 1, client.seat)
    window.animate([RED])
    window.wait_frames(5)
    assert not idle.all("idled")
    window.toplevel.set_minimized()
    idle.wait("idled")
    desktop.pointer.move_by(1, 1)
    idle.wait("resumed")


def test_task_bars_list_and_control_windows(desktop):
    bar = desktop.connect()
    manager = bar.bind("zwlr_foreign_toplevel_manager_v1", 3)
    listing = bar.bind("ext_foreign_toplevel_list_v1")
    window = desktop.window(title="Notes")
    (handle,), (entry,) = manager.wait("toplevel"), listing.wait("toplevel")
    window.toplevel.set_title("Notes*")
    for each in handle, entry:
        wait_equal(lambda: each.last("title"), ("Notes*",))
    handle.set_minimized()
    desktop.expect(RED, None)
    handle.activate(bar.seat)
    handle.set_maximized()
    desktop.expect(RED, Box(0, 0, 800, 600))
    window.close()
    assert handle.wait("closed") == entry.wait("closed") == ()


def test_an_input_method_takes_keys_writes_text_and_shows_candidates(desktop):
    window, helper = desktop.window(), desktop.connect()
    keys = window.client.seat.get_keyboard(NEW)
    field = window.client.bind("zwp_text_input_manager_v3").get_text_input(NEW, window.client.seat)
    method = helper.bind("zwp_input_method_manager_v2").get_input_method(helper.seat, NEW)
    helper.sync()
    field.wait("enter")
    field.enable()
    field.set_surrounding_text("ab", 2, 2)
    field.set_cursor_rectangle(20, 30, 2, 10)
    field.commit()
    method.wait("done")
    assert method.all("activate") and method.last("surrounding_text") == ("ab", 2, 2)

    grab, candidates = method.grab_keyboard(NEW), Surface(helper, BLUE, (40, 20))
    method.get_input_popup_surface(NEW, candidates.surface)
    candidates.draw()
    desktop.expect(BLUE, Box(320, 265, 40, 20))
    desktop.keyboard.press("n")
    assert grab.wait("key")[2] == 49
    method.commit_string("日本")
    method.commit(len(method.all("done")))
    assert field.wait("commit_string") == ("日本",)
    Keyboard(helper).press("x")
    assert keys.wait("key")[2] == 45, "only the key that was handed back"

    window.close()
    method.wait("deactivate")
    desktop.expect(BLUE, None)
