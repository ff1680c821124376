"""The network sources, against stand-ins that speak the real bytes."""

import math
import socket
import struct

import msgpack
import pytest
import zmq
from harness import wait_until
from harness.waiting import TIMEOUT
from tracker import Tracker, close_to, expect_gaze, needs_source


def record(x, y, valid=1, blink=0, time=712.78717):
    return (f'<REC CNT="43334" TIME="{time}" BPOGX="{x}" BPOGY="{y}" BPOGV="{valid}" '
            f'BKID="{blink}" BKDUR="0.00000" USER="a &amp; b" />\r\n').encode()


@pytest.fixture
def gazepoint():
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        server.settimeout(TIMEOUT)
        yield server


def accept(server):
    """Answers the client's settings, as Gazepoint Control does."""
    server.listen()
    connection, _ = server.accept()
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    asked = b""
    while not asked.endswith(b'<SET ID="ENABLE_SEND_DATA" STATE="1" />\r\n'):
        asked += connection.recv(1000) or pytest.fail("the client has gone")
    assert b'<SET ID="ENABLE_SEND_POG_BEST" STATE="1" />\r\n' in asked
    connection.sendall(asked.replace(b"SET", b"ACK"))
    return connection


@needs_source("gazepoint")
def test_gazepoint_is_awaited_and_reconnected(desktop, gazepoint):
    tracker = Tracker(desktop, "gazepoint", "--port", gazepoint.getsockname()[1], "--timeout", 600)
    tracker.says(r"waiting for Gazepoint Control at 127.0.0.1:\d+: Connection refused")
    with accept(gazepoint) as connection:
        connection.sendall(record(0.1, 0.2) + record(0.3, 0.4)[:60])
    tracker.says("it closed the connection")
    with accept(gazepoint) as connection:
        connection.sendall(b'<NACK ID="ENABLE_SEND_BLINK" />\r\n')
        wait_until(lambda: connection.send(record(0.25, 0.75, time=0.5))
                   and desktop.stats()["HEADLESS-1"].get("gaze") == [0.25, 0.75])
        assert tracker.stop()[1] == 1 and "refuses ENABLE_SEND_BLINK" in tracker.log
    assert tracker.values("x y")[:2] == [(0.1, 0.2), (0.25, 0.75)]


@needs_source("gazepoint")
def test_gazepoint_split_at_every_byte_and_with_bad_records(desktop, gazepoint):
    gazepoint.listen()
    tracker = Tracker(desktop, "gazepoint", "--port", gazepoint.getsockname()[1], "--timeout", 600)
    line = record(0.58199, 0.42019)
    with accept(gazepoint) as connection:
        for split in range(len(line)):
            # Once the whole record is in the recording, the part behind it has been read too.
            connection.sendall(line + line[:split])
            tracker.samples(2 * split + 1)
            connection.sendall(line[split:])
        bad = [record("nan", 0), record(1e30, 0), record("", 0), b"<REC />\r\n", b"\xff\0<\r\n", b"x" * 99999 + b"\r\n"]
        connection.sendall(b"".join(bad) + b'<CAL ID="CALIB_START_PT" PT="1" />\r\n'
                           + record(0, 0, valid=0) + record(0.5, 0.9, blink=7))
        values = tracker.values("x y confidence", 2 * len(line) + 2)
        assert tracker.stop() == (len(values), len(bad))
    assert values == [(0.58199, 0.42019, 1)] * 2 * len(line) + [(0, 0, 0), (0.5, 0.9, 0)]


class PupilCapture:
    def __init__(self, context):
        self.remote = context.socket(zmq.REP)
        self.port = self.remote.bind_to_random_port("tcp://127.0.0.1")
        self.start()

    def start(self):
        """Each run of Pupil Capture publishes on a port of its own."""
        self.publisher = self.remote.context.socket(zmq.XPUB)
        self.publisher_port = self.publisher.bind_to_random_port("tcp://127.0.0.1")

    def answer(self):
        """Returns whether a client has subscribed."""
        if self.remote.poll(0):
            assert self.remote.recv() == b"SUB_PORT"
            self.remote.send(str(self.publisher_port).encode())
        return self.publisher.poll(0)


@pytest.fixture
def pupil():
    context = zmq.Context()
    yield PupilCapture(context)
    context.destroy(linger=0)


def surface(*gazes, name="screen"):
    items = [{"topic": "gaze.3d.01._on_surface", "norm_pos": [x, y], "confidence": confidence, "on_surf": True,
              "base_data": ["gaze.3d.01.", -5.0], "timestamp": -5 + i / 200} for i, (x, y, confidence) in enumerate(gazes)]
    return [f"surfaces.{name}".encode(), msgpack.packb({
        "topic": f"surfaces.{name}", "name": name, "surf_to_img_trans": [[1.0, 0.0, 0.0]] * 3,
        "gaze_on_surfaces": items, "fixations_on_surfaces": [], "timestamp": -5.0})]


