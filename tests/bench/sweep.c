// Looks for any kind of draw that is slower than pixman's.
#include "bench/benchmarks.h"
#include "softgl/format.h"
#include "support/expect.h"
#include "wlr/formats.h"
#include <math.h>

struct sweep {
	const struct selection *selection;
	struct wlr_box screen;
	struct contender *contenders[3]; // fovea, pixman
	double worst;
	char worst_name[64];
};

struct variant {
	char name[64];
	struct surface_shape shape;
	enum sgl_format target_format;
	bool nearest;
	int count; // of scattered surfaces; 0 for one that fills the screen
};

static void add_surfaces(struct scene *scene, const struct variant *variant) {
	struct surface_shape shape = variant->shape;
	// A shrunken surface gets a buffer of four screens at most.
	double side = shape.scale > 0 ? fmin(1, 2 * shape.scale) : 1;
	side = variant->count ? fmin(0.5, 1.2 / sqrt(variant->count)) : side;
	for (int i = 0; i < sgl_max(variant->count, 1); i++) {
		double size = side * (variant->count ? random_real(&scene->random, 0.5, 1) : 1);
		shape.box.width = sgl_max((int)(scene->width * size), 1);
		shape.box.height = sgl_max((int)(scene->height * size), 1);
		shape.box.x = random_int(&scene->random, 0, scene->width - shape.box.width);
		shape.box.y = random_int(&scene->random, 0, scene->height - shape.box.height);
		scene_add(scene, shape)->filter =
			variant->nearest ? WLR_SCALE_FILTER_NEAREST : WLR_SCALE_FILTER_BILINEAR;
	}
}

static void run(struct sweep *sweep, const struct variant *variant, bool translucent) {
	if (!selected(sweep->selection, variant->name)) {
		return;
	}
	struct variant drawn = *variant;
	drawn.shape.alpha = translucent ? 0.7 : 1;
	struct scene *scene =
		scene_create(sweep->screen.width, sweep->screen.height, variant->target_format);
	if (translucent || variant->count) {
		scene_add(scene, (struct surface_shape){.box = sweep->screen, .format = SGL_XRGB8888});
	}
	add_surfaces(scene, &drawn);
	scene_clip(scene, NULL);
	race(sweep->contenders, scene, 0.1);
	scene_destroy(scene);

	double ours = sweep->contenders[0]->milliseconds, theirs = sweep->contenders[1]->milliseconds;
	const char *kind = translucent ? "translucent" : "opaque";
	printf("%-28s %-12s %8.3f %8.3f %7.1f×\n", variant->name, kind, ours, theirs, theirs / ours);
	if (theirs / ours < sweep->worst) {
		sweep->worst = theirs / ours;
		snprintf(sweep->worst_name, sizeof(sweep->worst_name), "%.48s, %s", variant->name, kind);
	}
}

static void run_both(struct sweep *sweep, const struct variant *variant) {
	run(sweep, variant, false);
	if (sgl_layouts[variant->shape.format].has_alpha) {
		run(sweep, variant, true);
	}
}

static void sweep_geometry(struct sweep *sweep) {
	static const double scales[] = {0.1, 0.23, 0.5, 0.67, 0.9, 1.1, 1.5, 2, 3.3, 8};
	for (int transform = 0; transform < 8; transform++) {
		struct variant variant = {.shape.transform = transform, .target_format = SGL_XRGB8888};
		snprintf(variant.name, sizeof(variant.name), "transform %d", transform);
		run_both(sweep, &variant);
	}
	for (size_t i = 0; i < LENGTH(scales) * 3; i++) {
		static const char *const kinds[] = {"bilinear", "nearest", "turned"};
		struct variant variant = {.shape = {.scale = scales[i / 3], .transform = i % 3 == 2},
			.target_format = SGL_XRGB8888,
			.nearest = i % 3 == 1};
		snprintf(variant.name, sizeof(variant.name), "scale %g %s", scales[i / 3], kinds[i % 3]);
		run_both(sweep, &variant);
	}
}

static void sweep_formats(struct sweep *sweep) {
	static const enum sgl_format targets[] = {SGL_XBGR8888, SGL_RGB565, SGL_XRGB2101010};
	for (int format = 0; format < SGL_FORMAT_COUNT; format++) {
		uint32_t code = format_to_drm(format);
		struct variant variant = {.shape.format = format, .target_format = SGL_XRGB8888};
		// pixman's renderer takes no 24-bit formats.
		for (int scaled = 0; scaled < 2 && sgl_layouts[format].bytes != 3; scaled++) {
			variant.shape.scale = scaled ? 0.4 : 1;
			snprintf(variant.name, sizeof(variant.name), "format %.4s%s", (char *)&code,
				scaled ? " shrunk" : "");
			run_both(sweep, &variant);
		}
	}
	for (size_t i = 0; i < LENGTH(targets) * 2; i++) {
		uint32_t code = format_to_drm(targets[i / 2]);
		struct variant variant = {
			.shape.format = i % 2 ? targets[i / 2] : SGL_ARGB8888, .target_format = targets[i / 2]};
		snprintf(variant.name, sizeof(variant.name), "target %.4s%s", (char *)&code,
			i % 2 ? " from the same" : "");
		run_both(sweep, &variant);
	}
}

static void sweep_counts(struct sweep *sweep) {
	static const int counts[] = {1, 10, 50, 200, 700, 2000};
	for (size_t i = 0; i < LENGTH(counts); i++) {
		struct variant variant = {.target_format = SGL_XRGB8888, .count = counts[i]};
		snprintf(variant.name, sizeof(variant.name), "count %d", counts[i]);
		run_both(sweep, &variant);
		variant.shape.shadow = 4;
		snprintf(variant.name, sizeof(variant.name), "count %d with shadows", counts[i]);
		run(sweep, &variant, false);
	}
}

void bench_sweep(const struct selection *selection, struct size size) {
	struct sweep sweep = {
		.selection = selection,
		.screen = {0, 0, size.width, size.height},
		.contenders = {contender_fovea(selection->level, 0), contender_pixman()},
		.worst = INFINITY,
	};
	printf("\n%d×%d, ms%31s %8s\n", sweep.screen.width, sweep.screen.height, "fovea", "pixman");
	sweep_geometry(&sweep);
	sweep_formats(&sweep);
	sweep_counts(&sweep);
	printf("worst: %.2f× pixman (%s)\n", sweep.worst, sweep.worst_name);
	retire(sweep.contenders);
}
