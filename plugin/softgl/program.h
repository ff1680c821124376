// A program is a pair of C functions. fragment.h has what the second is written with.
#ifndef SOFTGL_PROGRAM_H
#define SOFTGL_PROGRAM_H

#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define SGL_INLINE static inline __attribute__((always_inline))

enum {
	SGL_MAX_ATTRIBUTES = 8,
	SGL_MAX_VARYINGS = 32, // floats
	SGL_MAX_UNIFORM_FLOATS = 4096,
	SGL_TEXTURE_UNITS = 8,
	SGL_MAX_SPAN = 128, // fragments that have inputs
	// One more attribute, whose first float is the number of the view being drawn.
	SGL_VIEW_ID = SGL_MAX_ATTRIBUTES,
};

struct sgl_vertex_array {
	const float *data;
	int stride; // in floats
};

struct sgl_vertex {
	alignas(16) float position[4]; // in clip space
	float varyings[SGL_MAX_VARYINGS];
	float point_size; // read only for points
};

// Each vertex has four floats of each attribute.
static inline const float *sgl_attribute(
	const struct sgl_vertex_array *attributes, int index, int vertex) {
	return attributes[index].data + (ptrdiff_t)vertex * attributes[index].stride;
}

// GLSL's `matrix * vector`, for a matrix of four columns. Writes the first `count` floats.
static inline void sgl_transform(float *to, int count, const void *matrix, const float vector[4]) {
	typedef float column __attribute__((vector_size(16), aligned(4), may_alias));
	const column *columns = matrix;
	column sum = columns[0] * vector[0] + columns[1] * vector[1] + columns[2] * vector[2] +
		columns[3] * vector[3];
	memcpy(to, &sum, count * sizeof(float));
}

// What has been interpolated for a span, a row for each quantity.
struct sgl_inputs {
	alignas(64) float x[SGL_MAX_SPAN], y[SGL_MAX_SPAN], z[SGL_MAX_SPAN];
	float inverse_w[SGL_MAX_SPAN]; // negated on back faces
	float varyings[SGL_MAX_VARYINGS + 2][SGL_MAX_SPAN]; // a point's coordinates come last
};

enum sgl_texture_kind {
	SGL_TEXTURE_2D,
	SGL_TEXTURE_CUBE,
	SGL_TEXTURE_ARRAY,
	SGL_TEXTURE_KINDS,
};

// Fragments to shade together: 2×2 quads, from anywhere in a tile.
struct sgl_span {
	int padding[2]; // compiled shaders rely on where the other members lie
	int count;
	const void *more_padding;
	const float *uniforms;
	const struct sgl_inputs *inputs;
	int varying_count;
	int view;
	const struct sgl_mipmap *const (*textures)[SGL_TEXTURE_KINDS]; // by unit
	int32_t *discarded; // NULL unless the program discards
	bool has_derivatives; // each quad lies in the plane of one triangle
};

// Both run on any thread, and on several at once.
typedef void sgl_vertex_shader(const struct sgl_vertex_array *attributes, const float *uniforms,
	struct sgl_vertex *vertices, int count);
// Writes ARGB8888. `colors` has room for the span, rounded up to whole vectors.
typedef void sgl_fragment_shader(const struct sgl_span *span, uint32_t *colors);

// What a fragment shader promises to compute. Upright rectangles of such a program are drawn by
// specialised kernels, without calling the shader.
enum sgl_idiom {
	SGL_IDIOM_NONE,
	SGL_IDIOM_SOLID, // uniforms 0 to 3, as red, green, blue and alpha
	SGL_IDIOM_TEXTURE, // the 2D texture of unit 0 at varyings 0 and 1, times uniform 0
};

struct sgl_name {
	const char *name;
	int location;
};

// The location of a member, where a program's uniforms are a struct of floats.
#define SGL_LOCATION(type, member) ((int)(offsetof(type, member) / sizeof(float)))

struct sgl_program {
	sgl_vertex_shader *vertex;
	sgl_fragment_shader *fragment;
	int varying_count; // floats
	enum sgl_idiom idiom;
	size_t uniform_size; // bytes
	bool discards; // calls sgl_discard()
	bool derivatives; // calls sgl_dfdx() or sgl_dfdy()
	// For glGetAttribLocation() and glGetUniformLocation(). Each may be NULL, or ends with a NULL
	// name, and must last as long as the program.
	const struct sgl_name *attribute_names, *uniform_names;
};

#endif
