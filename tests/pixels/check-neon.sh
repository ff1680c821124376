#!/usr/bin/env bash
# usage: check-neon.sh SOURCE OUTPUT
# Cross-builds what makes pixels for AArch64, and runs its tests under qemu-user.
set -euo pipefail
cd "$1"
output=$2
mkdir -p "$output"

# Only types and inline functions come from pixman, GLES and cglm, so this machine's headers serve.
flags=(-std=c11 -O2 -Wall -Wextra -Werror -Wno-unused-parameter -D_GNU_SOURCE -DFOVEA_VERSION='"0"'
	-I. -Iplugin -Itests -Iexamples/softgl -idirafter "$(pkg-config --variable=includedir glesv2)"
	-idirafter "$(pkg-config --variable=includedir pixman-1)/pixman-1")
objects=()
for source in plugin/softgl/{,kernels/,foveation/,api/,setup/,rect/,run/,tri/,tri/tile/}*.c shaders/*.c \
	examples/softgl/{lit,model}.c tests/softgl/{rig,programs,program_shaders}.c \
	tests/support/image.c tests/pixels/{driver_softgl,pass,random_pass,reference}.c; do
	objects+=("$output/${source//\//_}.o")
	aarch64-linux-gnu-gcc "${flags[@]}" -c "$source" -o "${objects[-1]}"
done

for test in "pixels/test_random_passes 500" "pixels/test_foveation 200" pixels/test_triangles \
	headset/test_filter softgl/test_{builtins,drawing,foveation,hostile,rectangles,textures}; do
	read -r name count <<<"$test"
	aarch64-linux-gnu-gcc "${flags[@]}" -static "tests/$name.c" "${objects[@]}" -lm \
		-o "$output/${name##*/}"
	qemu-aarch64 "$output/${name##*/}" ${count:+"$count"}
done
