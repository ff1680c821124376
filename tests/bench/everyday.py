"""Everyday work through real compositors: stock sway on pixman, the same under fovea-run, and fovea."""

import contextlib
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

os.environ["FOVEA_BUILD"] = sys.argv[1]
sys.path += [str(Path(__file__).parents[1] / name) for name in ("", "soak")]

import numpy as np  # noqa: E402
from costs import noise, repeat_ms  # noqa: E402
from harness import FOVEA_RUN, NEW, Compositor, Fovea, Layer  # noqa: E402
from harness.surfaces import buffer, pool  # noqa: E402
from misbehaving import wait_until_drawn  # noqa: E402

SCREENS = ["1360x765", "2560x1080 1.25", "1600x2560 1 270", "5120x2160 1.75"]  # mode, scale, turn
# A headless output would otherwise pretend to show a client's buffer, and the cursor, by itself.
HEADLESS = {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman", "WLR_NO_HARDWARE_CURSORS": "1",
            "WLR_SCENE_DISABLE_DIRECT_SCANOUT": "1"}
STEPS, ROUNDS = 12, 3


def glass(width, height):
    return np.dstack([noise(width, height) // 2, np.full((height, width), 200, np.uint8)])


def sheet(desktop, paint, size, texels, layer=Layer.TOP):
    """A surface of a size in the layout, and a step that shows its buffer of `texels` anew."""
    client = desktop.connect()
    surface = Layer(client, size=size, layer=layer, anchors="top left")
    client.bind("wp_viewporter").get_viewport(NEW, surface.surface).set_destination(*size)
    attached = buffer(client, paint, *texels)

    def step(damage=None):
        surface.show(attached, damage)
        wait_until_drawn(surface)

    step()
    return surface, step


def recorder(client):
    """A step that copies the output's next frame."""
    manager, output = client.bind("zwlr_screencopy_manager_v1", 3), client.bind("wl_output", 4)
    targets = []

    def capture(change=None):
        frame = manager.capture_output(NEW, 0, output)
        format, width, height, stride = frame.wait("buffer")
        if not targets:
            targets.append(pool(client, bytes(stride * height))[0].create_buffer(NEW, 0, width, height, stride, format))
        (frame.copy_with_damage if change else frame.copy)(targets[0])
        if change:
            client.sync()
            change()
        frame.wait("ready")
        frame.destroy()

    return capture


def tasks(desktop, width, height, scale):
    """Names and steps, each over a full-screen window that is drawn at the output's scale."""
    def exact(*size):
        return tuple(round(side * scale) for side in size)

    whole = round(width / scale), round(height / scale)
    half = whole[0] // 2, whole[1] // 2
    _, page = sheet(desktop, noise, whole, exact(*whole), Layer.BOTTOM)
    capture = recorder(desktop.connect())
    yield "scroll", lambda _: page()
    yield "type", lambda number: page((100 + 9 * number, 100, 18, 20))
    yield "screenshot", lambda _: capture()
    yield "record typing", lambda number: capture(lambda: page((100 + 9 * number, 100, 18, 20)))
    yield "move the pointer", lambda number: (desktop.pointer.move(99 + 9 * number, 99), time.sleep(0.02))
    for name, paint, size, texels in [
        ("translucent terminal", glass, half, exact(*half)),
        ("program at scale 2", noise, half, (2 * half[0], 2 * half[1])),
        ("720p video, full screen", noise, whole, (1280, 720)),
        ("4K video, small", noise, (480, 270), (3840, 2160)),
    ]:
        surface, step = sheet(desktop, paint, size, texels)
        yield name, lambda _: step()
        surface.client.close()


@contextlib.contextmanager
def sway(prefix, mode, scale, turn):
    with tempfile.NamedTemporaryFile("w") as config:
        # sway turns clockwise.
        config.write(f"xwayland disable\noutput * mode {mode}@60Hz scale {scale} transform {-turn % 360}\n")
        config.flush()
        with Compositor([*prefix, "sway", "--config", config.name], env=HEADLESS) as desktop:
            yield desktop


def race(mode, scale="1", turn="0"):
    scale, turn = float(scale), int(turn)
    width, height = list(map(int, mode.split("x")))[::-1 if turn % 180 else 1]
    settings = {"output.scale": scale, "output.transform": turn or "normal"}
    print(f"\n{f'{mode} at {scale:g}, turned {turn}°':32}   pixman fovea-run     fovea   CPU ms; pixman's over each")
    with (sway([], mode, scale, turn) as stock, sway([FOVEA_RUN], mode, scale, turn) as plugged,
          Fovea(mode, settings, env=HEADLESS) as own):
        desktops = stock, plugged, own
        for row in zip(*(tasks(desktop, width, height, scale) for desktop in desktops)):
            rounds = [[repeat_ms(desktop, step, STEPS) for desktop, (_, step) in zip(desktops, row)]
                      for _ in range(ROUNDS)]
            peer, *ours = map(statistics.median, zip(*rounds))
            print(f"{row[0][0]:32}{peer:9.2f}" + "".join(f"{ms:10.2f}" for ms in ours)
                  + "".join(f"{peer / ms:7.1f}×" for ms in ours), flush=True)


for screen in sys.argv[2:] or SCREENS:
    race(*screen.split())
