"""Runs in the guest: a uinput touchpad that does a `tap` or a three-finger `swipe` for each line of input."""

import fcntl
import os
import struct
import sys
import time

EV_SYN, EV_KEY, EV_ABS = 0, 1, 3
BTN_LEFT, BTN_TOOL_FINGER, BTN_TOUCH, BTN_TOOL_DOUBLETAP, BTN_TOOL_TRIPLETAP = 0x110, 0x145, 0x14A, 0x14D, 0x14E
ABS_X, ABS_Y, MT_SLOT, MT_X, MT_Y, MT_TRACKING_ID = 0, 1, 0x2F, 0x35, 0x36, 0x39
UI_DEV_CREATE, UI_DEV_SETUP, UI_ABS_SETUP = 0x5501, 0x405C5503, 0x401C5504
UI_SET_EVBIT, UI_SET_KEYBIT, UI_SET_PROPBIT = 0x40045564, 0x40045565, 0x4004556E
PROP_POINTER, BUS_USB, UNITS_PER_MM = 0, 3, 10

device = os.open("/dev/uinput", os.O_WRONLY)
for kind in EV_KEY, EV_ABS:
    fcntl.ioctl(device, UI_SET_EVBIT, kind)
for key in BTN_LEFT, BTN_TOOL_FINGER, BTN_TOUCH, BTN_TOOL_DOUBLETAP, BTN_TOOL_TRIPLETAP:
    fcntl.ioctl(device, UI_SET_KEYBIT, key)
fcntl.ioctl(device, UI_SET_PROPBIT, PROP_POINTER)
for axis, most in {ABS_X: 1000, ABS_Y: 700, MT_X: 1000, MT_Y: 700, MT_SLOT: 4, MT_TRACKING_ID: 65535}.items():
    fcntl.ioctl(device, UI_ABS_SETUP, struct.pack("H6i", axis, 0, 0, most, 0, 0, UNITS_PER_MM))
fcntl.ioctl(device, UI_DEV_SETUP, struct.pack("4H80sI", BUS_USB, 1, 1, 1, b"Test Touchpad", 0))
fcntl.ioctl(device, UI_DEV_CREATE)


def report(fingers, y, down):
    events = []
    for slot in range(fingers):
        events += [(EV_ABS, MT_SLOT, slot), (EV_ABS, MT_TRACKING_ID, slot if down else -1)]
        events += [(EV_ABS, MT_X, 400 + 100 * slot), (EV_ABS, MT_Y, y)]
    tool = BTN_TOOL_FINGER if fingers == 1 else BTN_TOOL_TRIPLETAP
    events += [(EV_ABS, ABS_X, 400), (EV_ABS, ABS_Y, y), (EV_KEY, BTN_TOUCH, down), (EV_KEY, tool, down)]
    os.write(device, b"".join(struct.pack("llHHi", 0, 0, *event) for event in [*events, (EV_SYN, 0, 0)]))
    time.sleep(0.012)


for line in sys.stdin:
    count, path = (1, [300]) if line.strip() == "tap" else (3, range(200, 500, 15))
    for position in path:
        report(count, position, True)
    report(count, path[-1], False)
