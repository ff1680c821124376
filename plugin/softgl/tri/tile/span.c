// Runs the fragment shader on the groups that wait, and writes what it gives.
#include "softgl/tri/tile/blend.h"
#include "softgl/tri/tile/tests.h"

static void test_groups(struct sgl_tile *tile, const struct sgl_draw_state *state) {
	int samples = tile->sample_count;
	for (int i = 0; i < tile->group_count; i++) {
		struct sgl_group *group = &tile->groups[i];
		unsigned kept = ~v_bits((vi32)v_load(tile->discarded + i * LANES));
		vi32 alpha = (vi32)(v_load(tile->shaded + i * LANES) >> 24);
		vf32 centre = (vf32)v_load(tile->inputs.z + i * LANES);
		uint64_t passed = 0;
		for (int sample = 0; sample < samples; sample++) {
			unsigned lanes = lanes_of(group->samples, sample) & kept;
			if (state->alpha_to_coverage) {
				lanes &= v_bits((2 * sample + 1) * 255 / (2 * SGL_SAMPLES) - alpha);
			}
			vu32 depth = depth_at_sample(centre, group->depth_dx, group->depth_dy, sample, samples);
			lanes = test_samples(
				tile, state, group->front, group->block * samples + sample, lanes, depth);
			passed |= at_sample(lanes, sample);
		}
		group->samples = passed;
	}
}

SGL_INLINE void write_groups(
	struct sgl_tile *tile, const struct sgl_draw_state *state, bool plain, int samples) {
	const struct sgl_pipeline *pipeline = tile->pipeline;
	enum sgl_format format = pipeline->surface->colors[pipeline->view].format;
	uint32_t alpha_fill = sgl_layouts[format].has_alpha ? 0 : SGL_OPAQUE;
	uint32_t *colors = tile->planes[SGL_COLOR];
	for (int i = 0, count = tile->group_count; i < count; i++) {
		const struct sgl_group *group = &tile->groups[i];
		vu32 *stored = block_of(colors, group->block, samples);
		vu32 shaded = v_load(tile->shaded + i * LANES);
		for (int sample = 0; sample < samples; sample++) {
			vu32 color = shaded, under = stored[sample];
			if (!plain) {
				color = state->blends ? blend(&state->blending, color, under | alpha_fill) : color;
				color = under ^ ((under ^ color) & state->color_mask);
			}
			v_store_where(&stored[sample], lanes_of(group->samples, sample), color);
		}
	}
}

void shade_span(struct sgl_tile *tile) {
	if (tile->group_count == 0) {
		return;
	}
	const struct sgl_draw_state *state = tile->draw->state;
	const struct sgl_span span = {
		.count = tile->group_count * LANES,
		.uniforms = tile->draw->uniforms,
		.inputs = &tile->inputs,
		.varying_count = state->program.varying_count,
		.view = tile->pipeline->view,
		.textures = state->textures,
		.discarded = state->program.discards ? tile->discarded : NULL,
		.has_derivatives = state->needs_derivatives,
	};
	if (tests_late(state)) {
		memset(tile->discarded, 0, sizeof(tile->discarded));
	}
	state->program.fragment(&span, tile->shaded);
	if (tests_late(state)) {
		test_groups(tile, state);
	}
	if (state->color_mask) {
		open_plane(tile, SGL_COLOR);
		if (state->blends || state->color_mask != UINT32_MAX) {
			write_groups(tile, state, false, tile->sample_count);
		} else if (tile->sample_count == 1) {
			write_groups(tile, state, true, 1);
		} else {
			write_groups(tile, state, true, SGL_SAMPLES);
		}
	}
	tile->group_count = 0;
}
