"""Clients that misbehave. Each takes a desktop and a client of it."""

import contextlib
import os
import resource
import socket
import struct
import tempfile

from harness import BLUE, NEW, Fovea, Layer, Popup, Surface, Window, wait_until
from harness.surfaces import XRGB8888, buffer
from harness.waiting import TIMEOUT
from usage import is_sanitized

MEMORY_CAP_MIB = 512
INT_MAX = 2**31 - 1
SYNC = struct.pack("=IHHI", 1, 0, 12, 2)  # wl_display.sync, with the first free id
SYNC_ANSWER_BYTES = 24
TOLERATED, REFUSED = [], {}  # the latter with the limit that the error names


@contextlib.contextmanager
def capped_desktop(size="1920x1080"):
    with Fovea(size, {"render.threads": 2, "balance.gpus": "off"}) as desktop:
        pid = desktop.process.pid
        if not is_sanitized(pid):  # its shadow is terabytes
            resource.prlimit(pid, resource.RLIMIT_DATA, (MEMORY_CAP_MIB << 20,) * 2)
        yield desktop


def tolerated(misbehave):
    TOLERATED.append(misbehave)
    return misbehave


def refused(limit):
    def register(misbehave):
        REFUSED[misbehave] = limit
        return misbehave

    return register


def connect_raw(desktop):
    connection = socket.socket(socket.AF_UNIX)
    connection.connect(str(desktop.directory / desktop.env["WAYLAND_DISPLAY"]))
    return connection


def paced(client, count, batch=512):
    """Counts, and waits now and then, so that neither side's socket fills up."""
    for number in range(count):
        yield number
        if number % batch == batch - 1:
            client.sync()


def empty_file(client, size):
    with tempfile.NamedTemporaryFile(dir=client.directory, delete=False) as file:
        file.truncate(size)
    return file.name


def sparse_buffer(client, width, height):
    path = empty_file(client, width * height * 4)
    shm = client.bind("wl_shm").create_pool(NEW, path, width * height * 4)
    return shm.create_buffer(NEW, 0, width, height, width * 4, XRGB8888), path


def add_subsurface(parent, attached, at=(0, 0)):
    client = parent.client
    child = Surface(client)
    child.role = client.bind("wl_subcompositor").get_subsurface(NEW, child.surface, parent.surface)
    child.role.set_position(*at)
    child.show(attached)
    return child


def stretch(surface, width, height):
    surface.client.bind("wp_viewporter").get_viewport(NEW, surface.surface).set_destination(width, height)
    surface.surface.commit()


def wait_until_drawn(surface):
    done = surface.surface.frame(NEW)
    surface.surface.commit()
    done.wait("done")


