#include "headset/stereo.h"
#include <stdlib.h>

// Damage in more boxes is followed to the panel as one.
enum {
	MAX_DAMAGE_BOXES = 4
};

struct stereo *stereo_create(
	const struct profile *profile, int width, int height, enum sgl_level level, int threads) {
	struct stereo *stereo = calloc(1, sizeof(*stereo));
	struct headset_painter *painter = stereo ? headset_painter_create(level, threads) : NULL;
	if (painter == NULL) {
		free(stereo);
		return NULL;
	}
	stereo->painter = painter;
	stereo->stale = true;
	for (int i = 0; i < SIDES; i++) {
		struct stereo_side *side = &stereo->sides[i];
		struct optics optics = optics_of(profile, i, width, height);
		eye_init(&side->eye, &optics, level);
		planner_init(&side->planner);
		pixman_region32_init(&side->covered);
		pixman_region32_init(&side->foveated);
		pixman_region32_init(&side->region);
		side->draw =
			(struct eye_draw){painter, &side->eye, &side->region, .foveated = &side->foveated};
	}
	return stereo;
}

void stereo_destroy(struct stereo *stereo) {
	if (stereo == NULL) {
		return;
	}
	for (struct stereo_side *side = stereo->sides; side < stereo->sides + SIDES; side++) {
		eye_finish(&side->eye);
		planner_finish(&side->planner);
		pixman_region32_fini(&side->covered);
		pixman_region32_fini(&side->foveated);
		pixman_region32_fini(&side->region);
	}
	headset_painter_destroy(stereo->painter);
	free(stereo);
}

static struct planner_input observe(const struct eye *eye, const struct stereo_input *input) {
	const struct optics *optics = &eye->optics;
	struct point gaze = glms_vec3_norm2(input->gaze) > 0
		? room_gaze_point(input->room, optics, input->gaze)
		: optics_to_panel(optics, lens_point(&optics->lens, (struct point){0, 0}));
	struct planner_input observed = input->planning;
	observed.width = optics->box.x2;
	observed.height = optics->box.y2;
	observed.disc = eye_disc(eye, gaze, input->uncertainty);
	return observed;
}

static bool has_moved(const struct stereo *stereo, const struct pose *head) {
	return stereo->stale ||
		!glms_vec4_eqv(
			glms_vec4_make(head->orientation.raw), glms_vec4_make(stereo->head.orientation.raw)) ||
		!glms_vec3_eqv(head->position, stereo->head.position);
}

bool stereo_wants_frame(struct stereo *stereo, const struct stereo_input *input) {
	bool wanted = has_moved(stereo, &input->head);
	for (int i = 0; i < SIDES && !wanted; i++) {
		struct planner_input observed = observe(&stereo->sides[i].eye, input);
		wanted = planner_wants_frame(&stereo->sides[i].planner, &observed);
	}
	return wanted;
}

bool stereo_in_debt(const struct stereo *stereo) {
	return planner_in_debt(&stereo->sides[LEFT].planner) ||
		planner_in_debt(&stereo->sides[RIGHT].planner);
}

// Every screen has moved. What none covers, before or after, stays black.
static void follow_head(
	struct stereo *stereo, struct stereo_side *side, pixman_region32_t *damage) {
	pixman_region32_copy(damage, &side->covered);
	pixman_region32_clear(&side->covered);
	struct eye *eye = &side->eye;
	int seen = 0;
	for (const struct sight *sight = eye->sights; sight < eye->sights + eye->sight_count; sight++) {
		if (eye_cover(eye, sight, picture_box(sight->picture), &side->covered)) {
			stereo->screens_in_view |= 1U << sight->screen;
			eye->sights[seen++] = *sight;
		}
	}
	eye->sight_count = seen;
	pixman_region32_union(damage, damage, &side->covered);
}

static void follow_damage(
	const struct eye *eye, const struct stereo_input *input, pixman_region32_t *damage) {
	for (int i = 0; i < eye->sight_count && input->damage; i++) {
		const pixman_region32_t *texels = input->damage[eye->sights[i].screen];
		int count;
		const pixman_box32_t *boxes = pixman_region32_rectangles(texels, &count);
		if (count > MAX_DAMAGE_BOXES) {
			boxes = pixman_region32_extents(texels);
			count = 1;
		}
		for (const pixman_box32_t *box = boxes; box < boxes + count; box++) {
			eye_cover(
				eye, &eye->sights[i], (struct sgl_box){box->x1, box->y1, box->x2, box->y2}, damage);
		}
	}
}

static void plan_side(struct stereo *stereo, struct stereo_side *side,
	const struct stereo_input *input, bool moved, pixman_region32_t *changed) {
	pixman_region32_t damage, none, repaint;
	pixman_region32_init(&damage);
	pixman_region32_init(&none);
	pixman_region32_init(&repaint);
	if (moved) {
		follow_head(stereo, side, &damage);
	} else {
		follow_damage(&side->eye, input, &damage);
	}
	if (stereo->stale || (!input->room->settings.mask && pixman_region32_not_empty(&damage))) {
		region_add_box(&damage, side->eye.optics.box);
	}
	struct planner_input observed = observe(&side->eye, input);
	side->eye.disc = observed.disc;
	planner_begin_frame(&side->planner, &observed, &damage, &none, &repaint, &side->foveated);
	pixman_region32_union(changed, changed, &damage);
	// Damage includes the filter's reach already.
	if (!moved || !pixman_region32_equal(&damage, &side->foveated)) {
		pixman_region32_union(changed, changed, &repaint);
	}
	pixman_region32_fini(&damage);
	pixman_region32_fini(&repaint);
}

bool stereo_plan(
	struct stereo *stereo, const struct stereo_input *input, pixman_region32_t *changed) {
	bool moved = has_moved(stereo, &input->head);
	for (int i = 0; i < SIDES && moved; i++) {
		if (!eye_look(&stereo->sides[i].eye, input->room, &input->head, input->planning.settings)) {
			return false;
		}
		stereo->screens_in_view = 0;
	}
	for (int i = 0; i < SIDES; i++) {
		plan_side(stereo, &stereo->sides[i], input, moved, changed);
	}
	stereo->head = input->head;
	stereo->stale = false;
	return true;
}

void stereo_prepare(struct stereo *stereo, const pixman_region32_t *lacking) {
	for (struct stereo_side *side = stereo->sides; side < stereo->sides + SIDES; side++) {
		struct sgl_box box = side->eye.optics.box;
		pixman_region32_intersect_rect(
			&side->region, lacking, box.x1, box.y1, sgl_box_width(box), sgl_box_height(box));
	}
}

bool stereo_end_frame(struct stereo *stereo, int64_t time, int64_t now, int64_t period) {
	bool foveated = false;
	for (struct stereo_side *side = stereo->sides; side < stereo->sides + SIDES; side++) {
		// A rough share: the governor corrects it by the clock.
		double ratio = side->eye.foveation.ratio, savable = (1 - ratio * ratio) / 2;
		double work = (double)side->planner.area;
		struct frame_cost cost = {
			time, work, side->draw.foveates ? savable * work : 0, savable * work};
		planner_end_frame(&side->planner, &cost, now, period);
		foveated |= side->draw.foveates;
	}
	return foveated;
}
