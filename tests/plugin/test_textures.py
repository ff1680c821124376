"""Which clients have their buffers back at once, and what a client's memory can do to frames."""

import fcntl
import os
from pathlib import Path

import numpy as np
import pytest
from harness import BLACK, GREEN, NEW, RED, wait_until
from pictures import expect_picture

WIDTH, HEIGHT = 1280, 720


class Buffer:
    """One buffer in a memory file of its own."""

    def __init__(self, client, sealed, size=(WIDTH, HEIGHT)):
        self.file = os.fdopen(os.memfd_create("buffer", os.MFD_ALLOW_SEALING), "r+b", buffering=0)
        length = size[0] * size[1] * 4
        self.file.truncate(length)
        if sealed:
            fcntl.fcntl(self.file, fcntl.F_ADD_SEALS, fcntl.F_SEAL_SHRINK)
        pool = client.bind("wl_shm").create_pool(NEW, f"/proc/{os.getpid()}/fd/{self.file.fileno()}", length)
        self.proxy = pool.create_buffer(NEW, 0, *size, size[0] * 4, 1)
        self.proxy.on("release", lambda: setattr(self, "held", False))
        self.held = False
        pool.destroy()
        client.sync()

    def fill(self, picture):
        os.pwrite(self.file.fileno(), np.dstack([picture[..., ::-1], np.full_like(picture[..., 0], 255)]).tobytes(), 0)

    def commit(self, window, picture, damage=None):
        self.fill(picture)
        self.held = True
        window.show(self.proxy, damage)
        expect_frame(window)

    def destroy(self):
        self.proxy.destroy()
        self.file.close()


def expect_frame(window):
    """After two callbacks, no frame from before the last commit is still being drawn."""
    for _ in range(2):
        callback = window.surface.frame(NEW)
        window.surface.commit()
        callback.wait("done")


@pytest.mark.parametrize("sealed", [True, False])
def test_a_client_that_replaces_held_buffers_has_them_back_at_once(anywhere, noise, sealed):
    desktop, picture = anywhere(), noise(WIDTH, HEIGHT)
    window = desktop.window(picture, fullscreen=True)
    buffer, made = Buffer(window.client, sealed), 1
    for step in range(10):
        old = buffer
        if old.held:
            buffer, made = Buffer(window.client, sealed), made + 1
        picture[step * 70:step * 70 + 31, 101:333] = noise(232, 31)
        buffer.commit(window, picture, (101, step * 70, 232, 31))
        if old is not buffer:
            old.destroy()
    assert made <= 4 and not buffer.held

    # What it draws next must not show before it is committed, even where the screen is redrawn.
    buffer.fill(np.zeros_like(picture))
    window.surface.damage_buffer(0, 0, WIDTH, HEIGHT)
    expect_frame(window)
    expect_picture(desktop, picture)
    buffer.destroy()


def test_a_client_that_rotates_its_buffers_is_read_in_place(anywhere, noise):
    desktop = anywhere()
    window = desktop.window(GREEN, fullscreen=True)
    buffers = [Buffer(window.client, sealed=True) for _ in range(4)]
    for step in range(9):
        picture = noise(WIDTH, HEIGHT)
        buffers[step % 4].commit(window, picture)
        assert buffers[step % 4].held
    expect_picture(desktop, picture)
    for buffer in buffers:
        buffer.destroy()


def test_copying_stops_for_a_client_that_never_uses_a_buffer_again(start, noise):
    desktop, picture = start(f"{WIDTH}x{HEIGHT}"), noise(WIDTH, HEIGHT)
    window = desktop.window(GREEN, fullscreen=True)
    held, old = [], None
    for _ in range(12):
        buffer = Buffer(window.client, sealed=True)
        buffer.commit(window, picture)
        held.append(buffer.held)
        if old:
            old.destroy()
        old = buffer
    assert not all(held) and all(held[-4:])
    expect_picture(desktop, picture)
    old.destroy()


def test_pools_that_shrink_under_frames_and_captures_hurt_only_their_owner(start, noise):
    """wlroots sets and resets its guard against SIGBUS for every capture, while workers draw another output."""
    desktop = start(f"{WIDTH}x{HEIGHT},200x200", {"render.threads": 4, "foveation.mode": "off"})
    window = desktop.window(GREEN, fullscreen=True)
    viewport = window.client.bind("wp_viewporter").get_viewport(NEW, window.surface)
    viewport.set_destination(WIDTH, HEIGHT)
    for step in range(20):
        # Enlarged, it is drawn in the background.
        size = (WIDTH, HEIGHT) if step % 2 else (320, 180)
        buffer = Buffer(window.client, sealed=False, size=size)
        buffer.fill(noise(*size))
        window.show(buffer.proxy)
        buffer.file.truncate(0)
        desktop.screenshot("HEADLESS-2")
        buffer.destroy()
    window.draw(RED)
    desktop.wait_for(RED)


def test_a_sealed_file_that_is_shorter_than_its_pool_is_drawn_as_zeros(start):
    desktop = start(f"{WIDTH}x{HEIGHT}", {"render.threads": 4})
    window = desktop.window(GREEN, fullscreen=True)
    desktop.wait_for(GREEN)
    short = Buffer(window.client, sealed=True, size=(WIDTH, 20))
    pool = window.client.bind("wl_shm").create_pool(NEW, f"/proc/{os.getpid()}/fd/{short.file.fileno()}", WIDTH * HEIGHT * 4)
    window.show(pool.create_buffer(NEW, 0, WIDTH, HEIGHT, WIDTH * 4, 1))
    desktop.expect_pixel(640, 700, BLACK)
    short.destroy()


def test_new_buffers_in_old_pools_are_read_in_place_and_no_mapping_outlasts_them(start):
    """As foot scrolls."""
    desktop = start("1280x720")
    window = desktop.window(RED, fullscreen=True)
    size = WIDTH * HEIGHT * 4
    files = [Buffer(window.client, sealed=True) for _ in range(2)]
    pools = [window.client.bind("wl_shm").create_pool(NEW, f"/proc/{os.getpid()}/fd/{buffer.file.fileno()}", size)
             for buffer in files]
    for step in range(12):
        buffer = files[step % 2]
        buffer.proxy.destroy()
        buffer.proxy = pools[step % 2].create_buffer(NEW, 0, WIDTH, HEIGHT, WIDTH * 4, 1)
        buffer.commit(window, np.full((HEIGHT, WIDTH, 3), step, np.uint8))
        window.client.sync()
        assert not buffer.proxy.all("release")
    window.draw(GREEN)
    for item in files + pools:
        item.destroy()
    wait_until(lambda: "memfd:buffer" not in Path(f"/proc/{desktop.process.pid}/maps").read_text())
