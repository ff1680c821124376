#!/usr/bin/env bash
# usage: check-neon.sh SOURCE BUILD
# Cross-builds the detector for AArch64, and runs its test under qemu-user.
set -euo pipefail
cd "$1"
program=$2/tests/track/webcam/test_detector_neon

aarch64-linux-gnu-gcc -std=c11 -O2 -Wall -Wextra -Werror -Wno-unused-parameter -D_GNU_SOURCE \
	-DSGL_LEVEL=neon -Iplugin -Itools -Itests -I"$2/tools/detector" -static -o "$program" \
	tools/detector/*.c plugin/softgl/level.c tests/track/webcam/test_detector.c -lm
qemu-aarch64 "$program"
