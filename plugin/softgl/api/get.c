// glGet*() and glGetString().
#include "softgl/api/gles.h"
#include "softgl/format.h"

enum type {
	INTEGER,
	BOOLEAN,
	REAL,
	FRACTION, // as an integer, 1 is the largest there is
};

struct answer {
	double values[4];
	int count;
	bool fractions;
};

#define FIELD(member, type, count) offsetof(struct values, member), type, count

static const struct {
	GLenum name;
	size_t offset;
	enum type type;
	int count;
} fields[] = {
	{GL_VIEWPORT, FIELD(viewport, INTEGER, 4)},
	{GL_SCISSOR_BOX, FIELD(scissor, INTEGER, 4)},
	{GL_DEPTH_RANGE, FIELD(depth_range, FRACTION, 2)},
	{GL_LINE_WIDTH, FIELD(line_width, REAL, 1)},
	{GL_POLYGON_OFFSET_FACTOR, FIELD(offset_factor, REAL, 1)},
	{GL_POLYGON_OFFSET_UNITS, FIELD(offset_units, REAL, 1)},
	{GL_SAMPLE_COVERAGE_VALUE, FIELD(coverage, REAL, 1)},
	{GL_SAMPLE_COVERAGE_INVERT, FIELD(coverage_inverted, BOOLEAN, 1)},
	{GL_DEPTH_WRITEMASK, FIELD(depth_mask, BOOLEAN, 1)},
	{GL_COLOR_WRITEMASK, FIELD(color_mask, BOOLEAN, 4)},
	{GL_CULL_FACE_MODE, FIELD(cull_mode, INTEGER, 1)},
	{GL_FRONT_FACE, FIELD(front_face, INTEGER, 1)},
	{GL_DEPTH_FUNC, FIELD(depth_function, INTEGER, 1)},
	{GL_STENCIL_FUNC, FIELD(front.function, INTEGER, 1)},
	{GL_STENCIL_REF, FIELD(front.reference, INTEGER, 1)},
	{GL_STENCIL_VALUE_MASK, FIELD(front.read_mask, INTEGER, 1)},
	{GL_STENCIL_FAIL, FIELD(front.fail, INTEGER, 1)},
	{GL_STENCIL_PASS_DEPTH_FAIL, FIELD(front.depth_fail, INTEGER, 1)},
	{GL_STENCIL_PASS_DEPTH_PASS, FIELD(front.pass, INTEGER, 1)},
	{GL_STENCIL_WRITEMASK, FIELD(front.write_mask, INTEGER, 1)},
	{GL_STENCIL_BACK_FUNC, FIELD(back.function, INTEGER, 1)},
	{GL_STENCIL_BACK_REF, FIELD(back.reference, INTEGER, 1)},
	{GL_STENCIL_BACK_VALUE_MASK, FIELD(back.read_mask, INTEGER, 1)},
	{GL_STENCIL_BACK_FAIL, FIELD(back.fail, INTEGER, 1)},
	{GL_STENCIL_BACK_PASS_DEPTH_FAIL, FIELD(back.depth_fail, INTEGER, 1)},
	{GL_STENCIL_BACK_PASS_DEPTH_PASS, FIELD(back.pass, INTEGER, 1)},
	{GL_STENCIL_BACK_WRITEMASK, FIELD(back.write_mask, INTEGER, 1)},
	{GL_BLEND_EQUATION_RGB, FIELD(blend_equations[0], INTEGER, 1)},
	{GL_BLEND_EQUATION_ALPHA, FIELD(blend_equations[1], INTEGER, 1)},
	{GL_BLEND_SRC_RGB, FIELD(blend_sources[0], INTEGER, 1)},
	{GL_BLEND_SRC_ALPHA, FIELD(blend_sources[1], INTEGER, 1)},
	{GL_BLEND_DST_RGB, FIELD(blend_destinations[0], INTEGER, 1)},
	{GL_BLEND_DST_ALPHA, FIELD(blend_destinations[1], INTEGER, 1)},
	{GL_BLEND_COLOR, FIELD(blend_color, FRACTION, 4)},
	{GL_COLOR_CLEAR_VALUE, FIELD(clear_color, FRACTION, 4)},
	{GL_DEPTH_CLEAR_VALUE, FIELD(clear_depth, FRACTION, 1)},
	{GL_STENCIL_CLEAR_VALUE, FIELD(clear_stencil, INTEGER, 1)},
	{GL_PACK_ALIGNMENT, FIELD(pack_alignment, INTEGER, 1)},
	{GL_UNPACK_ALIGNMENT, FIELD(unpack_alignment, INTEGER, 1)},
	{GL_ACTIVE_TEXTURE, FIELD(active_texture, INTEGER, 1)},
	{GL_GENERATE_MIPMAP_HINT, FIELD(mipmap_hint, INTEGER, 1)},
	{GL_FRAGMENT_SHADER_DERIVATIVE_HINT_OES, FIELD(derivative_hint, INTEGER, 1)},
};

