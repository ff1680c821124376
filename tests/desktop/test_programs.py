"""Unmodified programs, as people use them."""

import subprocess
import time
from pathlib import Path

import pytest
from harness import BLUE, GREEN, NEW, RED, Box, count, find, wait_equal, wait_until
from harness.idle import wait_until_idle
from harness.vnc import Viewer
from harness.x11 import skip_without_x11
from PIL import Image


def copy(desktop, text, *options):
    desktop.spawn("wl-copy", "--foreground", *options, text)


def paste(desktop, *options):
    return desktop.run("wl-paste", "--no-newline", *options, check=False).stdout


def test_the_terminal_key_opens_foot_and_typing_reaches_its_shell(desktop):
    settings = desktop.directory / "config/foot/foot.ini"
    settings.parent.mkdir()
    settings.write_text("shell=sh -c 'read line; echo $line > ~/typed'\n[colors]\nbackground=ff0000\n")
    desktop.keyboard.press("Super+Return")
    desktop.wait_for(RED)
    desktop.keyboard.type("hello\n")
    desktop.expect(RED, None)
    assert (desktop.directory / "typed").read_text() == "hello\n"


@pytest.mark.parametrize("config", [None, "[desktop]\nterminal =\n"])
def test_the_terminal_key_says_what_to_install(start, tmp_path, config):
    desktop = start(config=config, env={"PATH": str(tmp_path)})
    desktop.keyboard.press("Super+Return")
    wait_until(lambda: "Found no terminal. Install foot" in desktop.log)
    wait_until(lambda: desktop.screenshot().any())


def test_a_terminal_that_fails_at_once_is_reported(start):
    desktop = start(env={"SHELL": "/bin/false"})
    desktop.keyboard.press("Super+Return")
    wait_until(lambda: "The terminal ended at once, with status 1" in desktop.log)


def test_closing_a_terminal_after_a_mistyped_command_is_no_failure_to_start(start):
    desktop = start(env={"SHELL": "/bin/sh", "TERMINAL": "foot -o colors.background=ff0000"})
    desktop.keyboard.press("Super+Return")
    desktop.wait_for(RED)
    time.sleep(2)  # launch.c's START_MS
    desktop.keyboard.type("mistyped\nexit\n")
    children = Path(f"/proc/{desktop.process.pid}/task/{desktop.process.pid}/children")
    wait_equal(children.read_text, "")
    assert not desktop.screenshot().any() and "launch.c" not in desktop.log


def test_fuzzel_takes_the_keys_over_swaybg(desktop):
    desktop.spawn("swaybg", "--color", "#0000ff")
    desktop.expect(BLUE, Box(0, 0, 800, 600))
    menu = desktop.spawn("fuzzel", "--dmenu", "--background=00ff00ff", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    menu.stdin.write(b"apple\npear\n")
    menu.stdin.close()
    desktop.wait_for(GREEN)
    desktop.keyboard.press("Escape")
    assert menu.wait(30) != 0
    desktop.expect(GREEN, None)


@pytest.mark.parametrize("options", [(), ("--primary",)])
def test_wl_clipboard(desktop, options):
    copy(desktop, "naïve ✓", *options)
    wait_equal(lambda: paste(desktop, *options), "naïve ✓")


def test_kanshi_lays_out_a_new_output(desktop):
    profile = desktop.directory / "kanshi"
    profile.write_text("profile {\noutput HEADLESS-1 position 160,0\noutput side position 0,0 scale 2\n}\n")
    desktop.spawn("kanshi", "--config", profile)
    desktop.ctl("output", "add", "320x200", "side")
    wait_equal(lambda: desktop.ctl("get", "output:HEADLESS-1.position"), "160,0")
    assert desktop.ctl("get", "output:side.scale") == "2"


def test_swaylock_covers_every_output(start):
    desktop = start("400x300,400x300")
    desktop.window()
    desktop.spawn("swaylock", "--color", "0000ff")
    desktop.expect(BLUE, Box(0, 0, 800, 300))
    assert not desktop.find(RED)


def test_mpv_fills_the_screen(desktop):
    # When its surface enters an output, mpv 0.40 may draw one frame into a buffer of the picture's
    # size, and aborts if that is smaller than its window.
    Image.new("RGB", (800, 600), GREEN).save(desktop.directory / "picture.png")
    desktop.spawn("mpv", "--no-config", "--really-quiet", "--vo=wlshm", "--fullscreen",
                  "--image-display-duration=inf", desktop.directory / "picture.png")
    wait_until(lambda: (desktop.screenshot()[..., 1] > 240).all())


def test_an_x11_program_is_framed_moved_typed_in_maximised_and_closed(start):
    desktop = start(settings={
        "desktop.xwayland": "yes",
        "autostart.xterm": "xterm -bg red -geometry 40x10 -e sh -c 'while read line; do echo $line >> ~/typed; done'",
    })
    skip_without_x11(desktop)
    desktop.wait_for(RED)
    typed = desktop.directory / "typed"
    # Typed again until it arrives: X11 hears of the focus and of the keys by different sockets.
    wait_until(lambda: desktop.keyboard.type("x11\n") or typed.exists() and "x11" in typed.read_text())
    box = desktop.find(RED)
    desktop.pointer.drag((box.x + 30, box.y - 10), 50, 40)
    desktop.expect(RED, box.moved(50, 40))
    desktop.keyboard.press("Super+Up")
    wait_until(lambda: count(desktop.screenshot(), RED) > 800 * 600 * 0.9)
    desktop.keyboard.press("Super+q")
    desktop.expect(RED, None)


def test_wayvnc_carries_the_picture_input_and_clipboard_and_resizes(desktop):
    window = desktop.window()
    keys, pointer = window.client.seat.get_keyboard(NEW), window.client.seat.get_pointer(NEW)
    viewer = Viewer(desktop)
    wait_equal(lambda: find(viewer.update(), RED), Box(300, 225, 200, 150))

    for buttons in 0, 1, 0:
        viewer.point(310, 245, buttons)
    viewer.press(ord("a"))
    assert pointer.wait("button")[2] == 0x110 and keys.wait("key")[2] == 30
    assert [event[-2:] for event in pointer.log if event[0] in ("enter", "motion")][-1] == (10, 20)

    viewer.copy("from afar")
    wait_equal(lambda: paste(desktop), "from afar")
    copy(desktop, "from here")
    wait_until(lambda: viewer.update() is not None and viewer.clipboard == "from here")

    viewer.resize(1024, 700)
    wait_equal(lambda: desktop.ctl("get", "output:HEADLESS-1.mode"), "1024x700@60")
    wait_until(lambda: viewer.update().shape == (700, 1024, 3) and find(viewer.image, RED))


def test_an_idle_desktop_under_wayvnc_draws_nothing_and_never_wakes(desktop):
    window = desktop.window()
    viewer = Viewer(desktop)
    wait_until(lambda: find(viewer.update(), RED))
    viewer.request()
    wait_until_idle(desktop)
    frames = desktop.stats()["HEADLESS-1"]["frames"]
    wait_until_idle(desktop, quiet=1)
    assert desktop.stats()["HEADLESS-1"]["frames"] == frames
    window.draw(GREEN)
    wait_until(lambda: find(viewer.update(), GREEN))
