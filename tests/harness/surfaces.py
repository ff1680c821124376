"""Surfaces that draw themselves whenever they are configured.

What they show, `paint`, is a colour, an array of rows × columns, or a function
from width and height to either. Colours are RGB, or RGBA with alpha premultiplied.
"""

import array
import itertools
import tempfile

import numpy as np

from .client import NEW
from .pixels import RED

ARGB8888, XRGB8888 = 0, 1


def pool(client, data):
    """A wl_shm_pool that holds `data`, and the path of its file."""
    with tempfile.NamedTemporaryFile(dir=client.directory, delete=False) as file:
        file.write(data)
    return client.bind("wl_shm").create_pool(NEW, file.name, len(data)), file.name


def buffer(client, paint, width, height):
    pixels = np.asarray(paint(width, height) if callable(paint) else paint, np.uint8)
    if pixels.ndim == 1:
        pixels = np.broadcast_to(pixels, (height, width, len(pixels)))
    height, width, channels = pixels.shape
    bgra = np.full((height, width, 4), 255, np.uint8)
    bgra[..., [2, 1, 0, 3][:channels]] = pixels
    shm, _ = pool(client, bgra.tobytes())
    created = shm.create_buffer(
        NEW, 0, width, height, width * 4, ARGB8888 if channels == 4 else XRGB8888
    )
    shm.destroy()
    return created


class Surface:
    def __init__(self, client, paint=RED, size=(200, 150)):
        self.client, self.paint = client, paint
        self.size = paint.shape[1::-1] if isinstance(paint, np.ndarray) else size
        self.surface = client.bind("wl_compositor", 6).create_surface(NEW)
        self.drawn = False
        self.frames = 0  # frame callbacks received while animating
        self.animation = None

    def show(self, attached, damage=None):
        with self.client.lock:
            self.surface.attach(attached, 0, 0)
            self.surface.damage_buffer(*(damage or (0, 0, 2**31 - 1, 2**31 - 1)))
            self.surface.commit()
            self.drawn = True

    def draw(self, paint=None, damage=None):
        """Commits a new buffer. `damage` is x, y, width, height; all of it by default."""
        with self.client.lock:
            self.paint = self.paint if paint is None else paint
            attached = buffer(self.client, self.paint, *self.size)
            attached.on("release", attached.destroy)
            self.show(attached, damage)

    def animate(self, paints):
        """Shows the paints in turn, one for each frame callback, until stop()."""
        with self.client.lock:
            self.animation = itertools.cycle([buffer(self.client, p, *self.size) for p in paints])
            self.next_frame()

    def next_frame(self):
        def done(_):
            callback.forget()
            self.frames += 1
            if self.animation:
                self.next_frame()

        callback = self.surface.frame(NEW)
        callback.on("done", done)
        self.show(next(self.animation))

    def stop(self):
        with self.client.lock:
            self.animation = None

    def wait_frames(self, count):
        goal = self.frames + count
        self.client.wait(lambda: self.frames >= goal, f"{count} frame callbacks")

    def map(self):
        """Makes the first commit, and waits until the compositor has the first buffer."""
        self.surface.commit()
        self.client.wait(lambda: self.drawn, "the first configure")
        self.client.sync()
        return self


class XdgSurface(Surface):
    def __init__(self, client, paint, size):
        super().__init__(client, paint, size)
        self.shell = client.bind("xdg_wm_base", 6)
        self.shell.handlers["ping"] = self.shell.pong
        self.xdg = self.shell.get_xdg_surface(NEW, self.surface).on("configure", self.configured)
        self.drawn_size = None

    def configured(self, serial):
        self.xdg.ack_configure(serial)
        if self.drawn_size == self.size:
            self.surface.commit()
        else:
            self.drawn_size = self.size
            self.draw()


class Window(XdgSurface):
    """An xdg toplevel. With `mapped=False`, set it up further and then call map()."""

    STATES = {1: "maximized", 2: "fullscreen", 3: "resizing", 4: "activated", 5: "tiled",
              6: "tiled", 7: "tiled", 8: "tiled", 9: "suspended"}

    def __init__(self, client, paint=RED, size=(200, 150), title="test", decorated=False,
                 parent=None, fullscreen=False, mapped=True):
        super().__init__(client, paint, size)
        self.states, self.decoration = set(), None
        self.toplevel = self.xdg.get_toplevel(NEW).on("configure", self.resized)
        self.toplevel.set_title(title)
        self.toplevel.set_app_id("puppet")
        if decorated:
            manager = client.bind("zxdg_decoration_manager_v1")
            self.decoration = manager.get_toplevel_decoration(NEW, self.toplevel)
        if parent:
            self.toplevel.set_parent(parent.toplevel)
        if fullscreen:
            self.toplevel.set_fullscreen(None)
        if mapped:
            self.map()

    def resized(self, width, height, states):
        self.states = {self.STATES[state] for state in array.array("I", states)}
        if not isinstance(self.paint, np.ndarray):
            self.size = width or self.size[0], height or self.size[1]

    def wait_state(self, state, present=True):
        self.client.wait(lambda: (state in self.states) == present, f"{state} to be {present}")

    def close(self):
        with self.client.lock:
            for proxy in filter(None, (self.decoration, self.toplevel, self.xdg, self.surface)):
                proxy.destroy()
        self.client.sync()


class Popup(XdgSurface):
    """Opens down and to the right of a point of its parent, sliding to stay on the screen."""

    def __init__(self, parent, paint, size, at, grab_serial=None, mapped=True):
        super().__init__(parent.client, paint, size)
        self.positioner = positioner = self.shell.create_positioner(NEW)
        positioner.set_size(*size)
        positioner.set_anchor_rect(*at, 1, 1)
        top_left, bottom_right, slide = 5, 8, 3
        positioner.set_anchor(top_left)
        positioner.set_gravity(bottom_right)
        positioner.set_constraint_adjustment(slide)
        self.popup = self.xdg.get_popup(NEW, getattr(parent, "xdg", None), positioner)
        if grab_serial is not None:
            self.popup.grab(self.client.seat, grab_serial)
        if isinstance(parent, Layer):
            parent.layer.get_popup(self.popup)  # after the grab, as in Qt
        if mapped:
            self.map()


class Layer(Surface):
    """A layer-shell surface. A side of 0 stretches between its anchors."""

    BACKGROUND, BOTTOM, TOP, OVERLAY = range(4)
    ANCHORS = {"top": 1, "bottom": 2, "left": 4, "right": 8}

    def __init__(self, client, paint=RED, size=(0, 0), layer=TOP, anchors="top bottom left right",
                 exclusive=0, keyboard=0, output=None, margin=(0, 0, 0, 0)):
        super().__init__(client, paint, size)
        shell = client.bind("zwlr_layer_shell_v1", 4)
        self.layer = shell.get_layer_surface(NEW, self.surface, output, layer, "puppet")
        self.layer.on("configure", self.configured)
        self.layer.set_size(*self.size)
        self.layer.set_anchor(sum(self.ANCHORS[name] for name in anchors.split()))
        self.layer.set_exclusive_zone(exclusive)
        self.layer.set_keyboard_interactivity(keyboard)
        self.layer.set_margin(*margin)
        self.map()

    def configured(self, serial, width, height):
        self.layer.ack_configure(serial)
        if not self.drawn or self.size != (width, height):
            self.size = width, height
            self.draw()

    def close(self):
        self.layer.destroy()
        self.client.sync()
