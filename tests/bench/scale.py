"""Time and memory at the usual size and far beyond it, and beside misbehaving clients. See docs/limits.md."""

import contextlib
import os
import sys
from pathlib import Path

os.environ["FOVEA_BUILD"] = sys.argv[1]
sys.path += [str(Path(__file__).parents[1] / name) for name in ("", "soak")]

import numpy as np  # noqa: E402
import misbehaving  # noqa: E402
import misbehaving_x11  # noqa: E402
from bystander import bystander  # noqa: E402
from costs import cpu_ms, frame_ms, noise, repeat_ms  # noqa: E402
from harness import BLUE, GREEN, NEW, Fovea, Layer, ProtocolError, Window  # noqa: E402
from harness.x11 import X11Client, X11Windows  # noqa: E402
from usage import cpu_seconds, usage  # noqa: E402

SHARP = {"foveation.mode": "off", "balance.gpus": "off"}


def with_windows(count):
    """Framed windows of assorted sizes, each dragged to a place of its own. Ten share a client."""
    with Fovea("1920x1080", SHARP) as desktop:
        pointer, keyboard, windows = desktop.pointer, desktop.keyboard, []
        places = np.random.default_rng(1).integers((200, 150, -800, -400), (500, 400, 800, 400), (count, 4)).tolist()
        empty = usage(desktop.process.pid).mib

        def open_all():
            for number, (width, height, dx, dy) in enumerate(places):
                client = windows[-1].client if number % 10 else desktop.connect()
                windows.append(Window(client, noise, (width, height), decorated=True))
                with keyboard.holding("Super"):
                    pointer.drag((960, 540), dx, dy)

        def drag(_):
            with keyboard.holding("Super"):
                pointer.drag((960 + places[-1][2], 540 + places[-1][3]), 9, 9)
                pointer.drag((969 + places[-1][2], 549 + places[-1][3]), -9, -9)
            misbehaving.wait_until_drawn(windows[-1])

        def press(*chords):
            return lambda _: [keyboard.press(chord) for chord in chords]

        return {
            "open and place one, ms": cpu_ms(desktop, open_all, count),
            "a frame of the front one, ms": frame_ms(desktop, windows[-1:]),
            "memory above the empty desktop, MiB": usage(desktop.process.pid).mib - empty,
            "move the pointer, ms": repeat_ms(desktop, lambda number: pointer.move(19 * number, 500), 100),
            "drag one there and back, ms": repeat_ms(desktop, drag),
            "Alt+Tab, ms": repeat_ms(desktop, press("Alt+Tab")),
            "leave the workspace and return, ms": repeat_ms(desktop, press("Super+2", "Super+1"), 2),
            "reload the settings, ms": repeat_ms(desktop, lambda _: desktop.ctl("reload"), 2),
            "change the theme, ms": repeat_ms(desktop, lambda n: desktop.ctl("set", f"theme.inactive=#{n}44"), 2),
            "lock and unlock, ms": repeat_ms(desktop, lambda _: lock_and_unlock(pointer.client), 2),
            "move the output, ms": repeat_ms(desktop, lambda n: desktop.ctl("set", f"output.position={99 - 99 * n},0"), 2),
            "add an output and remove it, ms": repeat_ms(desktop, lambda _: replug(desktop), 2),
            "close one, ms": cpu_ms(desktop, lambda: [window.client.close() for window in windows[::10]], count),
        }


def with_x11_windows(count):
    with Fovea("1920x1080", SHARP | {"desktop.xwayland": "yes"}) as desktop:
        keyboard = desktop.keyboard
        return {
            "open one, ms": cpu_ms(desktop, lambda: X11Windows(desktop, count), count),
            "Alt+Tab, ms": repeat_ms(desktop, lambda _: keyboard.press("Alt+Tab")),
            "leave the workspace and return, ms": repeat_ms(desktop, lambda n: keyboard.press(f"Super+{2 - n % 2}"), 4) * 2,
        }


def lock_and_unlock(client):
    lock = client.bind("ext_session_lock_manager_v1").lock(NEW)
    lock.wait("locked")
    lock.unlock_and_destroy()
    client.sync()


def replug(desktop):
    desktop.ctl("output", "remove", desktop.ctl("output", "add", "640x480"))


def with_outputs(count, size="1920x1080"):
    with Fovea(",".join([size] * count), SHARP) as desktop:
        client = desktop.connect()
        covers = [Layer(client, output=client.output(f"HEADLESS-{number + 1}")) for number in range(count)]
        figures = {"a frame on each, ms": frame_ms(desktop, covers, 10)}
        # The covers' own buffers are files, and so not counted.
        return figures | {
            "memory, MiB": usage(desktop.process.pid).mib,
            "a frame of a small window, ms": frame_ms(desktop, [Layer(client, size=(400, 300), anchors="top left")]),
        }


def compare(title, measure, sizes):
    columns = [measure(size) for size in sizes]
    print(f"\n{title:38}" + "".join(f"{size:>11}" for size in sizes) + "  last / first")
    for name in columns[0]:
        values = [column[name] for column in columns]
        print(f"{name:38}" + "".join(f"{value:11.2f}" for value in values) + f"{values[-1] / values[0]:10.1f}×")


@contextlib.contextmanager
def reporting(desktop, misbehave):
    """Prints what the block has cost the desktop and another client."""
    pid = desktop.process.pid
    before = cpu_seconds(pid)
    with bystander(desktop, lambda seconds: (seconds * 1000, usage(pid).mib)) as samples:
        yield
    spent = (cpu_seconds(pid) - before) * 1000
    wait, mib = map(max, zip(*samples))
    limit = desktop.log.partition("limit of ")[2].partition("\n")[0]
    print(f"{misbehave.__name__.replace('_', ' '):44}{spent:8.0f}{wait:29.0f}{mib:10.0f}  {limit}", flush=True)


def misbehaving_clients():
    print(f"\n{'client':44}{'CPU ms':>8}{'longest wait of another, ms':>29}{'peak MiB':>10}  limit")
    for misbehave in *misbehaving.TOLERATED, *misbehaving.REFUSED:
        with misbehaving.capped_desktop() as desktop:
            client = desktop.connect()
            with reporting(desktop, misbehave):
                with contextlib.suppress(ProtocolError):
                    misbehave(desktop, client)
                    client.sync()
                client.kill()
    for misbehave in *misbehaving_x11.TOLERATED, *misbehaving_x11.REFUSED:
        with Fovea("1920x1080", {"desktop.xwayland": "yes"}) as desktop:
            client, other = X11Client(desktop), X11Client(desktop)
            with reporting(desktop, misbehave):
                misbehaving_x11.run(misbehave, client)
                other.window(GREEN)  # it shows once the desktop has worked through the rest
                desktop.wait_for(GREEN)
                if client.is_connected():
                    client.display.close()
                desktop.expect(BLUE, None)


PARTS = {
    "windows": lambda: compare("windows", with_windows, [50, 500]),
    "x11": lambda: compare("X11 windows", with_x11_windows, [50, 500]),
    "outputs": lambda: compare("outputs of 1920x1080", with_outputs, [1, 2, 16]),
    "pixels": lambda: compare("one output", lambda size: with_outputs(1, size), ["1920x1080", "3840x2160", "7680x4320"]),
    "clients": misbehaving_clients,
}

for part in sys.argv[2:] or PARTS:
    PARTS.get(part, lambda: sys.exit(f"usage: ./dev bench scale [{'|'.join(PARTS)}]…"))()
