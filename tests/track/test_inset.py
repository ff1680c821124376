"""What a tracker does to the screen."""

import math

import numpy as np
import pytest
from harness import BLUE, NEW, Layer, wait_until
from harness.pixels import bounds, matches
from tracker import Tracker, expect_gaze

SHOWN = {"foveation.mode": "on", "foveation.settle-ms": 3600000, "foveation.highlight": True, "foveation.blend": 0,
         "privacy.report-gaze": True}
# So close to so large a screen a degree is a fraction of a pixel, and a slow tracker does not widen the inset.
NO_GROWTH = {"gaze.screen-inches": 500, "gaze.distance-cm": 10, "foveation.inset": 0.3}
TINTED = (128, 0, 128)


def cover(desktop):
    client = desktop.connect()
    return [Layer(client, BLUE, output=client.output(name)) for name in desktop.stats()]


def expect_disc(desktop, x, y, radius, output):
    def shown():
        tinted = matches(desktop.screenshot(output), TINTED)
        rows, columns = np.indices(tinted.shape)
        distance = np.hypot(columns + 0.5 - x, rows + 0.5 - y)
        return tinted[distance < radius - 1.5].all() and not tinted[distance > radius + 1.5].any()

    wait_until(shown, f"an inset at {x}, {y}")


@pytest.mark.parametrize("transform, scale", [("normal", 1), ("90", 2), ("flipped-270", 1.5)])
def test_gaze_lands_rightly_on_a_turned_and_scaled_second_output(start, transform, scale):
    desktop = start("320x240,600x480", SHOWN | NO_GROWTH | {
        "output:HEADLESS-2.transform": transform, "output:HEADLESS-2.scale": scale})
    cover(desktop)
    Tracker(desktop, "stdin", "--output", "HEADLESS-2").hold(x=0.6, y=0.25)
    width, height = (600, 480) if transform == "normal" else (480, 600)
    expect_disc(desktop, 0.6 * width, 0.25 * height, 0.15 * height, "HEADLESS-2")
    assert desktop.find(TINTED, "HEADLESS-1") is None


def test_an_inset_spans_two_outputs_of_different_scales(start):
    desktop = start("320x240,640x480", SHOWN | NO_GROWTH | {"output:HEADLESS-2.scale": 2})
    cover(desktop)
    tracker = Tracker(desktop, "stdin", "--output", "all")
    tracker.hold(x=300 / 640, y=0.5)
    expect_disc(desktop, 300, 120, 36, "HEADLESS-1")
    expect_disc(desktop, -40, 240, 72, "HEADLESS-2")
    tracker.hold(x=0.875, y=0.25)
    expect_gaze(desktop, 0.75, 0.25, "HEADLESS-2")


def test_the_inset_is_sized_in_degrees_and_widened_for_a_guess(start):
    # 800 pixels on a diagonal of 50.8 cm, seen from as far.
    desktop = start("640x480", SHOWN | {"foveation.inset": 0.1, "foveation.inset-degrees": 20,
                                        "gaze.screen-inches": 20, "gaze.distance-cm": 50.8})
    cover(desktop)
    client = desktop.connect()
    tracker = client.bind("fovea_tracker_v1")

    def diameter(request, value):
        # The first sample of a tracker has no history that could make the inset grow.
        nonlocal tracker
        tracker.destroy()
        client.bound.clear()
        tracker = client.bind("fovea_tracker_v1")
        for _ in range(2):
            getattr(tracker, request)(0, None, 500000, 500000, value)
        box = bounds(matches(desktop.screenshot(), TINTED))
        return box and box.width

    def across(*degrees):
        return [pytest.approx(2 * 800 * math.tan(math.radians(each)), abs=2) for each in degrees]

    # After 100 ms without a sample it has grown by 3°.
    wait_until(lambda: diameter("gaze", 1000000) in across(10, 13))
    wait_until(lambda: (diameter("guess", 5000000) or 0) - 48 in across(5, 8))


