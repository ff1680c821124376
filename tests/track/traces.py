"""Plays gaze traces through the real filter on a simulated clock, and scores the inset."""

import subprocess
from dataclasses import dataclass, replace

import numpy as np
from harness import BUILD

FIXATION, SACCADE, BLINK = 1, 2, 5
DELAY, PERIOD, RADIUS = 0.020, 1 / 60, 5
# Degrees from both where the eyes shut and where they opened.
THROWN = 2


@dataclass
class Trace:
    screen: tuple  # width, height and the viewing distance, in pixels
    time: np.ndarray
    truth: np.ndarray  # rows of x and y, like `measured`
    measured: np.ndarray
    confidence: np.ndarray
    label: np.ndarray

    @property
    def degree(self):
        return self.screen[2] * np.pi / 180

    def at(self, seconds):
        return np.clip(np.searchsorted(self.time, seconds), 0, len(self.time) - 1)

    def thinned(self, rate):
        """As a slower tracker would have measured it. The truth keeps all its samples."""
        confidence = np.full(len(self.time), np.nan)
        kept = self.at(np.arange(0, self.time[-1], 1 / rate))
        confidence[kept] = self.confidence[kept]
        return replace(self, confidence=confidence)


class Insets:
    """The inset of each frame. With `filtered` false, it is a plain one at the newest valid sample."""

    def __init__(self, trace, phase=0.0, filtered=True):
        self.trace = trace
        self.time = np.arange(DELAY + phase, trace.time[-1] + DELAY, PERIOD)
        samples = np.column_stack([trace.time + DELAY, trace.measured, trace.confidence])
        samples = samples[~np.isnan(trace.confidence)]
        if filtered:
            frames = np.column_stack([self.time, np.full((len(self.time), 3), -1)])
            rows = np.vstack([samples, frames])
            answer = subprocess.run(
                [BUILD / "tests/track/simulate", *map(str, trace.screen), str(2 * RADIUS)],
                input=rows[np.argsort(rows[:, 0], kind="stable")].tobytes(), stdout=subprocess.PIPE, check=True,
            )
            discs = np.frombuffer(answer.stdout).reshape(-1, 3)
            self.centre, self.radius = discs[:, :2], discs[:, 2]
        else:
            valid = samples[samples[:, 3] > 0]
            self.centre = valid[np.maximum(np.searchsorted(valid[:, 0], self.time, "right") - 1, 0), 1:3]
            self.radius = np.full(len(self.time), trace.screen[2] * np.tan(np.radians(RADIUS)))

    def covered(self, shown_after=PERIOD):
        """For each sample of a fixation, whether the frame then on the screen was sharp there."""
        frame = np.searchsorted(self.time + shown_after, self.trace.time, "right") - 1
        chosen = (self.trace.label == FIXATION) & (frame >= 0)
        frame = frame[chosen]
        return np.hypot(*(self.trace.truth[chosen] - self.centre[frame]).T) <= self.radius[frame]

    def throws(self):
        """For each blink, how many degrees the inset strayed from where it was and where it went."""
        trace = self.trace
        edges = np.flatnonzero(np.diff(np.r_[False, trace.label == BLINK, False]))
        for first, after in edges.reshape(-1, 2):
            after = min(after, len(trace.time) - 1)
            seen = self.time - DELAY
            during = self.centre[(seen >= trace.time[first]) & (seen < trace.time[after])]
            ends = [trace.truth[max(first - 1, 0)], trace.truth[after]]
            yield np.min([np.hypot(*(during - end).T) for end in ends], axis=0).max(initial=0) / trace.degree

    def trembles(self):
        """For each frame that is 150 ms or more into a fixation, whether the inset moved."""
        trace = self.trace
        disturbed = np.maximum.accumulate(np.where(trace.label == FIXATION, 0, trace.time))
        seen = trace.at(self.time - DELAY)
        steady = trace.time[seen] - disturbed[seen] > 0.15
        return (np.diff(self.centre, axis=0) != 0).any(axis=1)[steady[1:]]

    @property
    def degrees(self):
        """Each frame's radius, as it would be at the screen's centre."""
        return self.radius / self.trace.degree


def synthetic(seed, rate, noise=0.2, seconds=30, blinks=0.15):
    """Fixations, saccades of the usual size and speed, and blinks in which the lid drags the point down."""
    random = np.random.default_rng(seed)
    screen, step = (1920, 1080, 2200), 0.001
    degree = screen[2] * np.pi / 180
    here, parts = np.array([960.0, 400.0]), []

    def add(label, truth, drag=0.0, confidence=1.0):
        parts.append(np.column_stack([truth, *(np.broadcast_to(v, len(truth)) for v in (drag, confidence, label))]))

    while sum(map(len, parts)) * step < seconds:
        add(FIXATION, np.tile(here, (random.integers(180, 500), 1)))
        leap = random.gamma(2, 3) + 0.5
        angle = random.uniform(0, 2 * np.pi)
        there = np.clip(here + leap * degree * np.array([np.cos(angle), np.sin(angle)]), 40, (1880, 1040))
        if random.random() < blinks:
            there = there if random.random() < 0.5 else here
            add(BLINK, np.tile(here, (25, 1)), np.linspace(0, 1, 25) ** 2 * 12 * degree)
            add(BLINK, np.tile(here, (random.integers(80, 250), 1)), confidence=0)
            add(BLINK, np.tile(there, (100, 1)), np.linspace(1, 0, 100) ** 2 * 10 * degree)
        else:
            # The "main sequence": 21 ms, and 2.2 ms for each degree. Then the eye wobbles to rest.
            share = np.linspace(0, 1, int(21 + 2.2 * np.hypot(*(there - here)) / degree))[:, None]
            add(SACCADE, here + (there - here) * (3 - 2 * share) * share**2)
            add(SACCADE, np.tile(there, (20, 1)))
        here = there
    rows = np.vstack(parts)
    measured = rows[:, :2] + random.normal(0, noise * degree, (len(rows), 2))
    measured[:, 1] += rows[:, 2]
    return Trace(screen, np.arange(len(rows)) * step, rows[:, :2], measured, rows[:, 3], rows[:, 4]).thinned(rate)
