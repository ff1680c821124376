#ifndef TESTS_BENCH_FLOOR_H
#define TESTS_BENCH_FLOOR_H

#include "softgl/level.h"
#include <stddef.h>
#include <stdint.h>

enum {
	FLOOR_RUNS_AHEAD = 2
};

// Consecutive cache lines.
struct run {
	uint8_t *start;
	size_t lines;
};

// Reads the runs, and streams `out` in step with that. It looks FLOOR_RUNS_AHEAD past the last.
typedef void floor_mover(const struct run *runs, size_t count, struct run out);

floor_mover SGL_EACH_LEVEL(floor_move);

#endif
