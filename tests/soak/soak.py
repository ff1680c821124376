"""Rounds of seeded random actions in one desktop, which is put back to rest and checked after each."""

import collections
import contextlib
import itertools
import random
import signal
from pathlib import Path

from actions import ACTIONS, unlock
from harness import BUILD, GREEN, RED, Box, Fovea, Layer, wait_until
from harness.compositor import end
from usage import holds_a_pipe, usage

MAIN = "HEADLESS-1"
AT_REST = f"""\
[desktop]
hints = no
xwayland = no
[theme]
background = #000
[output:{MAIN}]
mode = 1280x720
"""
# By default AddressSanitizer holds back 256 MiB of freed memory, which would hide growth.
ENVIRONMENT = {
    "ASAN_OPTIONS": "quarantine_size_mb=16:allocator_release_to_os_interval_ms=0:verify_asan_link_order=0",
    "LD_PRELOAD": str(BUILD / "tests/soak/heap-gauge.so"),
    "TSAN_OPTIONS": f"suppressions={Path(__file__).with_name('races.txt')}",
    "MESA_SHADER_CACHE_DISABLE": "true",  # it takes threads and descriptors as it goes
}


@contextlib.contextmanager
def soaked_desktop(gpus):
    settings = {"render.threads": 3, "balance.gpus": gpus}
    with Fovea("1280x720", settings, plain=False, config=AT_REST, env=ENVIRONMENT) as desktop:
        try:
            yield desktop
        finally:
            for client in desktop.clients:
                client.process.send_signal(signal.SIGCONT)  # or a stalled one would never end


class Soak:
    def __init__(self, desktop, seed):
        self.desktop, self.seed = desktop, seed
        self.random = random.Random()
        self.done = collections.Counter()
        self.windows, self.added_outputs = [], []
        self.locker = None
        self.names = itertools.count()
        # These three clients live through it all.
        desktop.pointer.move(0, 0)
        desktop.keyboard.press("a")
        self.witness = desktop.window(RED, (64, 64))
        self.lasting_clients = list(desktop.clients)

    def outputs(self):
        return sorted(self.desktop.stats())

    def heap_mib(self):
        return int.from_bytes((self.desktop.directory / "heap").read_bytes(), "little") / 2**20

    def round(self, number, extra_steps=30):
        """Every action once and some again, shuffled. Returns the desktop's usage at rest."""
        self.random.seed(f"{self.seed} {number}")
        steps = list(ACTIONS) + self.random.choices(list(ACTIONS), ACTIONS.values(), k=extra_steps)
        self.random.shuffle(steps)
        for index, action in enumerate(steps):
            try:
                action(self)
                assert self.desktop.process.poll() is None, "the compositor has ended"
            except Exception as error:
                error.add_note(f"in round {number}, after {' '.join(step.__name__ for step in steps[:index + 1])}")
                raise
            self.done[action.__name__] += 1
        self.rest()
        self.check()
        return usage(self.desktop.process.pid)

    def end_clients(self):
        desktop = self.desktop
        for window in self.windows:
            window.client.sync()  # none of these has earned an error
        for client in set(desktop.clients) - set(self.lasting_clients):
            client.kill()
        for program in desktop.programs:
            program.kill()
            end(program)
        desktop.clients, desktop.programs = list(self.lasting_clients), []
        self.windows = []

    def rest(self):
        desktop = self.desktop
        unlock(self)
        self.end_clients()
        desktop.config_path.write_text(AT_REST)
        desktop.ctl("reload")
        while self.added_outputs:
            desktop.ctl("output", "remove", self.added_outputs.pop())
        desktop.pointer.move(0, 0)
        wait_until(lambda: not holds_a_pipe(desktop.process.pid), "Xwayland to finish starting")

    def check(self):
        """The desktop still serves an old client, and draws a new one exactly."""
        self.witness.client.sync()
        cover = Layer(self.desktop.connect(), RED, layer=Layer.OVERLAY)
        cover.animate([GREEN])
        cover.wait_frames(2)
        cover.stop()
        self.desktop.expect(GREEN, Box(0, 0, 1280, 720))
        self.end_clients()
        self.desktop.expect(GREEN, None)
        for path in self.desktop.directory.glob("tmp*"):
            path.unlink()
