"""The webcam source, fed with Y4M video of a real face."""

import contextlib
import itertools
import subprocess
import threading
import time
from pathlib import Path

import numpy as np
import pytest
from harness import BLUE, Layer, wait_until
from harness.webcam import cluttered_room, sample_head, y4m_frame, y4m_header
from tracker import FOVEA_TRACK, Tracker

HEAD, ROOM = sample_head(), cluttered_room()
TINTED = 128, 0, 128


def play(desktop, pictures, *options, header=y4m_header(), chroma=0):
    """Pipes a video through to its end."""
    tracker = Tracker(desktop, "webcam", "-", *options)
    with open(tracker.process.stdin.fileno(), "wb", closefd=False) as pipe:
        pipe.write(header)
        for number, picture in enumerate(pictures):
            pipe.write(y4m_frame(picture, number) + bytes(chroma))
    tracker.process.stdin.close()
    assert tracker.wait()[1] == 0
    return tracker


def track(tracker, kind, columns):
    return np.array([[row[name] for name in columns.split()] for row in tracker.samples() if row["kind"] == kind])


@contextlib.contextmanager
def camera(tracker):
    """Gives a list whose last picture is sent again and again."""
    pictures, stopping = [ROOM], threading.Event()

    def send():
        with open(tracker.process.stdin.fileno(), "wb", closefd=False) as pipe:
            pipe.write(y4m_header())
            for number in itertools.takewhile(lambda _: not stopping.wait(0.01), itertools.count()):
                pipe.write(y4m_frame(pictures[-1], number))

    thread = threading.Thread(target=send, daemon=True)
    thread.start()
    try:
        yield pictures
    finally:
        stopping.set()
    thread.join()


def test_the_inset_goes_with_the_face_and_returns_to_the_pointer(start):
    desktop = start("320x240,320x240", {
        "foveation.mode": "on", "foveation.settle-ms": 3600000, "foveation.highlight": True, "foveation.blend": 0,
        "foveation.inset": 0.3, "gaze.screen-inches": 200, "gaze.distance-cm": 100})
    client = desktop.connect()
    for name in desktop.stats():
        Layer(client, BLUE, output=client.output(name))

    def expect_inset_on(output):
        wait_until(lambda: [name for name in desktop.stats() if desktop.find(TINTED, name)] == [output], output)

    desktop.pointer.move(160, 120)
    tracker = Tracker(desktop, "webcam")
    with camera(tracker) as pictures:
        tracker.says("no face in view")
        # The user's right is the picture's left.
        for x, output in (290, "HEADLESS-2"), (350, "HEADLESS-1"), (290, "HEADLESS-2"):
            pictures.append(HEAD.before(ROOM, x, 220, 150))
            expect_inset_on(output)
        pictures.append(ROOM)
        tracker.says("lost the face")
        expect_inset_on("HEADLESS-1")
        pictures.append(HEAD.before(ROOM, 290, 220, 150))
        tracker.says("following a face", times=2)
        expect_inset_on("HEADLESS-2")
    tracker.stop()


def test_the_guess_crosses_the_desktop_steadily(shared_desktop):
    path = np.r_[[355] * 20, np.linspace(355, 285, 50), [285] * 20]
    tracker = play(shared_desktop, (HEAD.before(ROOM, x, 220, 150) for x in path))
    x, y = track(tracker, "guess", "x y").T
    assert len(x) == len(path) - 2
    # 150 pixels are 16.5 cm, and the desktop is 10 cm of travel.
    assert x == pytest.approx(0.5 + (320 - path[2:]) / 150 * 1.65, abs=0.07)
    assert np.count_nonzero(np.diff(x > 0.5)) == 1
    assert max(x[5:18].std(), x[-13:].std()) < 0.01
    assert y == pytest.approx(0.5, abs=0.1)


def test_size_gives_distance_and_tilt_gives_roll(shared_desktop):
    poses = [(200, 0)] * 10 + list(zip(np.linspace(200, 100, 20), np.linspace(0, 25, 20))) + [(100, 25)] * 50
    tracker = play(shared_desktop, (HEAD.before(ROOM, 320, 240, *pose) for pose in poses), "--fov", 90, "--fixed")
    (near, *upright), (far, *tilted) = track(tracker, "head", "z qz qw")[[6, -1]]
    assert (near, far) == pytest.approx((320 * 0.165 / 200, 320 * 0.165 / 100), rel=0.12)
    # Clockwise in the picture is the left ear down, which is a positive turn about z.
    assert np.degrees(2 * (np.arctan2(*tilted) - np.arctan2(*upright))) == pytest.approx(25, abs=7)


@pytest.mark.parametrize("options, expected", [
    ([], 1), (["--fixed"], 1.6), (["--mirrored"], 0), (["--travel", 44], 0.75)])