static bool read_field(const struct values *values, GLenum name, struct answer *answer) {
	for (size_t i = 0; i < LENGTH(fields); i++) {
		if (fields[i].name != name) {
			continue;
		}
		const void *field = (const char *)values + fields[i].offset;
		enum type type = fields[i].type;
		*answer = (struct answer){.count = fields[i].count, .fractions = type == FRACTION};
		for (int j = 0; j < answer->count; j++) {
			answer->values[j] = type == INTEGER ? ((const GLint *)field)[j]
				: type == BOOLEAN               ? ((const bool *)field)[j]
												: (double)((const GLfloat *)field)[j];
		}
		return true;
	}
	return false;
}

struct fact {
	GLenum name;
	int count, values[2];
};

static bool find_fact(const struct fact *facts, size_t count, GLenum name, struct answer *answer) {
	for (size_t i = 0; i < count; i++) {
		if (facts[i].name == name) {
			*answer =
				(struct answer){{facts[i].values[0], facts[i].values[1]}, facts[i].count, false};
			return true;
		}
	}
	return false;
}

static const struct fact limits[] = {
	{GL_ALIASED_LINE_WIDTH_RANGE, 2, {1, SGL_MAX_LINE_WIDTH}},
	{GL_ALIASED_POINT_SIZE_RANGE, 2, {1, SGL_MAX_POINT_SIZE}},
	{GL_MAX_VIEWPORT_DIMS, 2, {SGL_MAX_SIZE, SGL_MAX_SIZE}},
	{GL_MAX_TEXTURE_SIZE, 1, {SGL_MAX_SIDE}},
	{GL_MAX_CUBE_MAP_TEXTURE_SIZE, 1, {SGL_MAX_SIDE}},
	{GL_MAX_RENDERBUFFER_SIZE, 1, {SGL_MAX_SIDE}},
	{GL_MAX_VERTEX_ATTRIBS, 1, {SGL_MAX_ATTRIBUTES}},
	{GL_MAX_VARYING_VECTORS, 1, {SGL_MAX_VARYINGS / 4}},
	{GL_MAX_VERTEX_UNIFORM_VECTORS, 1, {SGL_MAX_UNIFORM_FLOATS / 4}},
	{GL_MAX_FRAGMENT_UNIFORM_VECTORS, 1, {SGL_MAX_UNIFORM_FLOATS / 4}},
	{GL_MAX_TEXTURE_IMAGE_UNITS, 1, {SGL_TEXTURE_UNITS}},
	{GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, 1, {SGL_TEXTURE_UNITS}},
	{GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS, 1, {0}},
	{GL_MAX_SAMPLES_EXT, 1, {SGL_SAMPLES}},
	{GL_MAX_VIEWS_OVR, 1, {SGL_MAX_VIEWS}},
	{GL_SUBPIXEL_BITS, 1, {SGL_SUBPIXEL_BITS}},
	{GL_IMPLEMENTATION_COLOR_READ_FORMAT, 1, {GL_BGRA_EXT}},
	{GL_IMPLEMENTATION_COLOR_READ_TYPE, 1, {GL_UNSIGNED_BYTE}},
	{GL_SHADER_COMPILER, 1, {GL_FALSE}},
	{GL_NUM_SHADER_BINARY_FORMATS, 1, {0}},
	{GL_SHADER_BINARY_FORMATS, 0, {0}},
	{GL_NUM_COMPRESSED_TEXTURE_FORMATS, 1, {0}},
	{GL_COMPRESSED_TEXTURE_FORMATS, 0, {0}},
};

static bool read_binding(struct sgl_gl *gl, GLenum name, struct answer *answer) {
	struct texture **unit = gl->textures[gl->values.active_texture - GL_TEXTURE0];
	const struct fact bindings[] = {
		{GL_ARRAY_BUFFER_BINDING, 1, {name_of(gl->array_buffer)}},
		{GL_ELEMENT_ARRAY_BUFFER_BINDING, 1, {name_of(gl->element_buffer)}},
		{GL_CURRENT_PROGRAM, 1, {name_of(gl->program)}},
		{GL_FRAMEBUFFER_BINDING, 1, {name_of(gl->framebuffer)}},
		{GL_RENDERBUFFER_BINDING, 1, {name_of(gl->renderbuffer)}},
		{GL_TEXTURE_BINDING_2D, 1, {name_of(unit[SGL_TEXTURE_2D])}},
		{GL_TEXTURE_BINDING_CUBE_MAP, 1, {name_of(unit[SGL_TEXTURE_CUBE])}},
	};
	return find_fact(bindings, LENGTH(bindings), name, answer);
}

