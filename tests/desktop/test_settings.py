"""The desktop's sections of fovea.ini: errors, live changes, bindings and autostart."""

import signal
from pathlib import Path

import pytest
from harness import BLUE, GREEN, NEW, RED, Layer, Surface, count, wait_equal, wait_until
from harness.devices import Keyboard
from harness.pixels import bounds
from harness.surfaces import buffer

MISTAKES = [
    ("[desktop]\nworkspace = 2", "unknown key 'workspace' in [desktop]; expected one of workspaces,"),
    ("[desktop]\nworkspaces = 0", "a whole number from 1 to 32"),
    ("[desktop]\nworkspaces = 2.5", "a whole number from 1 to 32"),
    ("[desktop]\nhints = maybe", "yes or no"),
    ("[desktop:x]\nhints = no", "takes no name"),
    ("[theme]\nactive = #12345", "#rrggbb"),
    ("[theme]\nfont = Sans 5000", "from 4 to 72"),
    ("[keyboard]\nlayout = nowhere", "no keyboard layout 'nowhere'"),
    ("[input:mouse]\naccel-speed = nan", "a number from -1 to 1"),
    ("[input]\naccel-profile = fast", "one of auto, adaptive, flat"),
    ("[output]\nscale = 0", "from 0.25 to 8"),
    ("[output:DP-9]\nmode = big", "WIDTHxHEIGHT"),
    ("[output]\nposition = 10", "X,Y"),
    ("[bindings]\nHyper+x = close", "unknown modifier 'Hyper'"),
    ("[bindings]\nSuper+Nokey = close", "no known key"),
    ("[bindings]\nSuper+x = explode", "unknown action 'explode'; expected one of run,"),
    ("[bindings]\nSuper+x = run", "needs a command"),
    ("[bindings]\nSuper+x = workspace 0", "a number from 1 to 32"),
    ("[bindings]\nSuper+x = close now", "takes nothing"),
]


def test_a_bad_file_is_refused_whole_with_its_line_and_what_is_allowed(start):
    desktop = start(config="[cursor]\nsize = 32\n")
    for text, complaint in MISTAKES:
        desktop.config_path.write_text(f"[cursor]\nsize = 48\n{text}\n")
        error = desktop.ctl_error("reload")
        assert f"{desktop.config_path}:4" in error and complaint in error
        assert desktop.ctl("get", "cursor.size") == "32"


def test_values_are_read_as_people_type_them(start):
    desktop = start(config="[Output: headless-1]\nMODE = 640 X 480 @ 75 Hz\nPosition = 0 , 0\n"
                           "[input]\nNatural_Scroll = ON\n[keyboard]\nlayout = US, de\n"
                           "[bindings]\nctrl + ALT + enter = Maximise\n")
    assert desktop.ctl("get", "output:HEADLESS-1.mode") == "640x480@75"
    assert desktop.ctl("get", "input:any mouse.natural-scroll") == "ON"
    window = desktop.window()
    desktop.keyboard.press("Ctrl+Alt+Return")
    window.wait_state("maximized")


def test_quotes_and_comments_are_taken_off_all_but_commands(start):
    desktop = start(config='[desktop]\nworkspaces = "6" # six\nterminal = "my term" ; true\n'
                           "[theme]\ntext = #eee ; grey\nfont = 'Sans 9'\n")
    keys = "desktop.workspaces", "desktop.terminal", "theme.text", "theme.font"
    assert [desktop.ctl("get", key) for key in keys] == ["6", '"my term" ; true', "#eee", "Sans 9"]


def test_the_sample_file_is_accepted_with_every_line_enabled(desktop):
    sample = (Path(__file__).parents[2] / "data/fovea.ini").read_text()
    lines = [line[1:] if line[:1] == "#" and line[1:2].strip() else line for line in sample.splitlines()]
    # Its autostart programs are not ours to run.
    text = "\n".join(lines)
    head, tail = text.split("[autostart]")
    desktop.config_path.write_text(head + tail[tail.index("\n["):])
    desktop.ctl("reload")
    assert desktop.ctl("get", "keyboard.layout") == "us,de"


def test_reload_by_signal_and_by_key_and_errors_on_the_screen(start):
    desktop = start(plain=False, config="[desktop]\nhints = no\nxwayland = no\n")
    desktop.config_path.write_text("[desktop]\nhints = no\nxwayland = no\n[theme]\nbackground = 0f0\ninactive = 00f\n")
    desktop.process.send_signal(signal.SIGHUP)
    desktop.wait_for(GREEN)
    desktop.expect(BLUE, None)
    desktop.config_path.write_text("[theme]\nbackground = red?\n")
    desktop.keyboard.press("Super+Shift+r")
    image = desktop.screenshot()
    assert count(image, BLUE) > 5000 and count(image, GREEN) > 400000


