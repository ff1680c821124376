"""Wayland's wire format, from the protocols' XML.

Unlike libwayland, it sends whatever it is given. It has no thread and no process, so a client that
is cut off is cheap to replace.
"""

import functools
import itertools
import json
import os
import socket
import struct
from xml.etree import ElementTree

from harness import BUILD
from misbehaving import connect_raw

MAX_DESCRIPTORS = 28  # that libwayland passes at once


class Gone(Exception):
    """The connection has ended, or an object that was needed does not exist."""


@functools.cache
def interfaces():
    """By name, the XML element of each."""
    paths = json.loads((BUILD / "protocols/paths.json").read_text()).values()
    return {each.get("name"): each for path in paths for each in ElementTree.parse(path).iter("interface")}


def pack_array(data):
    return struct.pack("I", len(data)) + data + bytes(-len(data) % 4)


class Object:
    def __init__(self, number, interface, version):
        self.number, self.interface, self.version = number, interface, version
        self.events = {}  # by name, the arguments of the last one
        self.arguments = {}  # of the request that made it

    def __repr__(self):
        return f"{self.interface}#{self.number}"

    def requests(self):
        return {request.get("name"): request for request in interfaces()[self.interface].findall("request")
                if int(request.get("since", 1)) <= self.version}


class Connection:
    """Subclasses get each event in `handle`."""

    def __init__(self, desktop):
        self.socket = connect_raw(desktop)
        self.display = Object(1, "wl_display", 1)
        self.known = {1: self.display}  # also those that are destroyed, since their events may be under way
        self.alive = {}
        self.numbers = itertools.count(2)
        self.output, self.descriptors, self.input = b"", [], b""

    def close(self):
        self.socket.close()
        self.close_descriptors()

    def close_descriptors(self):
        while self.descriptors:
            os.close(self.descriptors.pop())

    def adopt(self, number, interface, version):
        self.known[number] = self.alive[number] = Object(number, interface, version)
        return self.known[number]

    def send(self, target, request, values):
        """`values` has the arguments by name, but for a new_id. Returns the new object, if any."""
        body, created = b"", None
        for argument in request.findall("arg"):
            kind, value = argument.get("type"), values.get(argument.get("name"))
            if kind == "new_id":
                interface, version = argument.get("interface"), target.version
                if not interface:
                    interface, version = values["interface"], values["version"]
                    body += pack_array(interface.encode() + b"\0") + struct.pack("I", version)
                created = self.adopt(next(self.numbers), interface, version)
                created.arguments = values
                body += struct.pack("I", created.number)
            elif kind == "fd":
                self.descriptors.append(value)
            elif kind in ("string", "array") and value is not None:
                body += pack_array(value + b"\0" if kind == "string" else value)
            else:
                body += struct.pack("I", (value.number if isinstance(value, Object) else value or 0) % 2**32)
        opcode = interfaces()[target.interface].findall("request").index(request)
        self.output += struct.pack("IHH", target.number, opcode, 8 + len(body)) + body
        if request.get("type") == "destructor":
            self.alive.pop(target.number, None)
        if len(self.descriptors) > MAX_DESCRIPTORS // 2:
            self.flush()
        return created

    def flush(self):
        try:
            socket.send_fds(self.socket, [self.output], self.descriptors)
        except ConnectionError:
            pass  # the error that ended it is still to be read
        self.output = b""
        self.close_descriptors()

    def sync(self):
        callback = self.send(self.display, self.display.requests()["sync"], {})
        self.flush()
        while not callback.events:
            try:
                data = self.socket.recv(1 << 16)  # descriptors that come with it are dropped
            except ConnectionError:
                data = b""
            if not data:
                self.close()
                raise Gone
            self.input += data
            while len(self.input) >= 8 and len(self.input) >= (size := struct.unpack_from("H", self.input, 6)[0]):
                message, self.input = self.input[:size], self.input[size:]
                self.decode(message)

    def decode(self, message):
        number, opcode = struct.unpack_from("IH", message)
        source, values, at = self.known[number], {}, 8
        event = interfaces()[source.interface].findall("event")[opcode]
        for argument in event.findall("arg"):
            kind = argument.get("type")
            if kind == "fd":
                continue
            (value,), at = struct.unpack_from("I", message, at), at + 4
            if kind in ("string", "array"):
                value, at = message[at:at + value - (kind == "string")], at + value + -value % 4
            elif kind == "new_id":
                value = self.adopt(value, argument.get("interface"), source.version)
            values[argument.get("name")] = value
        source.events[event.get("name")] = values
        if event.get("name") == "delete_id":
            self.alive.pop(values["id"], None)
        self.handle(source, event.get("name"), values)

    def handle(self, source, event, values):
        raise NotImplementedError
