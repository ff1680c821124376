#!/usr/bin/env bash
# usage: check-neon.sh SOURCE OUTPUT
# Cross-builds what makes pixels for AArch64, and runs its tests under qemu-user.
set -euo pipefail
cd "$1"
output=$2
mkdir -p "$output"

# Only types are taken from pixman, so the build machine's header serves.
flags=(-std=c11 -O2 -Wall -Wextra -Werror -Wno-unused-parameter -D_GNU_SOURCE -DSGL_LEVEL=neon
	-I. -Iplugin -Itests -idirafter "$(pkg-config --variable=includedir pixman-1)/pixman-1")
objects=()
for source in plugin/softgl/{,kernels/}*.c shaders/*.c plugin/foveation/{disc,painter,views}.c \
	tests/support/image.c tests/pixels/{driver_softgl,pass,random_pass,reference}.c; do
	objects+=("$output/${source//\//_}.o")
	aarch64-linux-gnu-gcc "${flags[@]}" -c "$source" -o "${objects[-1]}"
done

for test in "pixels/test_random_passes 500" "pixels/test_views 200" pixels/test_triangles \
	headset/test_filter; do
	read -r name count <<<"$test"
	aarch64-linux-gnu-gcc "${flags[@]}" -static "tests/$name.c" "${objects[@]}" -lm \
		-o "$output/${name##*/}"
	qemu-aarch64 "$output/${name##*/}" ${count:+"$count"}
done
