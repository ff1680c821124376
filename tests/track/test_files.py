"""JSON lines, recordings and the command line."""

import os
import signal
import time

import pytest
from tracker import FOVEA_TRACK, Tracker, close_to, expect_gaze

LINES = [
    {"t": 1000000, "valid": True, "x": 0.25, "y": 0.5},
    {"t": 1030000, "valid": True, "x": -1, "y": -1},
    {"t": 1060000, "valid": False, "x": None, "y": None},
    {"x": 0.5, "y": 1, "confidence": 0.75},
    {"x": 0.125, "y": 0, "spread": 9},
    {"eyes": [0.5, 0, -1]},
    {"yaw": 90, "position": [1, 2, 3]},
    {"orientation": [0, 0, 1, 0]},
]
COLUMNS = "kind x y z confidence spread qy qz"
ROWS = [("gaze", 0.25, 0.5, 0, 1, 0, 0, 0), *[("gaze", 0, 0, 0, 0, 0, 0, 0)] * 2, ("gaze", 0.5, 1, 0, 0.75, 0, 0, 0),
        ("guess", 0.125, 0, 0, 1, 9, 0, 0), ("eyes", 0.5, 0, -1, 1, 0, 0, 0), ("head", 1, 2, 3, 0, 0, -0.70711, 0),
        ("head", 0, 0, 0, 0, 0, 0, 1)]


def test_json_lines_are_recorded_and_replayed(desktop):
    tracker = Tracker(desktop, "stdin")
    bad = [b'{"x": NaN, "y": 0}', b'{"x": 1e300, "y": 0}', b'{"x": 0.5, "y":', b'{"x": "left", "y": 0}', b"[1]",
           b'{"x": 0.5}', b'{"eyes": [1, 2]}', b'{"orientation": [0, 0, 0, 0]}', b"{}", b"[" * 99999]
    tracker.write(b"\xef\xbb\xbf \r", *bad, *LINES)
    tracker.process.stdin.close()
    assert tracker.wait() == (len(LINES), len(bad))
    assert tracker.values(COLUMNS) == close_to(ROWS) and tracker.recording.stat().st_mode & 0o077 == 0

    again = Tracker(desktop, "replay", tracker.recording)
    assert again.wait() == (len(LINES), 0)
    times = [row["time"] for row in tracker.samples()]
    assert again.values("time") == close_to([(time - min(times),) for time in sorted(times)])
    assert sorted(again.values(COLUMNS)) == close_to(sorted(ROWS))


def test_a_flood_is_dropped_and_its_newest_sample_still_counts(desktop):
    tracker = Tracker(desktop, "stdin")
    count = 0
    while "samples a second" not in tracker.log:
        tracker.write(b'{"x": 0.9, "y": 0.9}\n' * 19999 + b'{"x": 0.9, "y": 0.9}')
        count += 20000
        if count > 100000:
            pytest.skip("this machine cannot send a flood")
    tracker.write({"x": 0.1, "y": 0.1})
    tracker.process.stdin.close()
    taken, dropped = tracker.wait()
    assert taken + dropped == count + 1 and len(tracker.samples()) == taken


def test_samples_do_not_queue_behind_a_stalled_compositor(desktop):
    tracker = Tracker(desktop, "stdin", env={"WAYLAND_DEBUG": "client"})
    tracker.says("reading JSON lines")
    os.kill(desktop.process.pid, signal.SIGSTOP)
    try:
        for _ in range(100):
            tracker.write({"x": 0.9, "y": 0.9})
            time.sleep(0.003)
        tracker.write({"x": 0.125, "y": 0.25})
        tracker.samples(101)
        assert tracker.log.count(".gaze(") <= 64
    finally:
        os.kill(desktop.process.pid, signal.SIGCONT)
    tracker.says(r"\.gaze\(\d+, nil, 125000, 250000")
    assert tracker.log.count(".gaze(") <= 65


@pytest.mark.parametrize("text, options", [
    ("time,x,y\n0,0.25,0.5\n0.002,,\n0.004,0.75,0.125\n", []),
    ('\ufeffA study\r\n\r\n# by me\r\n Y ;"Time (ms)"; X \r\n0.5;7;0.25\r\n;;\r\nNaN;9;NaN\r\n0.125;11;0.75', []),
    ("t_us\tpx\tpy\tkind\r0\t200\t300\ta\r2000\t0\t0\tb\r4000\t600\t75\tc\r", "--x px --y py --size 800x600 --lost 0".split()),
    ("at,lx,ly,rx,ry\n1e9,.2,.4,.3,.6\n1002e6,-1,-1,-1,-1\n1004e6,-1,-1,.75,.125\n",
     "--time at --time-unit ns --x lx,rx --y ly,ry".split()),
    ("t;x;y;ok\n0,004;0,75;0,875;1\n0;0,25;0,5;1\n0,002;0;1;0\n", "--flip-y --decimal-comma --confidence ok".split()),
    ("time,x,y\n[ms],-,-\n0,0.25,0.5\n2,,\n4,0.75,0.125\n", []),
    ("Time（µs）,x,y\n0,0.25,0.5\n2000,,\n4000,0.75,0.125\n", []),
], ids=["plain", "spreadsheet", "pixels", "two eyes", "unordered", "row of units", "microseconds"])
def test_other_programs_tables(desktop, text, options):
    path = desktop.directory / "table"
    path.write_bytes(text.encode())
    tracker = Tracker(desktop, "replay", path, *options)
    assert tracker.wait() == (3, 0)
    assert tracker.values("time x y confidence") == close_to([(0, 0.25, 0.5, 1), (0.002, 0, 0, 0), (0.004, 0.75, 0.125, 1)])


