#include "softgl/scenes.h"

enum {
	MAX_VERTICES = 300
};

void take_use(struct take *take, enum program_id id) {
	take->program = api_use(take->gl, id);
	take->gl->Uniform4fv(take->gl->GetUniformLocation(take->program, "jitter"), 1, take->jitter);
}

void take_vertices(struct take *take, struct test_vertex *vertices, int count, float reach) {
	for (struct test_vertex *vertex = vertices; vertex < vertices + count; vertex++) {
		float w = any_real(take, 0.6, 3);
		for (int i = 0; i < 4; i++) {
			vertex->position[i] = i < 3 ? any_real(take, -reach, reach) * w : w;
			vertex->color[i] = any_real(take, 0, 1);
			vertex->place[i] = i < 3 ? any_real(take, -1.2, 1.2) : any_real(take, 1, 30);
		}
	}
	for (int i = 0; i < 3; i++) {
		take->gl->EnableVertexAttribArray(i);
		take->gl->VertexAttribPointer(
			i, 4, GL_FLOAT, false, sizeof(*vertices), (vec4 *)vertices + i);
	}
}

void take_triangles(struct take *take, int count, float reach) {
	struct test_vertex vertices[MAX_VERTICES];
	take_vertices(take, vertices, 3 * count, reach);
	take->gl->DrawArrays(GL_TRIANGLES, 0, 3 * count);
}

