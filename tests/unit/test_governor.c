// `auto`, on a simulated machine with a simulated clock.
#include "foveation/governor.h"
#include "support/expect.h"
#include "support/random.h"

static const int64_t period = 16666667;

struct machine {
	struct governor governor;
	struct random random;
	int64_t now;
	int switches;
	double promised, real; // foveated time over sharp time: as estimated, and as it is
};

// Returns whether the last frame was foveated.
static bool run(struct machine *machine, int frames, double sharp_ms, double jitter) {
	bool foveated = machine->governor.overloaded;
	for (int i = 0; i < frames; i++) {
		bool now_foveated = governor_overloaded(&machine->governor, machine->now);
		machine->switches += now_foveated != foveated;
		foveated = now_foveated;
		double time = sharp_ms * 1e6 * (foveated ? machine->real : 1) *
			random_real(&machine->random, 1 - jitter, 1 + jitter);
		struct frame_cost cost = {.time = (int64_t)time, .work = sharp_ms * 12345};
		if (foveated || governor_wants_survey(&machine->governor)) {
			cost.savable_work = cost.work * (1 - machine->promised);
			cost.saved_work = foveated ? cost.savable_work : 0;
		}
		governor_record(&machine->governor, &cost, machine->now + cost.time, period);
		machine->now += (cost.time / period + 1) * period;
	}
	return foveated;
}

static void test_follows_the_load(void) {
	struct machine machine = {.promised = 0.5, .real = 0.5};
	expect(!run(&machine, 300, 10, 0.1));
	expect(!run(&machine, 3, 40, 0) && !run(&machine, 60, 10, 0) && machine.switches == 0);
	expect(run(&machine, 7, 20, 0.1) && run(&machine, 600, 20, 0.1));
	expect(!run(&machine, 70, 8, 0.1) && machine.switches == 2);
}

// Even with the estimate far off, no steady load makes it go back and forth.
static void test_never_flickers(void) {
	for (int tenths = 80; tenths < 400; tenths += 3) {
		for (int real = 3; real <= 8; real++) {
			struct machine machine = {.random = {tenths}, .promised = 0.55, .real = real / 10.0};
			bool foveated = run(&machine, 2000, tenths / 10.0, 0.1);
			expect_that(machine.switches <= 1, "%d switches at %d and %d tenths", machine.switches,
				tenths, real);
			expect(tenths < 170 || foveated);
		}
	}
}

static void test_stays_sharp_where_foveation_does_not_help(void) {
	struct machine nothing_promised = {.promised = 0.95, .real = 0.95};
	expect(!run(&nothing_promised, 500, 30, 0.02) && nothing_promised.switches == 0);
	struct machine promise_broken = {.promised = 0.6, .real = 1.1};
	expect(!run(&promise_broken, 500, 30, 0.02) && promise_broken.switches == 2);
	promise_broken.real = 0.6;
	expect(run(&promise_broken, 30, 60, 0.02));
}

int main(void) {
	test_follows_the_load();
	test_never_flickers();
	test_stays_sharp_where_foveation_does_not_help();
	return 0;
}
