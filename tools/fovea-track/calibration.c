#include "calibration.h"
#include "target.h"
#include <err.h>
#include <math.h>
#include <stdlib.h>

static const double spots[][2] = {
	{0.5, 0.5}, {0.15, 0.15}, {0.85, 0.15}, {0.85, 0.85}, {0.15, 0.85}};
enum {
	SPOTS = G_N_ELEMENTS(spots),
	MIN_SAMPLES = 5
};
// Fractions of the area: how far a resting gaze strays, how far it moves between two targets at
// least, and how far off the targets a usable correction leaves it.
static const double max_scatter = 0.05, min_move = 0.02, max_error = 0.08;

struct calibration {
	struct desktop *desktop;
	const struct options *options;
	const char *area;
	int64_t half_dwell;

	enum sample_kind kind;
	GPtrArray *screens; // of the area; empty before the first point
	struct target *target; // on the screen whose turn it is; may be NULL
	GArray *sightings; // of the targets so far
	GArray *points[2]; // x and y, since `collecting`
	int64_t collecting;
	const char *failure;
};

struct calibration *calibration_create(
	struct desktop *desktop, const struct options *options, const char *area) {
	if (!desktop->compositor || !desktop->shm || !desktop->shell || !desktop->layout) {
		errx(EXIT_FAILURE, "calibrate needs a compositor with xdg-shell and xdg-output");
	}
	if (g_str_equal(option_text(options, "calibration", ""), "none")) {
		errx(EXIT_USAGE, "with calibrate, --calibration names the file to save");
	}
	struct calibration *calibration = g_new(struct calibration, 1);
	*calibration = (struct calibration){
		desktop,
		options,
		area,
		(int64_t)(option_number(options, "dwell", 1.5, 0.1, 60) / 2 * NS_PER_SECOND),
		.screens = g_ptr_array_new(),
		.sightings = g_array_new(FALSE, FALSE, sizeof(struct sighting)),
		.points = {g_array_new(FALSE, FALSE, sizeof(double)),
			g_array_new(FALSE, FALSE, sizeof(double))},
	};
	warnx("the targets show once the tracker gives a point on the screen; a head tracker needs "
		  "--head-gaze for that");
	return calibration;
}

static bool complete(const struct calibration *calibration) {
	return calibration->sightings->len > 0 &&
		calibration->sightings->len == calibration->screens->len * SPOTS;
}

static const struct screen *current_screen(const struct calibration *calibration) {
	return calibration->screens->pdata[calibration->sightings->len / SPOTS];
}

static void show_next(struct calibration *calibration) {
	guint done = calibration->sightings->len;
	if (done % SPOTS == 0) {
		g_clear_pointer(&calibration->target, target_destroy);
	}
	if (complete(calibration)) {
		return;
	}
	if (calibration->target == NULL) {
		calibration->target = target_create(calibration->desktop, current_screen(calibration));
	}
	target_show(
		calibration->target, spots[done % SPOTS], done + 1, calibration->screens->len * SPOTS);
}

static void begin(struct calibration *calibration, enum sample_kind kind) {
	const char *area = calibration->area;
	calibration->kind = kind;
	if (area ? g_str_equal(area, "*") : kind == SAMPLE_GUESS) {
		desktop_screen(calibration->desktop, NULL); // exits if there is none
		g_ptr_array_extend(calibration->screens, calibration->desktop->screens, NULL, NULL);
	} else {
		g_ptr_array_add(calibration->screens, (void *)desktop_screen(calibration->desktop, area));
	}
	show_next(calibration);
}

// In fractions of the box around the area's screens.
static void locate_target(const struct calibration *calibration, double target[2]) {
	double left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
	for (guint i = 0; i < calibration->screens->len; i++) {
		const struct screen *screen = calibration->screens->pdata[i];
		left = fmin(left, screen->x);
		top = fmin(top, screen->y);
		right = fmax(right, screen->x + screen->width);
		bottom = fmax(bottom, screen->y + screen->height);
	}
	const struct screen *screen = current_screen(calibration);
	const double *spot = spots[calibration->sightings->len % SPOTS];
	target[0] = (screen->x + spot[0] * screen->width - left) / (right - left);
	target[1] = (screen->y + spot[1] * screen->height - top) / (bottom - top);
}

