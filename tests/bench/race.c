#include "bench/contender.h"
#include "support/expect.h"
#include "wlr/renderer.h"

enum {
	MAX_CONTENDERS = 8,
	ROUNDS = 7,
	MIN_FRAMES = 3,
	MAX_SAMPLES = 4096
};

struct samples {
	double milliseconds[MAX_SAMPLES];
	int count, frames;
};

static int compare(const void *a, const void *b) {
	double first = *(const double *)a, second = *(const double *)b;
	return (first > second) - (first < second);
}

double median(double *values, int count) {
	qsort(values, count, sizeof(*values), compare);
	return values[count / 2];
}

// The first frame of a turn finds the caches full of another's data, and is not counted.
static void take_turn(struct contender *contender, const struct scene *scene,
	struct samples *samples, double seconds) {
	int64_t start = now_ns();
	for (int i = 0; i < MAX_SAMPLES / ROUNDS; i++) {
		int64_t before = now_ns();
		contender->draw(contender, scene, samples->frames++ % TARGET_COUNT);
		int64_t after = now_ns();
		if (i > 0) {
			samples->milliseconds[samples->count++] = (double)(after - before) / 1e6;
		}
		if (i >= MIN_FRAMES && (double)(after - start) > seconds * 1e9) {
			break;
		}
	}
}

void race(struct contender *const *contenders, const struct scene *scene, double seconds) {
	struct samples *samples = calloc(MAX_CONTENDERS, sizeof(*samples));
	expect(samples);
	for (int i = 0; contenders[i]; i++) {
		expect(i < MAX_CONTENDERS);
		if (contenders[i]->load) {
			contenders[i]->load(contenders[i], scene);
		}
	}
	for (int round = 0; round < ROUNDS; round++) {
		for (int i = 0; contenders[i]; i++) {
			take_turn(contenders[i], scene, &samples[i], seconds / ROUNDS);
		}
	}
	for (int i = 0; contenders[i]; i++) {
		contenders[i]->milliseconds = median(samples[i].milliseconds, samples[i].count);
		if (contenders[i]->unload) {
			contenders[i]->unload(contenders[i]);
		}
	}
	free(samples);
}

void retire(struct contender *const *contenders) {
	for (; *contenders; contenders++) {
		(*contenders)->destroy(*contenders);
	}
}
