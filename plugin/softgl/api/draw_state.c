// Turns GL's state into what the pipeline reads, for draws and for clears.
#include "softgl/api/gles.h"
#include "softgl/format.h"

// Far enough out that nothing of a box there shows, and near enough that nothing overflows.
static struct sgl_box box_of(const GLint box[4]) {
	const int far = 1 << 29;
	int64_t right = (int64_t)box[0] + box[2], top = (int64_t)box[1] + box[3];
	return (struct sgl_box){sgl_clamp(box[0], -far, far), sgl_clamp(box[1], -far, far),
		right > far ? far : sgl_max((int)right, -far), top > far ? far : sgl_max((int)top, -far)};
}

static struct sgl_box writable_box(const struct sgl_gl *gl) {
	struct sgl_box all = {0, 0, gl->surface.width, gl->surface.height};
	return gl->values.scissor_test ? sgl_box_intersect(all, box_of(gl->values.scissor)) : all;
}

static uint32_t pack(const GLfloat rgba[4]) {
	static const int channels[4] = {SGL_RED, SGL_GREEN, SGL_BLUE, SGL_ALPHA};
	uint32_t pixel = 0;
	for (int i = 0; i < 4; i++) {
		pixel |= (uint32_t)lrintf(rgba[i] * UINT8_MAX) << 8 * channels[i];
	}
	return pixel;
}

// Where there is no alpha to keep, writing it too lets a draw count as opaque.
static uint32_t color_mask(const struct sgl_gl *gl) {
	const bool *mask = gl->values.color_mask;
	const struct sgl_image *image = gl->surface.colors;
	bool alpha = sgl_layouts[image->format].has_alpha ? mask[3] : mask[0] || mask[1] || mask[2];
	return image->data ? pack((GLfloat[]){mask[0], mask[1], mask[2], alpha}) : 0;
}

static struct sgl_stencil stencil_of(const struct stencil_face *face) {
	return (struct sgl_stencil){face->function, face->fail, face->depth_fail, face->pass,
		sgl_clamp(face->reference, 0, UINT8_MAX), face->read_mask, face->write_mask};
}

static unsigned sample_mask(const struct sgl_gl *gl) {
	const struct values *values = &gl->values;
	if (gl->surface.samples == 1 || !values->sample_coverage) {
		return 0xf;
	}
	unsigned mask = (1U << lrintf(values->coverage * SGL_SAMPLES)) - 1;
	return values->coverage_inverted ? mask ^ 0xf : mask;
}

void gles_describe_state(const struct sgl_gl *gl, struct sgl_draw_state *state) {
	const struct values *values = &gl->values;
	bool tests_depth = values->depth_test && gl->surface.planes[SGL_DEPTH];
	bool offsets = values->polygon_offset_fill;
	*state = (struct sgl_draw_state){
		.program = gl->program->shaders,
		.viewport = {box_of(values->viewport), values->depth_range[0], values->depth_range[1]},
		.box = sgl_box_intersect(writable_box(gl), box_of(values->viewport)),
		.front_is_clockwise = values->front_face == GL_CW,
		.culls_front = values->cull_face && values->cull_mode != GL_BACK,
		.culls_back = values->cull_face && values->cull_mode != GL_FRONT,
		.line_width = fminf(values->line_width, SGL_MAX_LINE_WIDTH),
		.offset_factor = offsets ? values->offset_factor : 0,
		.offset_units = offsets ? values->offset_units : 0,
		.depth_function = tests_depth ? values->depth_function : GL_ALWAYS,
		.writes_depth = tests_depth && values->depth_mask,
		.tests_stencil = values->stencil_test && gl->surface.planes[SGL_STENCIL],
		.stencils = {stencil_of(&values->back), stencil_of(&values->front)},
		.sample_mask = sample_mask(gl),
		.alpha_to_coverage = values->sample_alpha_to_coverage && gl->surface.samples > 1,
		.blends = values->blend,
		.blending.color = pack(values->blend_color),
		.color_mask = color_mask(gl),
		.needs_derivatives = gl->program->shaders.derivatives,
	};
	for (int i = 0; i < 2; i++) {
		state->blending.equations[i] = values->blend_equations[i];
		state->blending.sources[i] = values->blend_sources[i];
		state->blending.destinations[i] = values->blend_destinations[i];
	}
}