static bool read_surface(struct sgl_gl *gl, GLenum name, struct answer *answer) {
	struct sgl_surface surface;
	if (gles_describe_surface(gl, &surface) != GL_FRAMEBUFFER_COMPLETE) {
		surface = (struct sgl_surface){0};
	}
	const struct sgl_layout *layout =
		surface.colors->data ? &sgl_layouts[surface.colors->format] : &(struct sgl_layout){0};
	const struct fact facts[] = {
		{GL_RED_BITS, 1, {layout->channels[SGL_RED].bits}},
		{GL_GREEN_BITS, 1, {layout->channels[SGL_GREEN].bits}},
		{GL_BLUE_BITS, 1, {layout->channels[SGL_BLUE].bits}},
		{GL_ALPHA_BITS, 1, {layout->has_alpha ? layout->channels[SGL_ALPHA].bits : 0}},
		{GL_DEPTH_BITS, 1, {surface.planes[SGL_DEPTH] ? 24 : 0}},
		{GL_STENCIL_BITS, 1, {surface.planes[SGL_STENCIL] ? 8 : 0}},
		{GL_SAMPLE_BUFFERS, 1, {surface.samples > 1}},
		{GL_SAMPLES, 1, {surface.samples > 1 ? surface.samples : 0}},
	};
	return find_fact(facts, LENGTH(facts), name, answer);
}

static struct answer ask(struct sgl_gl *gl, GLenum name) {
	const bool *on = gles_find_switch(gl, name);
	struct answer answer = {{on && *on}, on != NULL, false};
	bad_enum(gl,
		!on && !read_field(&gl->values, name, &answer) &&
			!find_fact(limits, LENGTH(limits), name, &answer) && !read_binding(gl, name, &answer) &&
			!read_surface(gl, name, &answer),
		"unknown parameter");
	return answer;
}

bool gles_answer(
	struct sgl_gl *gl, const GLint (*answers)[2], size_t count, GLenum name, GLint *value) {
	for (size_t i = 0; i < count; i++) {
		if ((GLenum)answers[i][0] == name) {
			*value = answers[i][1];
			return true;
		}
	}
	gles_fail(gl, GL_INVALID_ENUM, "unknown parameter");
	return false;
}

void glGetBooleanv(GLenum pname, GLboolean *data) {
	struct answer answer = ask(ENTER(), pname);
	for (int i = 0; i < answer.count; i++) {
		data[i] = answer.values[i] != 0;
	}
}

void glGetFloatv(GLenum pname, GLfloat *data) {
	struct answer answer = ask(ENTER(), pname);
	for (int i = 0; i < answer.count; i++) {
		data[i] = (GLfloat)answer.values[i];
	}
}

void glGetIntegerv(GLenum pname, GLint *data) {
	struct answer answer = ask(ENTER(), pname);
	for (int i = 0; i < answer.count; i++) {
		data[i] = round_to_integer(answer.values[i] * (answer.fractions ? INT32_MAX : 1));
	}
}

const GLubyte *glGetString(GLenum name) {
	struct sgl_gl *gl = ENTER();
	switch (name) {
	case GL_VENDOR:
		return (const GLubyte *)"fovea";
	case GL_RENDERER:
		return (const GLubyte *)"softgl";
	case GL_VERSION:
		return (const GLubyte *)"OpenGL ES 2.0 softgl " FOVEA_VERSION;
	case GL_SHADING_LANGUAGE_VERSION:
		return (const GLubyte *)"C11";
	case GL_EXTENSIONS:
		return (const GLubyte *)"GL_EXT_multisampled_render_to_texture GL_EXT_read_format_bgra "
								"GL_EXT_texture_format_BGRA8888 GL_OES_depth24 "
								"GL_OES_element_index_uint GL_OES_fbo_render_mipmap "
								"GL_OES_packed_depth_stencil GL_OES_rgb8_rgba8 "
								"GL_OES_standard_derivatives GL_OES_texture_npot GL_OVR_multiview "
								"GL_OVR_multiview2 GL_OVR_multiview_multisampled_render_to_texture";
	default:
		gles_fail(gl, GL_INVALID_ENUM, "unknown string");
		return NULL;
	}
}
