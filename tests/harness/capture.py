"""A screencopy client that keeps its buffers from one capture to the next."""

import itertools

import numpy as np

from .client import NEW
from .surfaces import pool


class Recorder:
    """Captures an output, or a `region` of it, into `buffers` buffers in turn."""

    def __init__(self, client, buffers=1, cursor=False, region=None, output=None):
        self.client, self.cursor, self.region = client, cursor, region
        self.manager = client.bind("zwlr_screencopy_manager_v1", 3)
        self.output = client.output(output) if output else client.bind("wl_output", 4)
        self.turns = itertools.cycle(range(buffers))
        self.targets = {}  # by turn and layout: the buffer, and its pixels as rows × columns × BGRX
        self.frames = 0  # received by discard_frames()

    def offer(self):
        """A new frame, which is about to tell its size."""
        if self.region:
            return self.manager.capture_output_region(NEW, int(self.cursor), self.output, *self.region)
        return self.manager.capture_output(NEW, int(self.cursor), self.output)

    def next_buffer(self, format, width, height, stride):
        key = next(self.turns), format, width, height
        if key not in self.targets:
            shm, path = pool(self.client, bytes(stride * height))
            self.targets[key] = (shm.create_buffer(NEW, 0, width, height, stride, format),
                                 np.memmap(path, shape=(height, width, 4)))
        buffer, self.pixels = self.targets[key]
        return buffer

    def request(self, with_damage=True):
        """Returns once the compositor has the request."""
        self.frame = self.offer()
        target = self.next_buffer(*self.frame.wait("buffer"))
        (self.frame.copy_with_damage if with_damage else self.frame.copy)(target)
        self.client.sync()

    def receive(self):
        """The picture that was requested, as rows × columns × RGB. Sets `damage` to its boxes."""
        self.frame.wait("ready")
        self.damage = self.frame.all("damage")
        self.frame.destroy()
        return np.array(self.pixels[..., 2::-1])

    def capture(self, with_damage=True):
        self.request(with_damage)
        return self.receive()

    def discard_frames(self):
        """From now on asks for the next frame as soon as one is ready."""
        def ready(*_):
            self.frames += 1
            frame.destroy()
            self.discard_frames()

        with self.client.lock:
            frame = self.offer()
            frame.on("buffer", lambda *layout: frame.copy_with_damage(self.next_buffer(*layout)))
            frame.on("ready", ready)
