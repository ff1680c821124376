// The shaders' functions beside libm's, at the level that this file is built for.
#include "softgl/builtins.h"
#include "softgl/level.h"
#include "support/expect.h"
#include "support/random.h"
#include <math.h>

#define expect_near(got, wanted, tolerance) \
	expect_that(fabs((double)(got)[LANES - 1] - (wanted)) <= (tolerance), "%s at %g", #got, x)

static __attribute__((noinline)) void test_functions(void) {
	struct random random = {1};
	for (int i = 0; i < 100000; i++) {
		double x = (float)random_real(&random, -40, 40), size = fabs(x);
		vf32 v = v_float((float)x);
		expect_near(v_floor(v), floor(x), 0);
		expect_near(v_floor(v * 1e20F), (float)x * 1e20F, 0);
		expect_near(v_sin(v), sin(x), 2e-5);
		expect_near(v_cos(v), cos(x), 2e-5);
		expect_near(v_exp2(v), exp2(x), 1e-5 * exp2(x));
		expect_near(v_log2(v_abs(v)), log2(size), 1e-5);
		expect_near(v_pow(v / 40, 40), x > 0 ? pow(x / 40, 40) : 0, 1e-4);
		expect_near(v_smoothstep(0, 2, v), x < 0 ? 0 : x > 2 ? 1 : x * x * (3 - x) / 4, 1e-6);
		expect_near(v_mix(v, v_float(2), v_float(0.25F)), 0.75 * x + 0.5, 1e-5);

		struct sgl_vec3 ray = {v, v_float(3), v_float(4)}, up = sgl_vec3_of((float[]){0, 1, 0});
		expect_near(sgl_normalize(ray).z, 4 / sqrt(x * x + 25), 1e-6);
		expect_near(sgl_cross(ray, up).z, x, 0);
		expect_near(sgl_reflect(ray, up).y, -3, 0);
	}
}

int main(void) {
	const int skipped = 77;
	if ((int)sgl_level_best() < LANES / 8) {
		return skipped;
	}
	test_functions();
	return 0;
}
