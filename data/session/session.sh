#!/bin/sh
# Starts fovea as the user's desktop. Portals and other services start from D-Bus, so it is told of the display.
share='dbus-update-activation-environment --systemd WAYLAND_DISPLAY DISPLAY XDG_CURRENT_DESKTOP XDG_SESSION_TYPE'
exec '@bindir@/fovea' --set "autostart.session-bus=$share || true" "$@"