@needs_source("pupil")
def test_pupil_gives_one_surfaces_gaze_and_drops_bad_messages(desktop, pupil):
    tracker = Tracker(desktop, "pupil", "--port", pupil.port, "--surface", "screen", "--timeout", 600)
    tracker.says("waiting for Pupil Remote at 127.0.0.1")
    wait_until(pupil.answer)
    tracker.says("waiting for Pupil Capture to see the surface screen")
    topic, body = surface((0.5, 0.5, 1))
    for message in (surface((0.9, 0.9, 1), name="screen2"), surface(), surface((0.25, 0.125, 0.9), (1, 0, 0.5)),
                    *([topic, body[:cut]] for cut in range(len(body))), [topic],
                    surface((math.nan, 0, 1), (1e300, 0, 1), ("a", 0, 1), (0.5, 0.5, 1))):
        pupil.publisher.send_multipart(message)
    assert tracker.values("x y confidence", 3) == [(0.25, 0.875, 0.9), (1, 1, 0), (0.5, 0.5, 1)]
    assert tracker.stop() == (3, len(body) + 4)


@needs_source("pupil")
def test_pupil_follows_a_restart(desktop, pupil):
    tracker = Tracker(desktop, "pupil", "--port", pupil.port, "--timeout", 1)

    def arrives(x):
        pupil.answer()
        pupil.publisher.send_multipart(surface((x, 0.75, 1)))
        return (x, 0.25) in tracker.values("x y")

    wait_until(lambda: arrives(0.25))
    pupil.publisher.close()
    pupil.start()
    wait_until(lambda: arrives(0.5))
    assert tracker.stop()[1] == 0


@needs_source("pupil")
def test_pupil_split_at_every_byte(desktop):
    """ZeroMQ's own framing, written out: ZMTP 3.0 without security."""
    def frame(flags, data):
        return bytes([flags | 2]) + struct.pack(">Q", len(data)) + data

    def greet(server, kind):
        connection, _ = server.accept()
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.sendall((b"\xff" + bytes(8) + b"\x7f\x03\x00NULL").ljust(64, b"\0")
                           + frame(4, b"\x05READY\x0bSocket-Type\0\0\0\x03" + kind))
        return connection

    def expect(connection, ending):
        received = b""
        while not received.endswith(ending):
            received += connection.recv(1000) or pytest.fail("the client has gone")

    with socket.create_server(("127.0.0.1", 0)) as remote, socket.create_server(("127.0.0.1", 0)) as publisher:
        remote.settimeout(TIMEOUT)
        publisher.settimeout(TIMEOUT)
        tracker = Tracker(desktop, "pupil", "--port", remote.getsockname()[1], "--timeout", 600)
        with greet(remote, b"REP") as connection:
            expect(connection, b"SUB_PORT")
            connection.sendall(frame(1, b"") + frame(0, str(publisher.getsockname()[1]).encode()))
            subscriber = greet(publisher, b"PUB")
        with subscriber:
            expect(subscriber, b"surfaces.")
            message = frame(1, b"surfaces.a") + frame(0, msgpack.packb(
                {"gaze_on_surfaces": [{"norm_pos": [0.25, 0.75], "confidence": 1}]}))
            for split in range(len(message)):
                subscriber.sendall(message + message[:split])
                tracker.samples(2 * split + 1)
                subscriber.sendall(message[split:])
            assert tracker.values("x y", 2 * len(message)) == [(0.25, 0.25)] * 2 * len(message)
            assert tracker.stop() == (2 * len(message), 0)


@pytest.fixture
def udp():
    with socket.socket(type=socket.SOCK_DGRAM) as sender:
        yield sender


def osc(address, *values):
    def padded(text):
        return text.encode() + bytes(4 - len(text) % 4)

    return padded(address) + padded("," + "f" * len(values)) + struct.pack(f">{len(values)}f", *values)


def bundle(*packets):
    return b"#bundle\0" + bytes(8) + b"".join(struct.pack(">I", len(packet)) + packet for packet in packets)


@needs_source("osc")
def test_osc_addresses_agree_on_one_target(desktop, udp):
    tracker = Tracker(desktop, "osc", "--port", 0)
    packets = [b"/tracking/eye/CenterPitchYaw\0\0\0\0,ff\0" + bytes.fromhex("c1740831 41a10625")] + [
        osc("/tracking/eye/" + name, *values) for name, values in {
            "CenterPitchYawDist": (-15.252, 20.128, 0.503),
            "CenterVec": (0.332, 0.263, 0.905),
            "CenterVecFull": (0.167, 0.132, 0.456),
            "LeftRightPitchYaw": (-14.903, 23.592, -15.560, 16.503),
            "LeftRightVec": (0.387, 0.257, 0.886, 0.274, 0.268, 0.923),
        }.items()]
    avatar = [osc("/avatar/parameters/v2/Eye" + name, value) for name, value in (
        ("X", 0.3665), ("Y", 0.2904), ("LeftX", 0.4), ("RightX", 0.333), ("RightY", 0.2904))]
    for packet in *packets, osc("/avatar/parameters/JawOpen", 1), bundle(avatar[0], bundle(*avatar[1:])):
        udp.sendto(packet, tracker.udp_address)
    directions = [[value / math.hypot(*vector) for value in vector] for vector in tracker.values("x y z", 8)]
    assert directions == close_to([[0.331998, 0.263065, -0.905855]] * 8, 0.003)
    assert tracker.stop() == (8, 0) and {row["kind"] for row in tracker.samples()} == {"eyes"}