const struct sgl_mipmap *gles_use_texture(struct sgl_gl *gl, int unit, enum sgl_texture_kind kind) {
	if (kind == SGL_TEXTURE_2D && gl->borrowed[unit].borrowed.data) {
		return &gl->borrowed[unit];
	}
	struct texture *texture = gl->textures[unit][kind];
	const struct sgl_mipmap *mipmap = texture->images ? gles_mipmap(texture) : NULL;
	if (mipmap) {
		texture->object.last_scene = gl->scene_number;
	}
	return mipmap;
}

static bool record_draw_state(struct sgl_gl *gl) {
	struct sgl_draw_state *state = sgl_scene_take(&gl->scene, sizeof(*state));
	if (state == NULL) {
		return false;
	}
	gles_describe_state(gl, state);
	for (int unit = 0; unit < SGL_TEXTURE_UNITS; unit++) {
		for (int kind = 0; kind < SGL_TEXTURE_KINDS; kind++) {
			const struct sgl_mipmap *mipmap = gles_use_texture(gl, unit, kind);
			// The unit may be lent another image before the scene runs.
			if (mipmap == &gl->borrowed[unit]) {
				mipmap = gles_record_bytes(gl, NULL, mipmap, sizeof(*mipmap));
				if (mipmap == NULL) {
					return false;
				}
			}
			state->textures[unit][kind] = mipmap;
			state->needs_derivatives |= mipmap && sgl_mipmap_needs_derivatives(mipmap);
		}
	}
	gl->recorded.state = state;
	return true;
}

static bool record_floats(
	struct sgl_gl *gl, const float **recorded, const void *floats, size_t size) {
	char *room = sgl_scene_take(&gl->scene, size + UNIFORM_ALIGNMENT - alignof(max_align_t));
	*recorded = room ? memcpy(room + -(uintptr_t)room % UNIFORM_ALIGNMENT, floats, size) : NULL;
	return room != NULL;
}

bool gles_record_state(struct sgl_gl *gl) {
	bool recorded = (gl->recorded.state || record_draw_state(gl)) &&
		(gl->recorded.uniforms ||
			record_floats(gl, &gl->recorded.uniforms, gl->program->uniforms,
				gl->program->shaders.uniform_size)) &&
		(gl->recorded.attribute_values ||
			record_floats(gl, &gl->recorded.attribute_values, gl->attribute_values,
				sizeof(gl->attribute_values)));
	return !no_memory(gl, !recorded);
}

void glClear(GLbitfield mask) {
	struct sgl_gl *gl = ENTER();
	if (bad_value(gl, mask & ~(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT),
			"unknown bits in the mask") ||
		!gles_begin_drawing(gl) || sgl_box_empty(writable_box(gl))) {
		return;
	}
	const struct values *values = &gl->values;
	struct sgl_clear clear = {.box = writable_box(gl),
		.values = {[SGL_COLOR] = pack(values->clear_color),
			[SGL_STENCIL] = (uint8_t)values->clear_stencil}};
	memcpy(&clear.values[SGL_DEPTH], &values->clear_depth, sizeof(float));
	if (mask & GL_COLOR_BUFFER_BIT) {
		clear.masks[SGL_COLOR] = color_mask(gl);
	}
	if ((mask & GL_DEPTH_BUFFER_BIT) && gl->surface.planes[SGL_DEPTH] && values->depth_mask) {
		clear.masks[SGL_DEPTH] = UINT32_MAX;
	}
	if ((mask & GL_STENCIL_BUFFER_BIT) && gl->surface.planes[SGL_STENCIL]) {
		clear.masks[SGL_STENCIL] = values->front.write_mask | ~(uint32_t)UINT8_MAX;
	}
	// Rectangles have neither depth nor stencil, so those may be cleared before them.
	if (gl->frame.recording.pieces.count > 0 && !gles_clear_as_rectangle(gl, &clear) &&
		!gles_restart_drawing(gl)) {
		return;
	}
	if (sgl_clear_has_effect(&clear)) {
		struct sgl_clear *kept = sgl_scene_take(&gl->scene, sizeof(*kept));
		no_memory(gl,
			kept == NULL ||
				!sgl_scene_add(
					&gl->scene, &(struct sgl_draw){.clear = memcpy(kept, &clear, sizeof(clear))}));
	}
}
