"""A Wayland client, scripted from Python through tests/clients/puppet.c.

Any request of any protocol is a method of its proxy; pass NEW for a new_id:

    surface = client.bind("wl_compositor", 4).create_surface(NEW)

Every event is recorded on its proxy. Handlers run on a thread of their own.
"""

import collections
import contextlib
import itertools
import subprocess
import threading

from .waiting import wait_until

NEW = object()


class ProtocolError(Exception):
    """The compositor has ended the connection. The arguments are an interface and a code."""


class Proxy:
    def __init__(self, client, handle):
        self.client, self.handle = client, handle
        self.log = []  # (event, *arguments), oldest first
        self.handlers = {}
        client.proxies[handle] = self

    def __getattr__(self, request):
        if request.startswith("_"):
            raise AttributeError(request)
        return lambda *arguments: self.client.send(self, request, arguments)

    def on(self, event, handler):
        """Also replays the events of that name that have already come."""
        with self.client.lock:
            self.handlers[event] = handler
            for arguments in self.all(event):
                handler(*arguments)
        return self

    def all(self, event):
        return [entry[1:] for entry in list(self.log) if entry[0] == event]

    def last(self, event):
        return next((entry[1:] for entry in reversed(list(self.log)) if entry[0] == event), None)

    def wait(self, event, count=1):
        """Waits for the count-th such event, and returns its arguments."""
        self.client.wait(lambda: len(self.all(event)) >= count, f"event {event} #{count}")
        return self.all(event)[count - 1]

    def forget(self):
        with self.client.lock:
            self.client.write(f"{self.handle} forget")
            del self.client.proxies[self.handle]

    def destroy(self):
        with self.client.lock:
            self.client.send(self, "destroy", ())
            self.forget()


class Client:
    def __init__(self, program, environment, directory, pass_fds=()):
        self.directory = directory
        self.process = subprocess.Popen(
            [program], env=environment, pass_fds=pass_fds, bufsize=0,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE,
        )
        self.lock = threading.RLock()  # held around handlers; take it to send several requests as one
        self.proxies, self.bound = {}, {}
        self.handles = itertools.count(2)
        self.error = None
        self.display = Proxy(self, 1)
        self.reader = threading.Thread(target=self.read, daemon=True)
        self.reader.start()
        self.registry = self.display.get_registry(NEW)
        self.sync()

    def write(self, line):
        with contextlib.suppress(BrokenPipeError, ValueError):  # sync() reports a lost connection
            self.process.stdin.write(line.encode() + b"\n")

    def send(self, proxy, request, arguments):
        with self.lock:
            created = Proxy(self, next(self.handles)) if any(a is NEW for a in arguments) else None
            words = (encode(created if argument is NEW else argument) for argument in arguments)
            self.write(" ".join([str(proxy.handle), request, *words]))
            return created

    def decode(self, word):
        kind, text = word.split(":")
        if text == "-":
            return None
        if kind in "sa":
            data = bytes.fromhex(text[1:])
            return data.decode(errors="surrogateescape") if kind == "s" else data
        if kind in "on":
            return Proxy(self, int(text)) if kind == "n" else self.proxies.get(int(text))
        return int(text) / 256 if kind == "f" else int(text)

    def read(self):
        for line in open(self.process.stdout.fileno(), closefd=False):
            handle, event, *words = line.split()
            with self.lock:
                arguments = [self.decode(word) for word in words]
                if handle == "0":
                    self.error = ProtocolError(*arguments)
                elif proxy := self.proxies.get(int(handle)):
                    if event in proxy.handlers:
                        proxy.handlers[event](*arguments)
                    proxy.log.append((event, *arguments))
        self.error = self.error or ProtocolError("the puppet has ended")

    def wait(self, condition, what=None):
        wait_until(lambda: condition() or self.error, what)
        if not condition():
            raise self.error

    def sync(self):
        """Returns once the compositor has handled all that was sent, and its answers are in."""
        for _ in range(2):  # some answers wait until the compositor's loop is idle
            done = threading.Event()
            callback = self.display.sync(NEW).on("done", lambda _: done.set())
            done.wait(0.05)
            callback.wait("done")
            callback.forget()

    def globals(self):
        """By interface, the names of the globals that are on offer."""
        removed = {name for name, in self.registry.all("global_remove")}
        offered = collections.defaultdict(list)
        for name, interface, _ in self.registry.all("global"):
            if name not in removed:
                offered[interface].append(name)
        return dict(offered)

    def bind(self, interface, version=1, index=0):
        """Binds each global once, at this version or the highest that is offered."""
        name = self.globals()[interface][index]
        version = min(version, *(v for n, _, v in self.registry.all("global") if n == name))
        with self.lock:
            if name not in self.bound:
                self.bound[name] = self.registry.bind(name, interface, version, NEW)
            return self.bound[name]

    def output(self, name):
        self.sync()
        count = len(self.globals()["wl_output"])
        outputs = [self.bind("wl_output", 4, index) for index in range(count)]
        return next(output for output in outputs if output.wait("name") == (name,))

    @property
    def seat(self):
        return self.bind("wl_seat", 7)

    def read_descriptor(self, descriptor, size):
        """The start of a file that an event brought."""
        path = self.directory / f"copy-{next(self.handles)}"
        path.touch()
        self.write(f"{descriptor} save-fd {encode(path)}")
        self.sync()
        return path.read_bytes()[:size]

    def kill(self):
        self.process.kill()
        self.close()

    def close(self):
        with self.lock:  # a handler may be writing
            self.process.stdin.close()
        self.process.wait()
        self.reader.join()
        self.process.stdout.close()


def encode(value):
    if value is None:
        return "-"
    if isinstance(value, Proxy):
        return str(value.handle)
    if isinstance(value, (int, float)):
        return str(value + 0)
    return "x" + (value if isinstance(value, bytes) else str(value).encode()).hex()