@needs_source("osc")
def test_osc_blinks_and_bad_packets(desktop, udp):
    tracker = Tracker(desktop, "osc", "--port", 0)
    look = osc("/tracking/eye/CenterVec", 0, 0, 1)
    bad = [look[:cut] for cut in range(len(look))] + [bundle(look)[:cut] for cut in range(17, len(bundle(look)))]
    bad += [osc("/tracking/eye/CenterVec", *values) for values in ((math.nan, 0, 1), (1e30, 0, 1), (0, 0, 0), (0, 1))]
    bad += [osc("/tracking/eye/CenterPitchYaw", 1e9, 0), look.replace(b",fff", b",sfs")]
    blink = [bundle(osc("/tracking/eye/EyesClosedAmount", amount), look) for amount in (1, 0.2)]
    for packet in bad + blink:
        udp.sendto(packet, tracker.udp_address)
    assert tracker.values("confidence", 3) == [(0,), (0,), (1,)]
    assert tracker.stop() == (3, len(bad))


def turned(row, vector):
    x, y, z, w = (row[name] for name in ("qx", "qy", "qz", "qw"))
    matrix = [[1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
              [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
              [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)]]
    return [sum(a * b for a, b in zip(line, vector)) for line in matrix]


POSE = bytes.fromhex("000000000000f03f 0000000000000040 0000000000000840 0000000000002440 00000000000034c0 0000000000003e40")


@pytest.mark.parametrize("packet, options, right, up, right_ear_down, position", [
    (POSE, [], 10, -20, -30, (-0.01, 0.02, 0.03)),
    (POSE, ["--invert", "Yaw, z"], -10, -20, -30, (-0.01, 0.02, -0.03)),
    (POSE + bytes(4), [], -10, 20, 30, (0, 0, 0)),
    (POSE, ["--sender", "xr-driver", "--unit-cm", 200], -10, 20, 30, (2, 4, 6)),
], ids=["opentrack", "inverted", "glasses", "named"])
def test_opentrack_axes(desktop, udp, packet, options, right, up, right_ear_down, position):
    tracker = Tracker(desktop, "opentrack", "--port", 0, *options)
    udp.sendto(packet, tracker.udp_address)
    (row,) = tracker.samples(1)
    yaw, pitch, roll = map(math.radians, (right, up, right_ear_down))
    ahead = [math.cos(pitch) * math.sin(yaw), math.sin(pitch), -math.cos(pitch) * math.cos(yaw)]
    assert turned(row, (0, 0, -1)) == pytest.approx(ahead, abs=1e-5)
    assert turned(row, (1, 0, 0))[1] == pytest.approx(-math.sin(roll) * math.cos(pitch), abs=1e-5)
    assert (row["x"], row["y"], row["z"]) == pytest.approx(position)


def test_opentrack_drops_bad_packets_and_its_parting_one(desktop, udp):
    tracker = Tracker(desktop, "opentrack", "--port", 0)
    bad = [POSE[:cut] for cut in range(48)]
    bad += [struct.pack("6d", *(value if axis == place else 0 for axis in range(6)))
            for value in (math.nan, math.inf, 1e300) for place in range(6)]
    for packet in *bad, POSE, bytes(48), POSE:
        udp.sendto(packet, tracker.udp_address)
    assert tracker.values("y", 2) == [(0.02,)] * 2
    assert tracker.stop() == (2, len(bad))


def test_a_busy_port_is_awaited_and_the_head_then_serves_as_gaze(desktop, udp):
    with socket.socket(type=socket.SOCK_DGRAM) as other:
        other.bind(("127.0.0.1", 0))
        tracker = Tracker(desktop, "opentrack", "--port", other.getsockname()[1], "--head-gaze", "--span", "40x20")
        tracker.says("waiting to listen for opentrack .* Address already in use")
    wait_until(lambda: udp.sendto(struct.pack("6d", 0, 0, 0, 10, 5, 0), tracker.udp_address)
               and desktop.stats()["HEADLESS-1"].get("gaze") == pytest.approx([0.75, 0.25], abs=0.001))
    tracker.stop()
    expect_gaze(desktop, 0.5, 0.5)
