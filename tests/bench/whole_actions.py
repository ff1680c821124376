"""What a user does in a program, and what it costs each desktop."""

import contextlib
import functools
import itertools
import signal
import time
from typing import NamedTuple

from harness import wait_until
from harness.capture import Recorder
from whole_processes import cpu_seconds, members, wait_until_quiet
from whole_programs import start

ROUNDS, STEPS, WARM_UP_STEPS = 3, 8, 3
STEP_SECONDS, MOVE_SECONDS, PLAY_SECONDS = 0.06, 0.04, 0.8
TEXT = "the quick brown fox jumps over a lazy dog "


class Session:
    """One program on one desktop."""

    def __init__(self, desktop, program):
        self.desktop, self.program = desktop, program
        self.process = start(desktop, program)
        self.fills_screen = False
        self.centre = desktop.size[0] // 2, desktop.size[1] // 2

    @property
    def animates(self):
        return self.program.actions == "play" and not self.program.pause_key

    @functools.cached_property
    def window(self):
        return wait_until(lambda: self.desktop.find_window(self.program.title),
                          f"{self.program.label} on {self.desktop.name}", 120)

    def steps(self, step, seconds=STEP_SECONDS):
        """A turn of steps, each of which is given the time to be drawn. It returns their number."""
        numbers = itertools.count(1)

        def turn(warm_up):
            pids, count = members(self.desktop), WARM_UP_STEPS if warm_up else STEPS
            for _ in range(count):
                step(next(numbers))
                wait_until_quiet(pids, seconds, 1)
            return count

        return turn


def settle(sessions, at_most):
    """Waits for the windows, and for the programs to have finished with them."""
    assert all(session.window for session in sessions)
    pids = set().union(*(members(session.desktop) for session in sessions))
    wait_until_quiet(pids, 0, 0.3 if sessions[0].animates else at_most, spell=0.15, load=0.01 * len(sessions))


def fill_screens(sessions):
    """The pointer moves last, or a slow program would place it by its old window."""
    if sessions[0].fills_screen:
        return
    for session in sessions:
        session.desktop.fill_screen(session.window)
        session.fills_screen = True
    settle(sessions, 10)
    for session in sessions:
        session.desktop.point(*(side + 1 for side in session.centre))
    settle(sessions, 1)


@contextlib.contextmanager
def typing(session):
    yield session.steps(lambda number: session.desktop.key(TEXT[(number - 1) % len(TEXT)]))


@contextlib.contextmanager
def recorded_typing(session):
    recorder = Recorder(session.desktop.server.connect(), buffers=2, cursor=True)
    recorder.discard_frames()
    with typing(session) as turn:
        yield turn
    assert recorder.frames >= ROUNDS * STEPS, f"the recorder got {recorder.frames} frames from {session.desktop.name}"
    recorder.client.close()


@contextlib.contextmanager
def scrolling(session):
    yield session.steps(lambda _: session.desktop.wheel(session.program.wheel))


@contextlib.contextmanager
def grabbing(session, button, dx, dy):
    """From below and to the right of the window's middle, so that a resize takes that corner."""
    x, y = (side + 100 for side in session.centre)
    session.desktop.point(x, y)
    with session.desktop.grabbing(button):
        yield session.steps(lambda number: session.desktop.point(x + dx * number, y + dy * number), MOVE_SECONDS)


@contextlib.contextmanager
def playing(session):
    desktop, key = session.desktop, session.program.pause_key

    def set_playing(on):
        if key:
            desktop.key(key)
        else:
            session.process.send_signal(signal.SIGCONT if on else signal.SIGSTOP)

    def turn(warm_up):
        pids, before = members(desktop), desktop.frames()
        set_playing(True)
        time.sleep(PLAY_SECONDS / 2 if warm_up else PLAY_SECONDS)
        set_playing(False)
        wait_until_quiet(pids, STEP_SECONDS, 1)
        return max(desktop.frames() - before, 1)

    if not key:
        set_playing(False)
    yield turn
    if not key:
        set_playing(True)


class Action(NamedTuple):
    begin: object  # from a session to a context that gives its turn
    fills_screen: bool
    least_change: int  # in pixels, over all the rounds


ACTIONS = {
    "drag": Action(lambda session: grabbing(session, "left", -3, -2), False, 2000),
    # It shrinks, since sway lets no window outgrow the screen.
    "resize": Action(lambda session: grabbing(session, "right", -6, -4), False, 10000),
    "type": Action(typing, True, 300),
    "record": Action(recorded_typing, True, 300),
    "scroll": Action(scrolling, True, 10000),
    "play": Action(playing, True, 10000),
}


def take_turns(sessions, turns):
    """For each session, its median round in milliseconds a step by program name.

    Work that a session puts off until after its turn counts too.
    """
    def clocks():
        return [cpu_seconds(members(session.desktop)) for session in sessions]

    rounds, before = [], clocks()
    for _ in range(ROUNDS):
        counts = [turn(warm_up=False) for turn in turns]
        time.sleep(0.1)
        after = clocks()
        rounds.append([{name: 1000 * (end[name] - start[name]) / count for name in {*start, *end}}
                       for start, end, count in zip(before, after, counts)])
        before = after
    return [sorted(column, key=lambda costs: sum(costs.values()))[ROUNDS // 2] for column in zip(*rounds)]


def measure(sessions, action, keep_screenshot):
    """By desktop, the milliseconds of a step in each program. Fails unless every program has reacted on the screen."""
    desktops = [session.desktop for session in sessions]
    if action.fills_screen:
        fill_screens(sessions)
    with contextlib.ExitStack() as stack:
        turns = []
        for session in sessions:
            turns.append(stack.enter_context(action.begin(session)))
            turns[-1](warm_up=True)
        before = [(desktop.screenshot(), desktop.frames()) for desktop in desktops]
        costs = take_turns(sessions, turns)
        for desktop, (picture, frames) in zip(desktops, before):
            drawn, after = frames and desktop.frames() - frames, desktop.screenshot()
            keep_screenshot(desktop, after)
            changed = int((picture != after).any(axis=2).sum())
            assert changed >= action.least_change, f"only {changed} pixels changed on {desktop.name}"
            assert drawn is None or drawn >= ROUNDS * STEPS // 2, f"{desktop.name} drew only {drawn} frames"
    return {desktop.name: cost for desktop, cost in zip(desktops, costs)}
