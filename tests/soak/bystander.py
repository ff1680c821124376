"""A client that only asks for round trips, to show how long others keep the desktop from answering."""

import contextlib
import os
import signal
import threading
import time
from pathlib import Path

from harness import wait_until
from harness.waiting import TIMEOUT
from misbehaving import SYNC, SYNC_ANSWER_BYTES, connect_raw

STALL_SECONDS = 1


@contextlib.contextmanager
def bystander(desktop, sample, pause=0.002):
    """Gives a list that fills with what `sample` makes of each round trip's seconds."""
    samples, done = [], threading.Event()

    def ask():
        with connect_raw(desktop) as connection, contextlib.suppress(ConnectionError):
            connection.settimeout(TIMEOUT)
            while not done.wait(pause):
                began = time.monotonic()
                connection.sendall(SYNC)
                try:
                    connection.recv(SYNC_ANSWER_BYTES)
                except TimeoutError:
                    desktop.process.send_signal(signal.SIGABRT)  # frees all who wait for it
                samples.append(sample(time.monotonic() - began))

    thread = threading.Thread(target=ask)
    thread.start()
    try:
        yield samples
        wait_for = len(samples) + 3  # also while the desktop clears up
        wait_until(lambda: len(samples) > wait_for or not thread.is_alive())
    finally:
        done.set()
        thread.join()


class Watchdog:
    """A `sample` that keeps the longest stall, less the time that a busy machine has cost."""

    def __init__(self, desktop):
        self.pids = [desktop.process.pid, os.getpid()]
        self.waits, self.longest = self.read_waits(), 0

    def read_waits(self):
        """By process and thread, the seconds for which it has been ready but without a CPU."""
        waits = {}
        for pid in list(self.pids):
            for path in Path(f"/proc/{pid}/task").glob("*/schedstat"):
                with contextlib.suppress(OSError):  # it has just ended
                    waits[pid, path] = int(path.read_text().split()[1]) / 1e9
        return waits

    def __call__(self, seconds):
        before, self.waits = self.waits, self.read_waits()
        # A process's threads wait side by side, so only the longest of their waits counts.
        for process in self.pids:
            seconds -= max((wait - before.get((pid, path), wait) for (pid, path), wait in self.waits.items()
                            if pid == process), default=0)
        self.longest = max(self.longest, seconds)

    def check(self):
        assert self.longest < STALL_SECONDS, f"the desktop stalled for {self.longest:.1f} s"