static int compare_numbers(const void *a, const void *b) {
	return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Takes the median of the points, if they show a gaze that has moved on and come to rest.
static bool take_sighting(struct calibration *calibration, struct sighting *sighting) {
	for (int axis = 0; axis < 2; axis++) {
		GArray *points = calibration->points[axis];
		g_array_sort(points, compare_numbers);
		const double *sorted = &g_array_index(points, double, 0);
		sighting->reported[axis] = sorted[points->len / 2];
		if (sorted[points->len * 3 / 4] - sorted[points->len / 4] > 2 * max_scatter) {
			return false;
		}
	}
	locate_target(calibration, sighting->target);
	GArray *sightings = calibration->sightings;
	if (sightings->len == 0) {
		return true;
	}
	const double *last = g_array_index(sightings, struct sighting, sightings->len - 1).reported;
	return hypot(sighting->reported[0] - last[0], sighting->reported[1] - last[1]) > min_move;
}

static void collect(struct calibration *calibration, const struct sample *sample) {
	if (calibration->points[0]->len == 0) {
		calibration->collecting = sample->time;
	}
	g_array_append_val(calibration->points[0], sample->x);
	g_array_append_val(calibration->points[1], sample->y);
	if (sample->time - calibration->collecting < calibration->half_dwell ||
		calibration->points[0]->len < MIN_SAMPLES) {
		return;
	}
	struct sighting sighting;
	if (take_sighting(calibration, &sighting)) {
		g_array_append_val(calibration->sightings, sighting);
		show_next(calibration);
	}
	g_array_set_size(calibration->points[0], 0);
	g_array_set_size(calibration->points[1], 0);
}

void calibration_add(struct calibration *calibration, const struct sample *sample) {
	if (calibration_over(calibration)) {
		return;
	}
	if (sample->kind == SAMPLE_EYES && !option_text(calibration->options, "head-gaze", NULL)) {
		calibration->failure = "this tracker's gaze is relative to the head, and no point on a "
							   "screen. Calibrate it in its own program";
	}
	if (!sample_is_point(sample) || (sample->kind == SAMPLE_GAZE && sample->confidence <= 0)) {
		return;
	}
	if (calibration->screens->len == 0) {
		begin(calibration, sample->kind);
	}
	// The first half of the time is for the eyes to get there.
	if (sample->kind == calibration->kind &&
		sample->time - calibration->half_dwell > target_shown_at(calibration->target)) {
		collect(calibration, sample);
	}
}

bool calibration_over(const struct calibration *calibration) {
	return calibration->failure || complete(calibration) ||
		(calibration->target && target_dismissed(calibration->target));
}

// Returns why there is no correction, or NULL.
static const char *fit(const struct calibration *calibration, struct correction *correction) {
	const struct sighting *sightings = (const void *)calibration->sightings->data;
	size_t count = calibration->sightings->len;
	if (!complete(calibration)) {
		return calibration->failure ? calibration->failure : "it ended before the last target";
	}
	if (!correction_fit(correction, sightings, count)) {
		return "the tracker's points moved along one line only";
	}
	double error = correction_error(correction, sightings, count);
	warnx("the gaze was %.1f%% of the screen off the targets; corrected, it is %.1f%%",
		100 * correction_error(&no_correction, sightings, count), 100 * error);
	return error > max_error ? "no correction fits the points. Look at each dot until it moves"
							 : NULL;
}

bool calibration_destroy(struct calibration *calibration) {
	struct correction correction = {.kind = calibration->kind};
	const char *failure = fit(calibration, &correction);
	if (failure) {
		warnx("no calibration was saved: %s", failure);
	}
	bool saved = !failure && correction_save(&correction, calibration->options);
	g_clear_pointer(&calibration->target, target_destroy);
	g_ptr_array_unref(calibration->screens);
	g_array_unref(calibration->sightings);
	g_array_unref(calibration->points[0]);
	g_array_unref(calibration->points[1]);
	g_free(calibration);
	return saved;
}
