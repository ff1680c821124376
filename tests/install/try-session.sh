#!/usr/bin/env bash
# Starts the wayland-sessions entry as a display manager would, and uses the portals in it.
set -euo pipefail

# usage: call SERVICE METHOD ARGUMENT…
call() {
	gdbus call --session --dest "$1" --object-path /org/freedesktop/portal/desktop --method "${@:2}"
}

if [[ ${1:-} == --inside ]]; then
	pipewire 2>/dev/null &
	trap 'kill $!' EXIT
	# D-Bus starts the portal, which works only once the session has told D-Bus of its display.
	until call org.freedesktop.impl.portal.desktop.wlr org.freedesktop.impl.portal.Screenshot.Screenshot \
		/org/freedesktop/portal/desktop/request/1/1 '' '' "{'permission_store_checked': <true>}" |
		grep 'uint32 0, .*file://'; do
		((SECONDS < 60)) || exit 1
		sleep 0.5
	done
	call org.freedesktop.portal.Desktop org.freedesktop.DBus.Properties.Get \
		org.freedesktop.portal.ScreenCast AvailableSourceTypes | grep 'uint32 [1-9]'
	exit
fi

home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
export HOME=$home XDG_RUNTIME_DIR=$home
session=$(sed -n 's/^Exec=//p' /usr/share/wayland-sessions/fovea.desktop)
dbus-run-session "$session" --headless 640x480 -- "$0" --inside >"$home/log" 2>&1 ||
	{ cat "$home/log" && exit 1; }
echo "the session's portals take a screenshot and offer a screen cast"