def test_someone_who_sits_to_one_side(shared_desktop, options, expected):
    tracker = play(shared_desktop, [HEAD.before(ROOM, 220, 220, 150)] * 5, *options)
    assert track(tracker, "guess", "x")[-1, 0] == pytest.approx(expected, rel=0.1, abs=0.03)


def test_a_nearer_face_takes_over_but_a_glimpse_does_not(shared_desktop):
    behind = HEAD.before(ROOM, 540, 100, 64)
    both = HEAD.before(behind, 220, 260, 220)
    tracker = play(shared_desktop, [behind] * 5 + [both] * 5 + [behind] * 5 + [both] * 20 + [behind] * 3)
    on_the_left = track(tracker, "head", "x")[:, 0] > 0
    assert on_the_left.tolist() == [False] * (3 + 5 + 5 + 14) + [True] * 6


def test_a_doubtful_face_counts_only_once_it_moves(shared_desktop, tmp_path):
    """With the threshold raised, the face scores as the most face-like furniture does."""
    model = (Path(__file__).parents[3] / "tools/detector/face.model").read_bytes()
    (tmp_path / "strict").write_bytes(model[:-2] + (int.from_bytes(model[-2:], "little") + 18).to_bytes(2, "little"))
    still, moved = (HEAD.before(ROOM, x, 220, 150) for x in (320, 332))
    dimmed = still.point(lambda grey: grey * 0.8)
    for pictures, followed in ([still] * 8 + [dimmed] * 8, False), ([moved] * 8, False), ([still, moved] * 4, True):
        tracker = play(shared_desktop, pictures, "--model", tmp_path / "strict")
        assert ("following a face" in tracker.log) == followed


@pytest.mark.parametrize("layout, chroma", [
    ("420jpeg XYSCSS=420JPEG", 2 * 81 * 61), ("422", 2 * 81 * 121), ("411", 2 * 41 * 121), ("444alpha", 3 * 161 * 121)])
def test_layouts_of_odd_sizes(shared_desktop, layout, chroma):
    picture = HEAD.before(ROOM, 320, 240, 200).resize((161, 121))
    tracker = play(shared_desktop, [picture] * 6, header=y4m_header(picture.size, layout), chroma=chroma)
    assert len(track(tracker, "guess", "x")) == 4


def test_a_file_plays_at_its_own_rate_until_it_is_cut_off(shared_desktop, tmp_path):
    frame = y4m_frame(HEAD.before(ROOM, 320, 240, 150))
    (tmp_path / "a b.y4m").write_bytes(y4m_header(rate=20) + frame * 6 + frame[:1000])
    began = time.monotonic()
    tracker = Tracker(shared_desktop, "webcam", tmp_path / "a b.y4m")
    assert tracker.wait() == (8, 1) and "cut off" in tracker.log
    assert time.monotonic() - began >= 6 / 20


def complaint(desktop, *arguments, **options):
    result = desktop.run(FOVEA_TRACK, "webcam", *arguments, check=False, text=False, **options)
    assert result.returncode == 1, result.stderr
    return result.stderr.decode()


@pytest.mark.parametrize("stream, message", [
    (b"", "is empty"),
    (b"\0\0\0 ftypisom\0\0\2\0", "not Y4M video"),
    (b"YUV4MPEG2 W64", "within the header"),
    (b"YUV4MPEG2 W640\n", "lacks the width or the height"),
    (b"YUV4MPEG2 W99999999999999999999 H480\n", "from 17 to 4096"),
    (b"YUV4MPEG2 W640 H-1\n", "from 17 to 4096"),
    (b"YUV4MPEG2 W64 H48 C420p10\n", "-pix_fmt gray"),
    (b"YUV4MPEG2 X" + b"x" * 2000, "over 1024 bytes"),
    (b"YUV4MPEG2 W20 H20 F0:0 Cmono\nFRAME\n" + bytes(500), "expected FRAME"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_bad_video(shared_desktop, stream, message):
    assert message in complaint(shared_desktop, "-", input=stream)


@pytest.mark.parametrize("content, message", [
    (None, "No such file"), (b"<?xml version", "not a model"), (b"foveaLB\2", "newer"), (b"foveaLB\1", "damaged")])
def test_bad_model(shared_desktop, tmp_path, content, message):
    if content:
        (tmp_path / "model").write_bytes(content)
    assert message in complaint(shared_desktop, "-", "--model", tmp_path / "model", stdin=subprocess.DEVNULL)


@pytest.mark.parametrize("device, message", [
    ("/dev/video-unplugged", "no camera is plugged in"), ("/dev/null", "not a camera")])
def test_it_waits_for_a_camera(shared_desktop, device, message):
    tracker = Tracker(shared_desktop, "webcam", device)
    tracker.says(f"{device}: .*{message}; the pointer is used")
    assert tracker.stop() == (0, 0)
