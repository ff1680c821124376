#include "softgl/context.h"
#include "softgl/run/pool.h"
#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern const struct sgl_kernels SGL_EACH_LEVEL(sgl_kernels);

static const struct sgl_kernels *const kernels_by_level[] = {SGL_EACH_LEVEL_ADDRESS(sgl_kernels)};

struct sgl_context *sgl_create_recorder(enum sgl_level level) {
	assert(sgl_level_supported(level));
	struct sgl_context *gl = calloc(1, sizeof(*gl));
	if (gl) {
		gl->level = level;
		gl->cache_size = sysconf(_SC_LEVEL3_CACHE_SIZE);
		gl->kernels = kernels_by_level[level];
	}
	return gl;
}

struct sgl_context *sgl_create(enum sgl_level level, int threads) {
	struct sgl_context *gl = sgl_create_recorder(level);
	if (gl == NULL) {
		return NULL;
	}
	gl->pool = sgl_pool_create(threads, false);
	if (gl->pool == NULL) {
		sgl_destroy(gl);
		return NULL;
	}
	return gl;
}

void sgl_destroy(struct sgl_context *gl) {
	if (gl == NULL) {
		return;
	}
	sgl_pool_destroy(gl->pool);
	sgl_array_finish(&gl->vertices);
	sgl_arena_finish(&gl->frame.layers);
	sgl_array_finish(&gl->frame.pieces);
	sgl_array_finish(&gl->tiles.ends);
	sgl_array_finish(&gl->tiles.bins);
	free(gl);
}

int sgl_thread_count(const struct sgl_context *gl) {
	return sgl_pool_thread_count(gl->pool);
}

const struct sgl_report *sgl_report(const struct sgl_context *gl) {
	return &gl->report;
}

const struct sgl_piece *sgl_pieces(const struct sgl_context *gl, size_t *count) {
	*count = gl->frame.pieces.count;
	return gl->frame.pieces.data;
}

double sgl_work(const struct sgl_context *gl) {
	return gl->frame.work;
}

const struct sgl_image *sgl_target(const struct sgl_context *gl) {
	return &gl->target;
}

enum sgl_level sgl_level_of(const struct sgl_context *gl) {
	return gl->level;
}

static bool is_valid(const struct sgl_image *image) {
	return image->width > 0 && image->width <= SGL_MAX_SIZE && image->height > 0 &&
		image->height <= SGL_MAX_SIZE && image->format < SGL_FORMAT_COUNT;
}

void sgl_bind_target(struct sgl_context *gl, const struct sgl_image *target) {
	assert(is_valid(target));
	if (gl->frame.pieces.count > 0 && !sgl_finish(gl)) {
		gl->out_of_memory = true;
	}
	gl->target = *target;
	sgl_foveate(gl, NULL);
	gl->state.viewport = (struct sgl_box){0, 0, target->width, target->height};
}

void sgl_viewport(struct sgl_context *gl, struct sgl_box viewport) {
	gl->state.viewport = viewport;
}

void sgl_scissor(struct sgl_context *gl, const struct sgl_box *boxes, size_t count) {
	gl->state.scissor = boxes;
	gl->state.scissor_count = count;
}

void sgl_blend(struct sgl_context *gl, enum sgl_blend blend) {
	gl->state.blend = blend;
}

void sgl_bind_texture(struct sgl_context *gl, int unit, const struct sgl_sampler *sampler) {
	assert(unit >= 0 && unit < SGL_MAX_TEXTURES && is_valid(&sampler->image));
	gl->state.samplers[unit] = *sampler;
}

void sgl_use_program(struct sgl_context *gl, const struct sgl_program *program) {
	assert(program->varying_count <= SGL_MAX_VARYINGS);
	gl->state.program = program;
}

void sgl_uniforms(struct sgl_context *gl, int location, int count, const float *values) {
	assert(location >= 0 && count >= 0 && location + count <= SGL_MAX_UNIFORMS);
	memcpy(gl->state.uniforms + location, values, count * sizeof(*values));
}

void sgl_vertex_array(struct sgl_context *gl, int index, struct sgl_vertex_array array) {
	assert(index >= 0 && index < SGL_MAX_ATTRIBUTES);
	gl->state.attributes[index] = array;
}

void sgl_full_rate(struct sgl_context *gl, bool full_rate) {
	gl->state.full_rate = full_rate;
}