def test_eyes_outrank_the_head_and_the_head_the_pointer(desktop):
    desktop.pointer.move(64, 48)
    head, eyes = Tracker(desktop, "stdin"), Tracker(desktop, "stdin")
    head.hold(x=0.75, y=0.25, spread=8)
    expect_gaze(desktop, 0.75, 0.25)
    eyes.hold(x=0.25, y=0.75)
    expect_gaze(desktop, 0.25, 0.75)
    # A second of shut eyes is no blink.
    eyes.hold(valid=False)
    expect_gaze(desktop, 0.75, 0.25)
    wait_until(lambda: desktop.ctl("recenter") or desktop.stats()["HEADLESS-1"]["gaze"] == [0.5, 0.5])
    head.hold(x=0.25, y=0.25, spread=8)
    expect_gaze(desktop, 0, 0.5)
    desktop.pointer.move(64, 96)
    head.process.kill()
    expect_gaze(desktop, 0.1, 0.2)
    eyes.hold(x=0.25, y=0.75)
    expect_gaze(desktop, 0.25, 0.75)
    desktop.ctl("set", "gaze.source=pointer")
    expect_gaze(desktop, 0.1, 0.2)


def test_a_tracker_outlives_its_output_and_absurd_requests(start):
    desktop = start("320x240", {"privacy.report-gaze": True, "foveation.mode": "on", "foveation.inset-degrees": 120})
    name = desktop.ctl("output", "add", "320x240")
    cover(desktop)
    client = desktop.connect()
    raw = client.bind("fovea_tracker_v1")
    for value in 0, 1, -2**31, 2**31 - 1:
        for area in None, "*", "nowhere":
            raw.gaze(value % 2**32, area, value, value, value)
            raw.guess(value % 2**32, area, value, value, value)
        raw.eye_direction(value % 2**32, *[value] * 4)
        raw.head_pose(value % 2**32, *[value] * 7)
        client.sync()
        desktop.screenshot()
    raw.destroy()
    Tracker(desktop, "stdin", "--output", name).hold(x=0.25, y=0.25)
    expect_gaze(desktop, 0.25, 0.25, name)
    desktop.ctl("output", "remove", name)
    expect_gaze(desktop, 0.5, 0.5)


def test_auto_foveates_for_tracked_eyes_but_not_for_a_head_or_a_recording(start):
    # Ten small frames a second are no overload on any machine. So many panes of glass are cheaper foveated.
    desktop = start("240x160@10", NO_GROWTH | {"privacy.report-gaze": True})
    client = desktop.connect()
    glass = np.random.default_rng(1).integers(0, 220, (160, 240, 4), np.uint8)
    glass[..., 3] = 220
    layers = [Layer(client, glass) for _ in range(24)]
    exact = desktop.screenshot()
    layers[-1].animate([glass])

    def foveated():
        return desktop.stats()["HEADLESS-1"]["foveated"]

    tracker = Tracker(desktop, "stdin")
    tracker.hold(x=0.25, y=0.25, spread=2)
    expect_gaze(desktop, 0.25, 0.25)
    layers[-1].wait_frames(2)
    assert not foveated()
    tracker.hold(x=0.5, y=0.5)
    wait_until(foveated)
    assert (desktop.screenshot() == exact).all()

    path = desktop.directory / "recording"
    path.write_bytes(bytes(240 * 160 * 4))
    pool = client.bind("wl_shm").create_pool(NEW, str(path), 240 * 160 * 4)
    wait_until(foveated)
    for _ in range(3):
        frame = client.bind("zwlr_screencopy_manager_v1", 2).capture_output(NEW, 0, client.output("HEADLESS-1"))
        pixel_format, *shape = frame.wait("buffer")
        frame.copy_with_damage(pool.create_buffer(NEW, 0, *shape, pixel_format))
        frame.wait("ready")
        assert (np.frombuffer(path.read_bytes(), np.uint8)[1::4] == exact[..., 1].ravel()).all()
    wait_until(foveated)
    tracker.stop()
    wait_until(lambda: not foveated())
