#!/usr/bin/env bash
# usage: try-libraries.sh DIRECTORY [--built]
# Builds that directory's minimal.c and softgl.c with what pkg-config finds, and runs them.
set -euo pipefail
cd "$1"

if [[ ${2:-} != --built ]]; then
	for pair in minimal:fovea softgl:softgl; do
		program=${pair%:*} library=${pair#*:}
		# xargs undoes pkg-config's escapes.
		echo "$(pkg-config --cflags --libs "$library") -Wl,-rpath,$(pkg-config --variable=libdir "$library")" |
			xargs cc -O2 -Wall -Werror -DWLR_USE_UNSTABLE -o "$program" "$program.c"
	done
fi

./softgl

XDG_RUNTIME_DIR=$(mktemp -d)
export XDG_RUNTIME_DIR XDG_CONFIG_HOME=$XDG_RUNTIME_DIR
trap 'kill $!; wait; rm -rf "$XDG_RUNTIME_DIR"' EXIT
WLR_BACKENDS=headless ./minimal &
until WAYLAND_DISPLAY=wayland-0 foveactl stats --json 2>/dev/null | grep '"frames": [1-9]' >/dev/null; do
	((SECONDS < 120)) || { echo "minimal drew no frame" >&2 && exit 1; }
	sleep 0.1
done
echo "programs on libfovea and libsoftgl draw"
