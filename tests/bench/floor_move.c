#include "bench/floor.h"
#include "softgl/simd.h"

void SGL_AT_LEVEL(floor_move)(const struct run *runs, size_t count, struct run out) {
	int64_t to_read = 0, credit = 0;
	for (size_t i = 0; i < count; i++) {
		to_read += (int64_t)runs[i].lines;
	}
	vu32 sum = {0};
	for (const struct run *run = runs; run < runs + count; run++) {
		for (size_t line = 0; line < run->lines; line++) {
			__builtin_prefetch(run[FLOOR_RUNS_AHEAD].start + line * 64, 0, 2);
			sum ^= v_load(run->start + line * 64);
			for (credit += (int64_t)out.lines; credit >= to_read; credit -= to_read) {
#pragma GCC unroll 4
				for (int i = 0; i < 64; i += LANES * 4) {
					v_stream(out.start + i, sum);
				}
				out.start += 64;
			}
		}
	}
	v_stream_fence();
}