void take_clear(struct take *take) {
	float color[4];
	for (int i = 0; i < 4; i++) {
		color[i] = any_real(take, 0, 1);
	}
	take->gl->ClearColor(color[0], color[1], color[2], color[3]);
	take->gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

static void toggle(struct take *take, GLenum capability) {
	(any_int(take, 0, 1) ? take->gl->Enable : take->gl->Disable)(capability);
}

static void any_box(struct take *take, void (*set)(GLint, GLint, GLsizei, GLsizei)) {
	int x = any_int(take, -30, 70), y = any_int(take, -30, 60), width = any_int(take, 50, 190);
	set(x, y, width, any_int(take, 50, 160));
}

static void intersections(struct take *take) {
	take->gl->Enable(GL_DEPTH_TEST);
	take_triangles(take, 12, 1);
}

static void small_triangles(struct take *take) {
	take->gl->Enable(GL_DEPTH_TEST);
	for (int draw = 0; draw < 3; draw++) {
		struct test_vertex vertices[MAX_VERTICES];
		take_vertices(take, vertices, MAX_VERTICES, 0.9F);
		for (int i = 0; i < MAX_VERTICES; i++) {
			glm_vec4_lerp(
				vertices[i / 3 * 3].position, vertices[i].position, 0.15F, vertices[i].position);
		}
		take->gl->DrawArrays(GL_TRIANGLES, 0, MAX_VERTICES);
	}
}

static void strips_and_culling(struct take *take) {
	for (int draw = 0; draw < 4; draw++) {
		toggle(take, GL_CULL_FACE);
		take->gl->CullFace(PICK(take, GL_FRONT, GL_BACK, GL_FRONT, GL_BACK, GL_FRONT_AND_BACK));
		take->gl->FrontFace(PICK(take, GL_CW, GL_CCW));
		struct test_vertex vertices[10];
		take_vertices(take, vertices, 10, 1);
		int first = any_int(take, 0, 2), count = any_int(take, 2, 8);
		take->gl->DrawArrays(
			PICK(take, GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN), first, count);
	}
}

// Past every plane, far past the sides, and behind the eye.
static void clipping(struct take *take) {
	take->gl->Enable(GL_DEPTH_TEST);
	struct test_vertex vertices[24];
	take_vertices(take, vertices, 24, 1.8F);
	for (int i = 0; i < 24; i += 4) {
		if (any_int(take, 0, 1)) {
			vertices[i].position[3] *= -1;
		} else {
			vertices[i].position[i / 4 % 2] *= 500;
		}
	}
	take->gl->DrawArrays(GL_TRIANGLES, 0, 24);
}

static GLuint maybe_buffer(struct take *take, GLenum target, const void **data, size_t size) {
	GLuint buffer = 0;
	if (any_int(take, 0, 1)) {
		take->gl->GenBuffers(1, &buffer);
	}
	take->gl->BindBuffer(target, buffer);
	if (buffer) {
		take->gl->BufferData(target, (GLsizeiptr)size + 8, NULL, GL_STATIC_DRAW);
		take->gl->BufferSubData(target, 8, (GLsizeiptr)size, *data);
		*data = (void *)8;
	}
	return buffer;
}

static void indices(struct take *take) {
	take->gl->Enable(GL_DEPTH_TEST);
	struct test_vertex vertices[250];
	take_vertices(take, vertices, 250, 1);
	for (int size = 1; size <= 4; size *= 2) {
		uint32_t words[12];
		int first = any_int(take, 0, 40), last = first + (any_int(take, 0, 1) ? 6 : 200);
		for (int i = 0; i < 12; i++) {
			memcpy((char *)words + i * size, &(int){any_int(take, first, last)}, size);
		}
		const void *data = words;
		GLuint buffer = maybe_buffer(take, GL_ELEMENT_ARRAY_BUFFER, &data, sizeof(words));
		take->gl->DrawElements(PICK(take, GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN),
			12 - 3 * (size / 2),
			size == 1       ? GL_UNSIGNED_BYTE
				: size == 2 ? GL_UNSIGNED_SHORT
							: GL_UNSIGNED_INT,
			data);
		take->gl->DeleteBuffers(1, &buffer);
	}
}

static void attribute_types(struct take *take) {
	static const struct {
		GLenum type;
		float most;
	} types[] = {{GL_BYTE, 127}, {GL_UNSIGNED_BYTE, 255}, {GL_SHORT, 32767},
		{GL_UNSIGNED_SHORT, 65535}, {GL_FIXED, 1}, {GL_FLOAT, 1}};
	for (size_t i = 0; i < LENGTH(types); i++) {
		struct test_vertex vertices[6];
		take->gl->BindBuffer(GL_ARRAY_BUFFER, 0);
		take_vertices(take, vertices, 6, 1);
		uint32_t words[64];
		for (size_t j = 0; j < LENGTH(words); j++) {
			words[j] = types[i].type == GL_FIXED ? (uint32_t)any_int(take, -9999, 70000)
												 : random_word(&take->random);
			if (types[i].type == GL_FLOAT) {
				memcpy(&words[j], &(float){any_real(take, 0, 1)}, 4);
			}
		}
		const void *data = words;
		GLuint buffer = maybe_buffer(take, GL_ARRAY_BUFFER, &data, sizeof(words));
		bool normalized = any_int(take, 0, 1);
		int size = any_int(take, 1, 4), stride = (int)PICK(take, 0, 16, 20, 36);
		float scale = normalized ? 1 : 1 / types[i].most;
		take->gl->VertexAttribPointer(1, size, types[i].type, normalized, stride, data);
		take->gl->Uniform4f(take->gl->GetUniformLocation(take->program, "tint"), scale, scale,
			scale, size < 4 ? 0.7F : scale);
		if (any_int(take, 0, 5) == 0) {
			take->gl->DisableVertexAttribArray(1);
			take->gl->VertexAttrib3f(1, 0.5F / scale, 0.2F / scale, 0.9F / scale);
		}
		take->gl->DrawArrays(GL_TRIANGLES, 0, 6);
		take->gl->DeleteBuffers(1, &buffer);
	}
}

static void points(struct take *take) {
	struct test_vertex vertices[25];
	take_use(take, PROGRAM_POINT);
	take->gl->Enable(GL_DEPTH_TEST);
	take_vertices(take, vertices, 25, 1);
	take->gl->DrawArrays(GL_POINTS, 0, 25);
}

static void lines(struct take *take) {
	for (GLenum mode = GL_LINES; mode <= GL_LINE_STRIP; mode++) {
		struct test_vertex vertices[4];
		take_vertices(take, vertices, 4, 0.95F);
		vertices[1].position[2] *= 2; // for the near or the far plane to cut
		take->gl->LineWidth((float)PICK(take, 1, 1, 2, 5));
		take->gl->DrawArrays(mode, 0, 4);
	}
}

static void depth(struct take *take) {
	take->gl->ClearDepthf(any_real(take, 0.3, 1));
	take->gl->Clear(GL_DEPTH_BUFFER_BIT);
	take->gl->Enable(GL_DEPTH_TEST);
	for (int draw = 0; draw < 5; draw++) {
		take->gl->DepthFunc(any_int(take, GL_NEVER, GL_ALWAYS));
		take->gl->DepthMask(any_int(take, 0, 3) > 0);
		float near = any_real(take, 0, 1);
		take->gl->DepthRangef(near, any_real(take, 0, 1));
		take_triangles(take, 3, 1);
	}
}

// The same triangles twice, in other colours.
static void decals(struct take *take) {
	struct test_vertex vertices[12];
	take_vertices(take, vertices, 12, 0.95F);
	take->gl->Enable(GL_DEPTH_TEST);
	take->gl->DrawArrays(GL_TRIANGLES, 0, 12);
	take->gl->DepthFunc(PICK(take, GL_LESS, GL_LEQUAL, GL_EQUAL));
	toggle(take, GL_POLYGON_OFFSET_FILL);
	float sign = any_int(take, 0, 2) ? -1 : 1;
	take->gl->PolygonOffset(sign * (float)any_int(take, 0, 3), sign * 16);
	take->gl->Uniform4f(take->gl->GetUniformLocation(take->program, "tint"), 0.2F, 1, 0.5F, 1);
	take->gl->DrawArrays(GL_TRIANGLES, 0, 12);
}

// The last draws paint each bit of the stencil buffer into the picture.
static void stencil(struct take *take) {
	const struct api *gl = take->gl;
	gl->ClearStencil((GLint)PICK(take, 0, 1, 254, 255));
	gl->StencilMask(PICK(take, 0xff, 0xff, 0xf3));
	gl->Clear(GL_STENCIL_BUFFER_BIT);
	gl->Enable(GL_STENCIL_TEST);
	gl->Enable(GL_DEPTH_TEST);
	take_use(take, take->seed % 3 ? PROGRAM_COLOR : PROGRAM_DISCARD);
	for (int draw = 0; draw < 2; draw++) {
		for (GLenum face = GL_FRONT; face <= GL_BACK; face++) {
			GLenum operations[3], function = any_int(take, GL_NEVER, GL_ALWAYS);
			for (int i = 0; i < 3; i++) {
				operations[i] = PICK(take, GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR,
					GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP);
			}
			gl->StencilOpSeparate(face, operations[0], operations[1], operations[2]);
			GLint reference = (GLint)PICK(take, 0, 1, 2, 254, 255);
			gl->StencilFuncSeparate(face, function, reference, PICK(take, 0xff, 0xff, 0x03));
			gl->StencilMaskSeparate(face, PICK(take, 0xff, 0xff, 0x81));
		}
		take_triangles(take, 6, 1);
	}
	take_use(take, PROGRAM_COLOR);
	gl->Disable(GL_DEPTH_TEST);
	gl->Enable(GL_BLEND);
	gl->BlendFunc(GL_ONE, GL_ONE);
	gl->StencilMask(0);
	gl->StencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
	gl->ColorMask(false, false, false, true);
	gl->ClearColor(0, 0, 0, 0);
	gl->Clear(GL_COLOR_BUFFER_BIT);
	gl->VertexAttribPointer(0, 2, GL_FLOAT, false, 0, (float[]){-2, -2, 5, -2, -2, 5});
	gl->DisableVertexAttribArray(1);
	gl->DisableVertexAttribArray(2);
	for (int bit = 0; bit < 8; bit++) {
		gl->StencilFunc(GL_EQUAL, 0xff, 1 << bit);
		gl->VertexAttrib4f(1, 0, 0, 0, (float)(10 + 5 * bit) / 255);
		gl->DrawArrays(GL_TRIANGLES, 0, 3);
	}
}

static void scissor_and_viewport(struct take *take) {
	take->gl->Enable(GL_DEPTH_TEST);
	for (int draw = 0; draw < 4; draw++) {
		toggle(take, GL_SCISSOR_TEST);
		any_box(take, take->gl->Scissor);
		any_box(take, take->gl->Viewport);
		if (any_int(take, 0, 2) == 0) {
			take_clear(take);
		}
		take_triangles(take, 3, 1.6F);
	}
}

static GLenum any_factor(struct take *take, bool source) {
	int number = any_int(take, 0, source ? 14 : 13);
	return number < 2 ? number
		: number < 6  ? GL_CONSTANT_COLOR + number - 2
					  : GL_SRC_COLOR + number - 6;
}

// Each draw is one triangle over an opaque picture, so that rounding does not pile up.
static void blending(struct take *take) {
	take_triangles(take, 6, 1.3F);
	take->gl->Enable(GL_BLEND);
	take->gl->Enable(GL_SCISSOR_TEST);
	for (int half = 0; half < 2; half++) {
		GLenum choices[6];
		for (int i = 0; i < 6; i++) {
			choices[i] = i < 4
				? any_factor(take, i % 2 == 0)
				: PICK(take, GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT);
		}
		take->gl->BlendFuncSeparate(choices[0], choices[1], choices[2], choices[3]);
		take->gl->BlendEquationSeparate(choices[4], choices[5]);
		take->gl->BlendColor(0.8F, any_real(take, 0, 1), 0.2F, 0.6F);
		take->gl->Scissor(half * 75, 0, 75 + half * 200, 200);
		take_triangles(take, 1, 1.5F);
	}
}

// Opaque, masked, translucent and discarding draws in any order, which is what defers shading and
// brings it forward.
static void mixture(struct take *take) {
	take->gl->Enable(GL_DEPTH_TEST);
	take->gl->BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
	for (int draw = 0; draw < 8; draw++) {
		int kind = any_int(take, 0, 6), mask = kind == 0 ? 5 : kind == 1 ? 0 : 15;
		take->gl->ColorMask(mask & 1, mask & 2, mask & 4, mask & 8);
		(kind == 2 ? take->gl->Enable : take->gl->Disable)(GL_BLEND);
		take_use(take, kind == 3 ? PROGRAM_DISCARD : PROGRAM_COLOR);
		take_triangles(take, 2, 1);
		if (any_int(take, 0, 5) == 0) {
			take->gl->Clear(PICK(take, GL_DEPTH_BUFFER_BIT, GL_COLOR_BUFFER_BIT * (mask != 15)));
		}
		if (any_int(take, 0, 5) == 0) {
			take->gl->Flush();
		}
	}
}

static void color_mask(struct take *take) {
	for (int draw = 0; draw < 2; draw++) {
		int mask = any_int(take, 0, 15);
		take->gl->ColorMask(mask & 1, mask & 2, mask & 4, mask & 8);
		take_clear(take);
		take_triangles(take, 4, 1);
	}
}

static void discard(struct take *take) {
	take_use(take, PROGRAM_DISCARD);
	take->gl->DepthFunc(PICK(take, GL_LESS, GL_NOTEQUAL));
	intersections(take);
}

static void builtins(struct take *take) {
	take_use(take, PROGRAM_BUILTINS);
	take->gl->FrontFace(PICK(take, GL_CW, GL_CCW));
	intersections(take);
}

static void derivatives(struct take *take) {
	take_use(take, PROGRAM_DERIVATIVES);
	intersections(take);
}

static void sample_coverage(struct take *take) {
	take->gl->Enable(GL_SAMPLE_COVERAGE);
	for (int draw = 0; draw < 3; draw++) {
		float coverage = (float)any_int(take, 0, 4) / 4;
		take->gl->SampleCoverage(coverage, any_int(take, 0, 1));
		take_triangles(take, 2, 1);
	}
}

const struct scene_kind shape_scenes[] = {
	{"intersections", intersections, 1},
	{"small-triangles", small_triangles, 1},
	{"strips-and-culling", strips_and_culling, 1},
	{"clipping", clipping, 1},
	{"indices", indices, 1},
	{"attribute-types", attribute_types, 1},
	{"points", points, 1},
	{"lines", lines, 1},
	{"depth", depth, 1},
	{"decals", decals, 1},
	{"stencil", stencil, 1},
	{"scissor-and-viewport", scissor_and_viewport, 1},
	{"blending", blending, 1},
	{"color-mask", color_mask, 1},
	{"discard", discard, 1},
	{"mixture", mixture, 1},
	{"builtins", builtins, 1},
	{"derivatives", derivatives, 1},
	{"multisampled", intersections, 4},
	{"multisampled-mixture", mixture, 4},
	{"sample-coverage", sample_coverage, 4},
	{0},
};
