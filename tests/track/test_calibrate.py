"""`fovea-track calibrate`, with a user who looks at the screen through a skewed tracker."""

import json

import numpy as np
import pytest
from harness import WHITE, wait_until
from tracker import Tracker, expect_gaze


def skewed(x, y):
    return {"x": 0.1 + 0.7 * x + 0.1 * y, "y": 0.25 + 0.6 * y - 0.05 * x}


def follow_the_dot(desktop, tracker, report):
    def look():
        shot = desktop.screenshot()
        rows, columns = np.nonzero((shot == WHITE).all(axis=2))
        if rows.size:
            tracker.hold(**report((columns.mean() + 0.5) / shot.shape[1], (rows.mean() + 0.5) / shot.shape[0]))
        return tracker.process.poll() is not None

    tracker.hold(**report(0.5, 0.5))
    wait_until(look, "the last target", timeout=120)


def saved(desktop):
    return list(desktop.directory.glob("config/fovea/calibrations/*"))


def test_the_correction_is_fitted_saved_and_used(desktop):
    calibration = Tracker(desktop, "calibrate", "stdin", "--dwell", 0.1)
    follow_the_dot(desktop, calibration, skewed)
    calibration.wait()
    assert [json.loads(path.read_text())["version"] for path in saved(desktop)] == [1]
    for options, expected in ([], (0.3, 0.7)), (["--calibration", "none"], skewed(0.3, 0.7).values()):
        tracker = Tracker(desktop, "stdin", *options)
        tracker.hold(**skewed(0.3, 0.7))
        expect_gaze(desktop, *expected, tolerance=0.005)
        tracker.stop()


def test_a_head_is_calibrated_across_the_outputs(start):
    desktop = start("320x240,320x240", {"privacy.report-gaze": True})

    def turn(x, y):
        return {"yaw": 12 + 70 * (x - 0.5), "pitch": -5 - 16 * (y - 0.5)}

    calibration = Tracker(desktop, "calibrate", "stdin", "--head-gaze", "--dwell", 0.1)
    follow_the_dot(desktop, calibration, turn)
    calibration.wait()
    Tracker(desktop, "stdin", "--head-gaze").hold(**turn(0.8, 0.3))
    expect_gaze(desktop, 0.6, 0.3, "HEADLESS-2", tolerance=0.01)


@pytest.mark.parametrize("report, message", [
    (lambda x, y: {"x": x + y / 3, "y": 0.5}, "along one line"),
    (lambda x, y: {"x": x, "y": 2 * (x - 0.5) * (y - 0.5) + 0.5}, "no correction fits"),
    (lambda x, y: {"eyes": [0, 0, -1]}, "relative to the head"),
], ids=["flat", "twisted", "in a headset"])
def test_nonsense_is_not_saved(desktop, report, message):
    calibration = Tracker(desktop, "calibrate", "stdin", "--dwell", 0.1)
    follow_the_dot(desktop, calibration, report)
    calibration.wait(status=1)
    assert message in calibration.log and not saved(desktop)


def test_a_key_cancels(desktop):
    keyboard = desktop.keyboard
    keyboard.press("a")
    calibration = Tracker(desktop, "calibrate", "stdin")
    calibration.hold(x=0.5, y=0.5)
    assert desktop.wait_for(WHITE).centre == (320, 240)
    keyboard.press("a")
    calibration.wait(status=1)
    assert "before the last target" in calibration.log and not saved(desktop)