def test_a_calibration_that_was_edited_on_windows(desktop):
    path = desktop.directory / "calibration.json"
    path.write_bytes('\ufeff{"version": 1,\r\n"kind": "Gaze", "x": [2, 0, 0], "y": [0, 1, 0.25]}\r\n'.encode())
    tracker = Tracker(desktop, "stdin", "--calibration", path)
    tracker.write({"x": 0.25, "y": 0.5})
    assert tracker.values("x y", 1) == close_to([(0.5, 0.75)])


def test_a_loop_plays_on_past_bad_rows(desktop):
    path = desktop.directory / "table"
    path.write_text("t,x,y\n0,0.3,0.6\nnan,0.1,0.1\n1e300,0.1,0.1\n1,0.3,0.6\n2,0.3")
    tracker = Tracker(desktop, "replay", path, "--loop", "--speed", 100)
    expect_gaze(desktop, 0.3, 0.6)
    tracker.samples(10)
    assert tracker.stop()[1] == 3


@pytest.mark.parametrize("text, arguments, status, message", [
    ("", ["tobii"], 2, "'tobii' is no source"),
    ("", ["stdin", "--port", "1"], 2, "unrecognized option"),
    ("", ["opentrack", "--port", "99999"], 2, "from 0 to 65535"),
    ("", ["opentrack", "--invert", "tilt"], 2, "not 'tilt'"),
    ("", ["stdin", "--output", "DP-9"], 1, "there are: all, HEADLESS-1"),
    ("kept", ["stdin", "--record", "FILE"], 1, "exists already"),
    ("", ["replay"], 2, "needs a FILE"),
    ("", ["replay", "FILE"], 1, "is empty"),
    ("t\0,\0", ["replay", "FILE"], 1, "save it as UTF-8"),
    ("t,px,py\n0,1,1", ["replay", "FILE"], 1, "name that column with --x"),
    ("t,x,y\n", ["replay", "FILE"], 1, "no samples"),
    ("t,x,y\n#DIV/0!,0,0", ["replay", "FILE"], 1, ":2: '#DIV/0!' is no number"),
    ("t,x,y,confidence\n0,0.5,0.5,", ["replay", "FILE"], 1, "the confidence is 0"),
    ("t,x,y\n0,553,412", ["replay", "FILE"], 1, "--size WxH"),
    ("t;x;y\r\n\r\n0;0,5;0,5", ["replay", "FILE"], 1, ":3: '0,5' is no number; give --decimal-comma"),
    ('t,x,y\n"120,000",0.5,0.5', ["replay", "FILE"], 1, "without thousands separators"),
    ("t;x;y\n0;1.024;0,5", ["replay", "FILE", "--decimal-comma"], 1, ":2: '1.024' has a point"),
    ('{"x": 0, "y": 0}'.encode("utf-16-be").decode(), ["stdin"], 0, "as UTF-16 does; send UTF-8"),
    ('{"version": 1, "kind": "head"}', ["stdin", "--calibration", "FILE"], 1, 'neither "gaze" nor "guess"'),
    ("null ", ["stdin", "--calibration", "FILE"], 1, '"version" is not 1'),
    ('{"version": 2}', ["stdin", "--calibration", "FILE"], 1, '"version" is not 1'),
    ('{"version": 1, "kind": "gaze", "x": [1, 0]}', ["stdin", "--calibration", "FILE"], 1, "three numbers"),
    ("{", ["stdin", "--calibration", "FILE"], 1, "is no calibration"),
])
def test_mistakes_are_named(shared_desktop, tmp_path, text, arguments, status, message):
    path = tmp_path / "file"
    path.write_text(text)
    result = shared_desktop.run(FOVEA_TRACK, *(path if word == "FILE" else word for word in arguments), check=False,
                                input=text, env={"ASAN_OPTIONS": "detect_leaks=0"})
    assert message in result.stderr and result.returncode == status and path.read_bytes() == text.encode()


def test_it_ends_with_the_compositor(desktop):
    tracker = Tracker(desktop, "stdin")
    tracker.says("reading JSON lines")
    desktop.process.terminate()
    assert tracker.wait(status=1) == (0, 0) and "compositor has ended" in tracker.log
    desktop.process.wait()
    assert "cannot reach the compositor" in desktop.run(FOVEA_TRACK, "stdin", check=False).stderr
