// Seeded, and the same on every machine.
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

struct random {
	uint64_t state;
};

static inline uint32_t random_word(struct random *random) {
	random->state = random->state * 6364136223846793005U + 1442695040888963407U;
	return (uint32_t)((random->state ^ random->state >> 29) * 0x9e3779b97f4a7c15U >> 32);
}

// Both ends included.
static inline int random_int(struct random *random, int low, int high) {
	return low + (int)((uint64_t)random_word(random) * (high - low + 1) >> 32);
}

static inline double random_real(struct random *random, double low, double high) {
	return low + (high - low) * random_word(random) / 4294967296.0;
}

static inline bool one_in(struct random *random, int count) {
	return random_int(random, 1, count) == 1;
}

#endif
