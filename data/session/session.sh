#!/bin/sh
# Starts fovea as the user's desktop.
exec '@bindir@/fovea' --set "autostart.session-bus=exec '@helpers@/announce'" "$@"
