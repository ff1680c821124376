"""A partial redraw equals a full one, whatever is scaled, turned or cropped."""

import os
import random
import signal

import numpy as np
import pytest
from harness import GREEN, NEW, Layer, Surface, wait_until
from harness.capture import Recorder
from harness.pixels import bounds

SIZE = 250, 190
TRANSFORMS = "normal 90 180 270 flipped flipped-90 flipped-180 flipped-270".split()
SCALES = 1.333, 1.25, 1, 1.5, 1.75, 2, 0.8, 3, 1.1, 2.4
STEPS = 12


class Screen:
    """HEADLESS-1, with foveation off, so that a capture asks for a frame but repaints nothing."""

    def __init__(self, desktop, scale, transform, position=(0, 0)):
        desktop.run("wlr-randr", "--output", "HEADLESS-1", "--custom-mode", "{}x{}".format(*SIZE),
                    "--scale", scale, "--transform", transform, "--pos", "{},{}".format(*position))
        self.client = desktop.connect()
        self.recorder = Recorder(self.client)
        self.size = [int(side / scale) for side in (SIZE[::-1] if transform.endswith(("90", "270")) else SIZE)]
        # Over everything and beyond the edges. Showing or hiding it damages the whole output.
        self.anchor = Layer(self.client, (0, 0, 0, 0), (1, 1), Layer.OVERLAY, "top left", exclusive=-1)
        self.cover = Child(self.anchor, (0, 0, 0, 0), (2 * max(SIZE), 2 * max(SIZE)))
        self.cover.move(-9, -9)

    def capture(self):
        self.client.sync()
        return self.recorder.capture(with_damage=False)

    def expect_no_stale_pixels(self, what):
        """The full redraw goes over another picture, so that pixels which it leaves out show too."""
        partial = self.capture()
        self.cover.draw((*GREEN, 255))
        for _ in range(3):  # for each buffer of the swapchain
            self.capture()
        self.cover.hide()
        assert bounds((partial != self.capture()).any(axis=2)) is None, what


class Child(Surface):
    def __init__(self, parent, paint, size):
        super().__init__(parent.client, paint, size)
        self.parent = parent
        self.role = self.client.bind("wl_subcompositor").get_subsurface(NEW, self.surface, parent.surface)
        self.role.set_desync()

    def move(self, x, y):
        self.role.set_position(x, y)
        self.parent.surface.commit()

    def hide(self):
        self.surface.attach(None, 0, 0)
        self.surface.commit()


class Picture(Child):
    """Noise that is opaque, or has a translucent border as a shadow is. Each change is reported exactly."""

    def __init__(self, parent, rng, room):
        self.rng, self.room, self.noise = rng, room, np.random.default_rng(rng.getrandbits(32))
        self.kind = rng.choice(["opaque", "shadow", "shadow", "viewport", "crop"])
        scale = rng.choice([1, 1, 2]) if self.kind != "crop" else 1
        width, height = (rng.randint(12, side * 2 // 3) for side in room)
        transform = rng.choice([0, 0, *range(8)])
        shape = (width * scale, height * scale) if transform % 2 else (height * scale, width * scale)
        self.alpha = np.full(shape, 255)
        if self.kind == "shadow":
            self.alpha[:] = 90
            self.alpha[3 * scale:-3 * scale, 3 * scale:-3 * scale] = 255
        super().__init__(parent, self.make_noise(), None)
        self.surface.set_buffer_scale(scale)
        self.surface.set_buffer_transform(transform)
        self.inner = 3, 3, width - 6, height - 6
        self.declare_opaque()
        if self.kind in ("viewport", "crop"):
            viewport = self.client.bind("wp_viewporter").get_viewport(NEW, self.surface)
            viewport.set_destination(*(rng.randint(8, side) for side in room))
        if self.kind == "crop":
            step = rng.choice([1, 0.25])
            x, y = (rng.randint(1, 3) * step for _ in range(2))
            viewport.set_source(*(float(value) for value in (x, y, width - 4 - step, height - 4 - step)))
        self.draw()
        self.wander()

    def make_noise(self):
        color = self.noise.integers(0, 256, (*self.alpha.shape, 3)) * self.alpha[..., None] // 255
        return (np.dstack([color, self.alpha]) if self.kind == "shadow" else color).astype(np.uint8)

    def declare_opaque(self):
        if self.kind == "shadow":
            region = self.client.bind("wl_compositor").create_region(NEW)
            region.add(*self.inner)
            self.surface.set_opaque_region(self.rng.choice([region, region, None]))
            self.surface.commit()

    def wander(self):
        self.move(*(self.rng.randint(-10, side - 5) for side in self.room))

    def change(self):
        def span(length):
            start = self.rng.choice([0, 2, length - 4, length - 1, *self.rng.sample(range(length), 4)])
            return start, min(self.rng.choice([1, 1, 3, length]), length - start)

        (y, height), (x, width) = map(span, self.alpha.shape)
        self.paint[y:y + height, x:x + width] = self.make_noise()[y:y + height, x:x + width]
        self.draw(damage=(x, y, width, height))


@pytest.fixture(params=["fovea", "sway"])
def desktop(request, start, foreign):
    if request.param == "fovea":
        return start(settings={"foveation.mode": "off", "theme.background": "#00f"})
    return foreign("sway", "--set=foveation.mode=off")


@pytest.mark.parametrize("seed", range(len(SCALES)))
def test_random_changes_leave_no_stale_pixels(desktop, seed):
    rng = random.Random(seed)
    screen = Screen(desktop, SCALES[seed % len(SCALES)], rng.choice(TRANSFORMS), rng.choice([(0, 0), (333, 77)]))
    ground = Layer(screen.client, rng.choice([(200, 100, 0), (0, 0, 0, 0)]), exclusive=-1)
    pictures = [Picture(ground, rng, screen.size) for _ in range(6)]
    for step in range(STEPS):
        for _ in range(3):
            picture = rng.choice(pictures)
            rng.choice([picture.wander, picture.declare_opaque, *[picture.change] * 6])()
            screen.capture()
        screen.expect_no_stale_pixels(f"step {step}")


def test_neither_a_capture_nor_a_small_change_repaints_everything(desktop):
    screen = Screen(desktop, 1.25, "normal")
    ground = Layer(screen.client, (200, 100, 0), exclusive=-1)
    screen.expect_no_stale_pixels("at first")
    screen.expect_no_stale_pixels("once the swapchain is warm")
    ground.draw((0, 100, 200), damage=(5, 5, 1, 1))
    assert (screen.capture() == (200, 100, 0)).all(axis=2).mean() > 0.9


@pytest.mark.parametrize("options", [[], ["--use-viewport", "--transform=90", "--scale=2"]])
def test_weston_simple_damage(desktop, options):
    screen = Screen(desktop, 1.25, "normal")
    empty = screen.capture()
    program = desktop.spawn("weston-simple-damage", "--width=151", "--height=103", "--use-damage-buffer", *options)
    wait_until(lambda: (screen.capture() != empty).any(), "its window")
    for turn in range(5):
        for _ in range(12):
            screen.capture()
        program.send_signal(signal.SIGSTOP)
        os.waitpid(program.pid, os.WUNTRACED)
        screen.expect_no_stale_pixels(f"stop {turn}")
        program.send_signal(signal.SIGCONT)