def test_a_reload_leaves_alone_what_a_client_set(desktop):
    desktop.run("wlr-randr", "--output", "HEADLESS-1", "--scale", "2")
    desktop.ctl("reload")
    desktop.ctl("set", "output.transform=180")
    assert desktop.ctl("get", "output:HEADLESS-1.scale") == "2"


def test_autostart_runs_each_entry_once(start):
    entries = "[autostart]\nfirst = echo $WAYLAND_DISPLAY >> ~/started; true # comment\n"
    desktop = start(config=entries)
    started = desktop.directory / "started"
    wait_until(started.exists)
    desktop.config_path.write_text(entries + "second = echo second >> ~/started\n")
    desktop.ctl("reload")
    wait_equal(lambda: sorted(started.read_text().split()), ["second", desktop.env["WAYLAND_DISPLAY"]])


def test_a_bound_key_runs_its_command_and_never_reaches_the_client(desktop):
    window = desktop.window()
    keys = window.client.seat.get_keyboard(NEW)
    desktop.ctl("set", "bindings.x=run touch ~/pressed")
    desktop.keyboard.press("x")
    wait_until((desktop.directory / "pressed").exists)
    desktop.ctl("set", "bindings.X=none")
    desktop.keyboard.press("x")
    window.client.sync()
    assert [event[2:] for event in keys.all("key")] == [(45, 1), (45, 0)]


def test_a_missing_program_is_reported(desktop):
    desktop.ctl("set", "desktop.launcher=no-such-launcher")
    desktop.keyboard.press("Super+d")
    wait_until(lambda: "Cannot run no-such-launcher: command not found" in desktop.log)


@pytest.mark.parametrize("layout, keys", [("fr", "Super+a"), ("ru+us:2", "Super+q")])
def test_bindings_work_in_other_layouts(desktop, layout, keys):
    window = desktop.window()
    Keyboard(desktop.connect(), layout).press(keys)
    assert window.toplevel.wait("close") == ()


def test_the_quit_key_quits(desktop):
    desktop.keyboard.set_modifier("Super", True)
    desktop.keyboard.set_modifier("Shift", True)
    desktop.keyboard.device.key(0, 18, 1)
    assert desktop.process.wait(30) == 0


def test_layout_and_repeat_change_live(desktop):
    client = desktop.window().client
    keys = client.seat.get_keyboard(NEW)
    desktop.ctl("set", "keyboard.layout=de")
    desktop.ctl("set", "keyboard.repeat-rate=50")
    client.sync()
    _, descriptor, size = keys.last("keymap")
    assert b"German" in client.read_descriptor(descriptor, size)
    assert keys.last("repeat_info") == (50, 400)


def test_the_cursor_and_the_theme_change_live(desktop):
    desktop.pointer.move(50, 50)
    desktop.ctl("set", "cursor.theme=Adwaita")
    small = bounds(desktop.screenshot().any(axis=2))
    desktop.ctl("set", "cursor.size=64")
    assert bounds(desktop.screenshot().any(axis=2)).height > 2 * small.height

    desktop.window(RED, decorated=True)
    desktop.ctl("set", "theme.active=#0000FF")
    frame = desktop.wait_for(BLUE)
    desktop.ctl("set", "theme.font=Sans 30")
    assert desktop.find(BLUE).height > frame.height + 20


def test_the_cursors_theme_may_change_while_frames_draw_the_old_one(start):
    """For AddressSanitizer: wlroots draws straight from the theme's memory."""
    desktop = start("2400x1600", {"render.threads": 2, "foveation.mode": "off"})
    desktop.pointer.move(2300, 1500)
    cover = Layer(desktop.connect(), (9, 0, 0, 9))
    veil = buffer(cover.client, (9, 0, 0, 9), 30, 20)
    for _ in range(20):
        layer = Surface(cover.client)
        cover.client.bind("wl_subcompositor").get_subsurface(NEW, layer.surface, cover.surface)
        cover.client.bind("wp_viewporter").get_viewport(NEW, layer.surface).set_destination(2400, 1600)
        layer.show(veil)
    cover.animate([cover.paint])
    for size in 32, 48, 32, 24:
        cover.wait_frames(1)
        desktop.ctl("set", f"cursor.size={size}")
    assert desktop.screenshot()[1500:1524, 2300:2324, 1].max() > 200
