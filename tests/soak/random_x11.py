"""An X11 client that sends random requests, of the kinds that a window manager gets to see."""

import contextlib

from harness.x11 import X11Client
from random_client import EXTREMES
from Xlib import X, error
from Xlib.protocol import event, request

STATES = [f"_NET_WM_STATE_{name}" for name in "MODAL FULLSCREEN MAXIMIZED_VERT MAXIMIZED_HORZ HIDDEN".split()]
TYPES = [f"_NET_WM_WINDOW_TYPE_{name}" for name in "NORMAL DIALOG MENU TOOLTIP DOCK SPLASH DND UTILITY".split()]
SELECTIONS = ["CLIPBOARD", "PRIMARY", "XdndSelection", "CLIPBOARD_MANAGER"]
TARGETS = ["TARGETS", "TIMESTAMP", "UTF8_STRING", "TEXT", "text/plain", "INCR", "DELETE"]
# Each property's proper type, and the atoms that it may list.
PROPERTIES = {
    "WM_NAME": ("STRING", None),
    "WM_CLASS": ("STRING", None),
    "WM_WINDOW_ROLE": ("STRING", None),
    "_NET_WM_NAME": ("UTF8_STRING", None),
    "_NET_STARTUP_ID": ("UTF8_STRING", None),
    "WM_TRANSIENT_FOR": ("WINDOW", None),
    "WM_HINTS": ("WM_HINTS", None),
    "WM_NORMAL_HINTS": ("WM_SIZE_HINTS", None),
    "_MOTIF_WM_HINTS": ("_MOTIF_WM_HINTS", None),
    "_NET_WM_STRUT_PARTIAL": ("CARDINAL", None),
    "WM_PROTOCOLS": ("ATOM", ["WM_DELETE_WINDOW", "WM_TAKE_FOCUS", "_NET_WM_PING"]),
    "_NET_WM_STATE": ("ATOM", STATES),
    "_NET_WM_WINDOW_TYPE": ("ATOM", TYPES),
}
MESSAGES = """_NET_WM_STATE _NET_WM_STATE _NET_ACTIVE_WINDOW _NET_WM_MOVERESIZE WM_CHANGE_STATE WM_PROTOCOLS
    _NET_STARTUP_INFO XdndStatus XdndFinished WL_SURFACE_ID WL_SURFACE_SERIAL""".split()
FORGED_EVENTS = [X.CreateNotify, X.DestroyNotify, X.MapRequest, X.MapNotify, X.UnmapNotify, X.ConfigureRequest,
                 X.ConfigureNotify, X.PropertyNotify, X.FocusIn, X.SelectionNotify, X.SelectionRequest]
TO_MANAGER = X.SubstructureRedirectMask | X.SubstructureNotifyMask


