"""Runs fovea-track in a desktop, and reads what it says and records."""

import contextlib
import csv
import itertools
import json
import re
import subprocess
import threading

import pytest
from harness import BUILD, wait_until
from harness.waiting import TIMEOUT

FOVEA_TRACK = BUILD / "tools/fovea-track/fovea-track"
numbers = itertools.count()


def needs_source(name):
    built = subprocess.run([FOVEA_TRACK, name, "--help"], capture_output=True).returncode == 0
    return pytest.mark.skipif(not built, reason=f"{name} was left out of the build")


class Tracker:
    def __init__(self, desktop, *arguments, env=None):
        self.recording = desktop.directory / f"recording-{next(numbers)}.csv"
        self.log_path = self.recording.with_suffix(".log")
        self.line, self.stopping = None, threading.Event()
        with open(self.log_path, "w") as log:
            self.process = desktop.spawn(FOVEA_TRACK, *arguments, "--record", self.recording,
                                         stdin=subprocess.PIPE, stderr=log, bufsize=0, env=env)

    @property
    def log(self):
        return self.log_path.read_text(errors="replace")

    def says(self, pattern, times=1):
        """Waits for a message, and returns the pattern's group or the whole match."""
        def found():
            ended, matches = self.process.poll() is not None, re.findall(pattern, self.log)
            assert len(matches) >= times or not ended, self.log
            return matches[times - 1:]

        return wait_until(found, f"'{pattern}' from fovea-track")[0]

    @property
    def udp_address(self):
        return "127.0.0.1", int(self.says(r"to send to UDP 127\.0\.0\.1:(\d+)"))

    def write(self, *lines):
        for line in lines:
            self.process.stdin.write((line if isinstance(line, bytes) else json.dumps(line).encode()) + b"\n")

    def hold(self, **line):
        """Repeats a line on standard input, 200 times a second, until the next call."""
        def repeat():
            with contextlib.suppress(BrokenPipeError, ValueError):
                while not self.stopping.wait(0.005):
                    if self.line:
                        self.write(self.line)

        first, self.line = self.line is None, line
        if first:
            threading.Thread(target=repeat, daemon=True).start()

    def samples(self, count=0):
        """The recording's rows, once there are `count`."""
        def rows():
            text = self.recording.read_text() if self.recording.exists() else ""
            whole = csv.DictReader(text[:text.rfind("\n") + 1].splitlines())
            return [{key: value if key == "kind" else float(value) for key, value in row.items()} for row in whole]

        wait_until(lambda: len(rows()) >= count, f"{count} samples")
        return rows()

    def values(self, columns, count=0):
        return [tuple(row[column] for column in columns.split()) for row in self.samples(count)]

    def wait(self, status=0):
        """Waits for its end, and returns how many samples it took and dropped."""
        assert self.process.wait(TIMEOUT) == status, self.log
        self.stopping.set()
        assert not re.search("Sanitizer|runtime error", self.log), self.log
        return tuple(map(int, re.search(r"(\d+) samples, (\d+) dropped", self.log).groups()))

    def stop(self):
        self.process.terminate()
        return self.wait()


def close_to(rows, tolerance=1e-4):
    return [pytest.approx(row, abs=tolerance) for row in rows]


def expect_gaze(desktop, x, y, output="HEADLESS-1", tolerance=0.002):
    wait_until(lambda: desktop.stats()[output].get("gaze") == pytest.approx([x, y], abs=tolerance),
               f"the gaze at {x}, {y} of {output}")