def dots(count, columns=128):
    """Corners of pixels that do not touch, so that each stays a rectangle of its own."""
    return ((2 * (number % columns), 2 * (number // columns)) for number in range(count))


def dotted_region(client, count):
    region = client.bind("wl_compositor").create_region(NEW)
    for _, corner in zip(paced(client, count), dots(count)):
        region.add(*corner, 1, 1)
    return region


@tolerated
def buffer_of_one_pixel(desktop, client):
    window = Window(client, BLUE, (1, 1), decorated=True)
    wait_until_drawn(window)
    stretch(window, 32768, 32768)
    wait_until_drawn(window)


@tolerated
def buffer_of_16384_squared(desktop, client):
    window = Window(client, decorated=True)
    window.show(sparse_buffer(client, 16384, 16384)[0])
    wait_until_drawn(window)
    stretch(window, 1000, 1000)
    wait_until_drawn(window)


@tolerated
def shrunken_pool(desktop, client):
    window = Window(client)
    shown, path = sparse_buffer(client, 4096, 4096)
    window.show(shown)
    wait_until_drawn(window)
    os.truncate(path, 0)
    window.show(shown)
    wait_until_drawn(window)


@tolerated
def never_reading(desktop, client):
    """Asks for 24 MB of answers. libwayland hangs up once they fill the backlog."""
    with connect_raw(desktop) as connection:
        connection.settimeout(TIMEOUT)
        with contextlib.suppress(ConnectionError):
            connection.sendall(SYNC * 10**6)
            raise AssertionError("it is still connected")


@tolerated
def a_thousand_subsurfaces(desktop, client):
    window, dot = Window(client, size=(400, 300)), buffer(client, BLUE, 1, 1)
    children = []
    for corner in dots(1000):
        children.append(add_subsurface(window, dot, corner))
        if len(children) % 50 == 0:
            wait_until_drawn(window)
    return window, children


@tolerated
def a_thousand_subsurfaces_moved_in_each_commit(desktop, client):
    window, children = a_thousand_subsurfaces(desktop, client)
    for step in range(5):
        for shift in range(3):
            for child, (x, y) in zip(children, dots(1000)):
                child.role.set_position(x + shift, y + step)
                child.surface.set_buffer_transform((step + shift) % 8)
                child.surface.commit()
            client.sync()
        window.surface.commit()


@tolerated
def flood_of_commits(desktop, client):
    window, children = a_thousand_subsurfaces(desktop, client)
    moves = "\n".join(f"{child.role.handle} set_position {x} {y}\n{window.surface.handle} commit"
                      for y in (30, 31) * 4 for x, child in enumerate(children))
    for _ in range(2):
        client.write(moves)


@tolerated
def subsurfaces_a_thousand_deep(desktop, client):
    chain, dot = [Window(client)], buffer(client, BLUE, 1, 1)
    for _ in paced(client, 1000, batch=50):
        chain.append(add_subsurface(chain[-1], dot))
        chain[-1].role.set_desync()
        chain[-2].surface.commit()
    wait_until_drawn(chain[0])


@tolerated
def subsurfaces_far_away(desktop, client):
    window, dot = Window(client, decorated=True), buffer(client, BLUE, 9, 9)
    for far in INT_MAX, -INT_MAX - 1:
        add_subsurface(add_subsurface(window, dot, (far, far)), dot, (far, far))
        window.surface.commit()
        client.sync()
        desktop.pointer.move(960, 540)


@tolerated
def numbers_at_their_extremes(desktop, client):
    for far in INT_MAX, -INT_MAX - 1:
        window = Window(client, decorated=True)
        Popup(window, BLUE, (9, 9), (far, far))
        window.toplevel.set_min_size(INT_MAX, INT_MAX)
        window.xdg.set_window_geometry(far, far, INT_MAX, INT_MAX)
        window.surface.offset(far, far)
        window.surface.damage(far, far, INT_MAX, INT_MAX)
        window.surface.commit()
        Layer(client, BLUE, (9, 9), anchors="top", exclusive=far, margin=(far,) * 4)
        desktop.pointer.move(960, 540)
        desktop.ctl("output", "remove", desktop.ctl("output", "add", "64x64"))


@tolerated
def damage_in_50000_rectangles(desktop, client):
    window = Window(client, size=(1000, 1000))
    for number, corner in zip(paced(client, 50000), dots(50000, 500)):
        window.surface.damage_buffer(*corner, 1, 1)
        if number > 45000:
            window.surface.commit()
    wait_until_drawn(window)


@tolerated
def opaque_in_4000_rectangles(desktop, client):
    window = Window(client, (0, 0, 9, 9), (300, 300))
    window.surface.set_opaque_region(dotted_region(client, 4000))
    wait_until_drawn(window)


@tolerated
def callbacks_while_hidden(desktop, client):
    hidden = Surface(client)
    callbacks = []
    for _ in paced(client, 1100):
        callbacks.append(hidden.surface.frame(NEW))
        hidden.surface.commit()
    callbacks[0].wait("done")


@refused("32768 pixels a side")
def oversized_buffer(desktop, client):
    Window(client).show(sparse_buffer(client, 32769, 1)[0])


@refused("32768 pixels a side")
def oversized_viewport(desktop, client):
    stretch(Window(client), INT_MAX, INT_MAX)


@refused("2147483648 pixels in surfaces")
def many_huge_buffers(desktop, client):
    window, huge = Window(client), sparse_buffer(client, 16384, 16384)[0]
    for _ in range(8):
        add_subsurface(window, huge)


@refused("2097152 pixels of window width")
def many_wide_windows(desktop, client):
    for _ in range(65):
        stretch(Window(client, size=(1, 1), decorated=True), 32767, 1)


@refused("4096 surfaces")
def many_surfaces(desktop, client):
    for _ in paced(client, 4097):
        client.bind("wl_compositor").create_surface(NEW)


@refused("1024 subsurfaces")
def many_subsurfaces(desktop, client):
    window, dot = Window(client), buffer(client, BLUE, 1, 1)
    for _ in paced(client, 1025):
        add_subsurface(window, dot)


@refused("65536 objects")
def many_objects(desktop, client):
    compositor = client.bind("wl_compositor")
    for _ in paced(client, 65536):
        compositor.create_region(NEW)


@refused("pools and buffers")
def many_pools(desktop, client):
    shm, path = client.bind("wl_shm"), empty_file(client, 4096)
    for _ in paced(client, 8193, batch=64):
        shm.create_pool(NEW, path, 4096)


@refused("pools and buffers")
def many_commits_that_wait_for_a_parent(desktop, client):
    child = add_subsurface(Window(client), buffer(client, BLUE, 1, 1))
    for _ in paced(client, 8000):
        child.surface.commit()
    # One at a time near the limit, or it may still be writing when its socket closes, and miss the error.
    for _ in paced(client, 192, batch=1):
        child.surface.commit()


@refused("4096 rectangles in one region")
def fragmented_region(desktop, client):
    dotted_region(client, 4097).destroy()


@refused("65536 rectangles in regions")
def many_fragmented_input_regions(desktop, client):
    region = dotted_region(client, 4096)
    for _ in range(16):
        surface = Surface(client).surface
        surface.set_input_region(region)
        surface.commit()


@refused("4096 MIME types on offer")
def many_mime_types(desktop, client):
    source = client.bind("wl_data_device_manager").create_data_source(NEW)
    for number in paced(client, 4097):
        source.offer(f"text/x-{number}")


@refused("1000 ms of holding up the desktop")
def flood_of_commits_among_long_requests(desktop, client):
    """A long request needs a larger input buffer, and so lets longer runs of requests in."""
    window, _ = a_thousand_subsurfaces(desktop, client)
    commits = "\n".join([f"{window.surface.handle} commit"] * 16000)
    wait_until(lambda: window.toplevel.set_title("x" * 5000) or client.write(commits) or client.error)