class RandomX11Client(X11Client):
    def __init__(self, run):
        super().__init__(run.desktop)
        self.run, self.random = run, run.random
        self.display.set_error_handler(lambda *_: None)  # many requests are meant to be wrong
        self.atom = self.display.get_atom
        self.windows = []

    def close(self):
        with contextlib.suppress(error.ConnectionClosedError):
            self.display.close()

    def step(self):
        """False if the program would have ended: it has lost its connection, or a call has failed."""
        with contextlib.suppress(error.ConnectionClosedError, error.BadWindow):
            self.send_some()
            return True
        return False

    def send_some(self):
        actions = {self.create: 4, self.map: 4, self.configure: 4, self.set_property: 8, self.send_message: 5,
                   self.rearrange: 4, self.own_selection: 1, self.paste: 1, self.forge_event: 1,
                   self.grab: 1}
        for action in self.random.choices(list(actions), actions.values(), k=self.random.randint(1, 6)):
            window = self.some_window() if self.windows else self.create(None)
            self.run.sent["X11", action.__name__] += 1
            self.run.note(self, f"X11 {action.__name__} {window.id:#x}: {action(window)}"[:250])
        self.display.ungrab_server()  # or the other X11 clients of this thread would wait for ever
        self.display.sync()
        while self.display.pending_events():
            if (asked := self.display.next_event()).type == X.SelectionRequest:
                self.answer(asked)

    def some_window(self):
        """Most often a recent one of its own."""
        if self.random.random() < 0.1:
            return self.random.choice([self.root, *self.root.query_tree().children])
        return self.random.choice(self.windows[-6:])

    def number(self, usual=400):
        return self.random.choice(EXTREMES) if self.random.random() < 0.1 else self.random.randrange(usual)

    def geometry(self):
        """Not so large that Xwayland's own drawing takes seconds."""
        return {"x": (self.number() + 2**15) % 2**16 - 2**15, "y": (self.number() + 2**15) % 2**16 - 2**15,
                "width": 1 + self.number() % 9000, "height": self.random.randint(1, 300)}

    def create(self, _):
        window = self.root.create_window(
            **self.geometry(), border_width=self.random.choice([0, 0, 3]), depth=X.CopyFromParent,
            background_pixel=0x336699, override_redirect=self.random.random() < 0.3)
        self.windows.append(window)
        if self.random.random() < 0.6:
            window.map()
        return window

    def map(self, window):
        self.random.choice([window.map, window.map, window.unmap])()

    def configure(self, window):
        changes = self.geometry() | {"stack_mode": self.random.randrange(5)}
        changes = dict(self.random.sample(sorted(changes.items()), self.random.randint(1, 5)))
        window.configure(**changes)
        return changes

    def rearrange(self, window):
        if window not in self.windows:
            return None
        name, change = self.random.choice([
            ("destroy", window.destroy),
            ("reparent", lambda: window.reparent(self.random.choice([self.root, *self.windows]), 0, 0)),
            ("override", lambda: window.change_attributes(override_redirect=self.random.randrange(2))),
            ("focus", lambda: window.set_input_focus(X.RevertToParent, X.CurrentTime)),
            ("draw", window.clear_area),
        ])
        change()
        return name

    def grab(self, window):
        self.random.choice([
            self.display.grab_server,
            lambda: window.grab_keyboard(False, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime),
            lambda: window.grab_pointer(False, 0, X.GrabModeAsync, X.GrabModeAsync, window, X.NONE, X.CurrentTime),
        ])()

    def write(self, window, name, kind, atoms):
        """One time in ten the type is wrong, and one time in ten the format."""
        count = self.random.choice([0, 1, 2, 5, 9, 12, 18, 18, 3000])
        if kind == "WINDOW":
            values = [self.some_window().id][:count]
        elif atoms:
            values = [self.atom(each) for each in self.random.choices(atoms, k=count % 7)]
        else:
            values = [self.number(1024) % 2**32 for _ in range(count)]
        bits = self.random.choice([8, 16, 32]) if self.random.random() < 0.1 else 8 if "STRING" in kind else 32
        kind = self.random.choice(["STRING", "ATOM", "WINDOW"]) if self.random.random() < 0.1 else kind
        values = [value % 2**bits for value in values]
        window.change_property(name, self.atom(kind), bits, bytes(values) if bits == 8 else values)
        return kind, bits, values

    def set_property(self, window):
        name = self.random.choice([*PROPERTIES, "WM_TRANSIENT_FOR", "WM_TRANSIENT_FOR"])
        if self.random.random() < 0.1:
            return name, window.delete_property(self.atom(name))
        return name, self.write(window, self.atom(name), *PROPERTIES[name])

    def send_message(self, window):
        name = self.random.choice(MESSAGES)
        data = [self.number(self.random.choice([4, 12, 60])) % 2**32 for _ in range(5)]
        if name == "_NET_WM_STATE":
            data[1:3] = map(self.atom, self.random.choices(STATES, k=2))
        elif name.startswith("Xdnd"):
            data = [window.id, self.random.randrange(4), *[self.atom("XdndActionCopy")] * 3]
        self.root.send_event(event.ClientMessage(window=window, client_type=self.atom(name), data=(32, data)), TO_MANAGER)
        return name, data

    def forge_event(self, window):
        kind = event.event_class[self.random.choice(FORGED_EVENTS)]
        fields = {field.name: window.id if field.structcode == "L" else self.random.randrange(2)
                  for field in kind._fields.fields if field.name and field.name != "type"}
        self.root.send_event(kind(**fields), TO_MANAGER)
        return kind.__name__

    def own_selection(self, window):
        owner = self.random.choice([window, window, X.NONE])
        request.SetSelectionOwner(display=self.display.display, window=owner, time=X.CurrentTime,
                                  selection=self.atom(self.random.choice(SELECTIONS)))

    def paste(self, window):
        selection, target = self.random.choice(SELECTIONS), self.random.choice(TARGETS)
        window.convert_selection(self.atom(selection), self.atom(target), self.atom("PASTED"), X.CurrentTime)
        return selection, target

    def answer(self, asked):
        listing = asked.target == self.atom("TARGETS")
        kind = "ATOM" if listing else self.random.choice(["UTF8_STRING", "INCR"])
        written = self.write(asked.requestor, asked.property, kind, TARGETS if listing else None)
        self.run.note(self, f"X11 answer {written}"[:250])
        asked.requestor.send_event(event.SelectionNotify(
            time=asked.time, requestor=asked.requestor, selection=asked.selection, target=asked.target,
            property=self.random.choice([asked.property] * 4 + [X.NONE])))
