// The lens models against numbers that were worked out from the drivers' own formulas.
#include "headset/rig.h"
#include "support/expect.h"

static void expect_near(double value, double expected, double tolerance, const char *what) {
	expect_that(fabs(value - expected) <= tolerance, "%s: %.7f, not %.7f", what, value, expected);
}

static struct lens left_lens(const char *name) {
	struct profile profile = rig_profile(name);
	return lens_of(&profile, LEFT, 16.0 / 9);
}

static void test_sources(void) {
	static const struct {
		const char *profile;
		struct point red, green, blue;
	} cases[] = {
		{"dk2", {0.719917, 0.279501}, {0.723341, 0.276143}, {0.726766, 0.272785}},
		{"psvr", {0.712923, 0.287077}, {0.714841, 0.285159}, {0.716972, 0.283028}},
		{"vive", {0.671654, 0.325040}, {0.672935, 0.323484}, {0.674365, 0.321748}},
		{"xreal-air", {0.75, 0.25}, {0.75, 0.25}, {0.75, 0.25}},
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		struct lens lens = left_lens(cases[i].profile);
		struct point expected[] = {cases[i].blue, cases[i].green, cases[i].red};
		for (int channel = 0; channel < CHANNELS; channel++) {
			struct point source = lens_source(&lens, channel, (struct point){0.75, 0.25});
			expect_near(source.x, expected[channel].x, 1e-5, cases[i].profile);
			expect_near(source.y, expected[channel].y, 1e-5, cases[i].profile);
		}
	}
}

// Cardboard's own v runs upwards.
static void expect_cardboard(const char *name, double u, double v) {
	struct lens lens = left_lens(name);
	struct point source = lens_source(&lens, SGL_GREEN, (struct point){0.75, 1 - 0.25});
	expect_near(source.x, u, 1e-5, name);
	expect_near(1 - source.y, v, 1e-5, name);
}

static void expect_angles(const char *name, struct frustum degrees, double tolerance) {
	struct frustum sides = left_lens(name).frustum;
	expect_near(atan(sides.left) * 180 / GLM_PI, degrees.left, tolerance, name);
	expect_near(atan(sides.right) * 180 / GLM_PI, degrees.right, tolerance, name);
	expect_near(atan(sides.up) * 180 / GLM_PI, degrees.up, tolerance, name);
	expect_near(atan(sides.down) * 180 / GLM_PI, degrees.down, tolerance, name);
}

static void test_single_figures(void) {
	struct lens cv1 = left_lens("cv1");
	struct point point = cv1.colors[SGL_GREEN].centre;
	point.x += 0.5 / cv1.to_radius.x;
	expect_near(lens_ray(&cv1, SGL_GREEN, point).x / cv1.to_ray.x / 0.5, 0.791750, 1e-5, "cv1");

	struct lens glasses = left_lens("xreal-air");
	expect_near(lens_point(&glasses, (struct point){tan(10 * GLM_PI / 180), 0}).x * 1920, 1428.879,
		1e-3, "10° to the right");

	// The formula's denominator reaches zero before the corners.
	struct lens vive = left_lens("vive");
	expect(
		!lens_shows(&vive, (struct point){0, 0}) && lens_shows(&vive, (struct point){0.5, 0.05}));
	expect(fabs(lens_ray(&vive, SGL_BLUE, (struct point){0, 0}).x) < 3);
}

static void test_inverse_and_mirror(const char *name) {
	struct profile profile = rig_profile(name);
	struct lens left = lens_of(&profile, LEFT, 1), right = lens_of(&profile, RIGHT, 1);
	struct random random = {7};
	for (int i = 0; i < 200; i++) {
		struct point point = {random_real(&random, 0.15, 0.85), random_real(&random, 0.15, 0.85)};
		struct point ray = lens_ray(&left, SGL_GREEN, point), back = lens_point(&left, ray);
		expect_near(back.x, point.x, 1e-6, name);
		expect_near(back.y, point.y, 1e-6, name);
		// A real unit's two lenses differ a little.
		struct point mirrored = lens_ray(&right, SGL_GREEN, (struct point){1 - point.x, point.y});
		expect_near(mirrored.x, -ray.x, profile.model == LENS_VIVE ? 0.02 : 1e-9, name);
	}
}

static void test_the_dk2_lies_on_its_side(void) {
	struct profile profile = rig_profile("dk2");
	struct optics left = optics_of(&profile, LEFT, 1080, 1920);
	expect(left.box.x1 == 0 && left.box.x2 == 1080 && left.box.y1 == 960 && left.box.y2 == 1920);
	expect(optics_of(&profile, RIGHT, 1080, 1920).box.y2 == 960 && left.height == 1080);
	struct point top_left = optics_to_panel(&left, (struct point){0, 0});
	expect(top_left.x == 0 && top_left.y == 1920);
	expect(optics_of(&profile, LEFT, 1920, 1080).box.x2 == 960);
}

int main(void) {
	test_sources();
	expect_cardboard("cardboard-v1", 0.743509, 0.231143);
	expect_cardboard("cardboard", 0.664758, 0.304464);
	expect_angles("vive", (struct frustum){54.38, 51.23, 55.67, 55.78}, 0.006);
	expect_angles("cardboard-v1", (struct frustum){34.988, 40, 40, 40}, 0.001);
	expect_angles("cardboard", (struct frustum){34.943, 50.495, 46.993, 50.495}, 0.001);
	expect_angles("xreal-air", (struct frustum){19.8505, 19.8505, 11.479, 11.479}, 0.001);
	expect_angles("psvr", (struct frustum){42.5, 42.5, 44.99, 44.99}, 0.01);
	test_single_figures();
	const char *names[] = {"cardboard", "cv1", "dk2", "psvr", "rokid", "viture", "vive"};
	for (size_t i = 0; i < LENGTH(names); i++) {
		test_inverse_and_mirror(names[i]);
	}
	test_the_dk2_lies_on_its_side();
}
