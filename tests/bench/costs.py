"""What work costs a running compositor, in CPU time on all its threads."""

import numpy as np
from harness.idle import wait_until_idle
from harness.surfaces import buffer
from misbehaving import wait_until_drawn
from usage import cpu_seconds


def noise(width, height):
    return np.resize(np.random.default_rng(0).integers(0, 256, 65521, np.uint8), (height, width, 3))


def cpu_ms(desktop, work, count=1):
    """For each of the `count` things that `work` does."""
    wait_until_idle(desktop, 0.05)
    before = cpu_seconds(desktop.process.pid)
    work()
    wait_until_idle(desktop, 0.05)
    return (cpu_seconds(desktop.process.pid) - before) * 1000 / count


def repeat_ms(desktop, step, count=10):
    return cpu_ms(desktop, lambda: [step(number) for number in range(count)], count)


def frame_ms(desktop, surfaces, frames=30):
    """For one new buffer in each of the surfaces."""
    buffers = [buffer(surface.client, noise, *surface.size) for surface in surfaces]

    def play(_):
        for surface, attached in zip(surfaces, buffers):
            surface.show(attached)
        wait_until_drawn(surfaces[-1])

    repeat_ms(desktop, play, 3)
    return repeat_ms(desktop, play, frames)
