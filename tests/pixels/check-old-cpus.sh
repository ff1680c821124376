#!/usr/bin/env bash
# usage: check-old-cpus.sh TEST_RANDOM_PASSES
# On emulated CPUs, the right level must be chosen, and nothing above it may run.
set -euo pipefail

for pair in qemu64:x86-64 Nehalem:x86-64 Haswell:x86-64-v3; do
	best=$(qemu-x86_64 -cpu "${pair%:*}" "$1" 60 1 2>/dev/null | tail -n 1)
	echo "${pair%:*}: $best"
	[[ $best == *" on ${pair#*:}" ]]
done
