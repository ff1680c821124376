#include "bench/softgl/scenes.h"
#include "model.h"
#include "support/expect.h"
#include "support/random.h"

static void upload(const struct api *gl, GLenum target, size_t size, const void *data) {
	GLuint buffer;
	gl->GenBuffers(1, &buffer);
	gl->BindBuffer(target, buffer);
	gl->BufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
}

// Each vertex has a position and one more attribute, of four floats each.
static void upload_pairs(
	const struct api *gl, const vec4 (*vertices)[2], int count, int attribute) {
	upload(gl, GL_ARRAY_BUFFER, count * sizeof(*vertices), vertices);
	gl->VertexAttribPointer(0, 4, GL_FLOAT, false, sizeof(*vertices), NULL);
	gl->VertexAttribPointer(attribute, 4, GL_FLOAT, false, sizeof(*vertices), (void *)16);
	gl->EnableVertexAttribArray(0);
	gl->EnableVertexAttribArray(attribute);
}

static void set_matrix(const struct api *gl, enum program_id id, const char *name, mat4 matrix) {
	gl->UniformMatrix4fv(gl->GetUniformLocation(gl->programs[id], name), 1, false, *matrix);
}

static float aspect_of(const struct api *gl) {
	return (float)gl->image.width / (float)gl->image.height;
}

static int load_bunny(struct api *gl) {
	struct model model = model_load(BUNNY);
	api_use(gl, PROGRAM_LIT);
	upload(gl, GL_ARRAY_BUFFER, model.vertex_count * sizeof(*model.vertices), model.vertices);
	upload(gl, GL_ELEMENT_ARRAY_BUFFER, model.index_count * sizeof(*model.indices), model.indices);
	for (int i = 0; i < 2; i++) {
		gl->VertexAttribPointer(
			i, 3, GL_FLOAT, false, sizeof(*model.vertices), i ? (void *)12 : NULL);
		gl->EnableVertexAttribArray(i);
	}
	gl->Enable(GL_DEPTH_TEST);
	gl->Enable(GL_CULL_FACE);
	model_free(&model);
	return (int)model.index_count;
}

static void draw_bunny(struct api *gl, int count, int frame) {
	struct lit_uniforms view = model_view(aspect_of(gl), (float)(frame % 4) * 0.2F, 0.2F);
	set_matrix(gl, PROGRAM_LIT, "projection", view.projection);
	set_matrix(gl, PROGRAM_LIT, "matrix", view.model_view);
	gl->DrawElements(GL_TRIANGLES, count, GL_UNSIGNED_INT, NULL);
}

static void draw_bunnies(struct api *gl, int count, int frame) {
	struct lit_uniforms view = model_view(aspect_of(gl), 0, 0.2F);
	set_matrix(gl, PROGRAM_LIT, "projection", view.projection);
	for (int i = 0; i < 12; i++) {
		mat4 matrix;
		glm_translate_to(view.model_view,
			(vec3){i % 4 * 0.8F - 1.2F, floorf(i / 4.0F) * 0.6F - 0.6F, 0}, matrix);
		glm_scale_uni(matrix, 0.35F);
		glm_rotate_y(matrix, (float)(i + frame % 4), matrix);
		set_matrix(gl, PROGRAM_LIT, "matrix", matrix);
		gl->DrawElements(GL_TRIANGLES, count, GL_UNSIGNED_INT, NULL);
	}
}

// Tilted triangles in random order, each with corners within `size` of its centre.
static int load_triangles(struct api *gl, int count, double size, double alpha) {
	vec4(*vertices)[2] = calloc(3 * count, sizeof(*vertices));
	expect(vertices);
	struct random random = {1};
	for (int i = 0; i < count; i++) {
		double x = random_real(&random, -1, 1), y = random_real(&random, -1, 1);
		double z = random_real(&random, -0.8, 0.8), angle = random_real(&random, 0, 7);
		for (int j = 3 * i; j < 3 * i + 3; j++, angle += 2 * M_PI / 3) {
			glm_vec4_copy((vec4){x + size * cos(angle) / aspect_of(gl), y + size * sin(angle),
							  z + random_real(&random, -0.2, 0.2), 1},
				vertices[j][0]);
			for (int channel = 0; channel < 4; channel++) {
				vertices[j][1][channel] = channel < 3 ? random_real(&random, 0, 1) : alpha;
			}
		}
	}
	api_use(gl, PROGRAM_COLOR);
	upload_pairs(gl, vertices, 3 * count, 1);
	free(vertices);
	gl->Enable(GL_DEPTH_TEST);
	return 3 * count;
}

static int load_overdraw(struct api *gl) {
	return load_triangles(gl, 200, 1, 1);
}

static int load_blended(struct api *gl) {
	gl->Enable(GL_BLEND);
	gl->BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
	int count = load_triangles(gl, 5000, 0.08, 0.5);
	gl->Disable(GL_DEPTH_TEST);
	return count;
}

static int load_small(struct api *gl) {
	return load_triangles(gl, 20000, 0.02, 1);
}

static int load_one(struct api *gl) {
	return load_triangles(gl, 1, 1, 1);
}

static void draw_triangles(struct api *gl, int count, int frame) {
	gl->DrawArrays(GL_TRIANGLES, 0, count);
}

static void draw_lines(struct api *gl, int count, int frame) {
	gl->DrawArrays(GL_LINES, 0, count);
}

static void draw_singly(struct api *gl, int count, int frame) {
	GLint matrix = gl->GetUniformLocation(gl->programs[PROGRAM_COLOR], "matrix");
	GLint tint = gl->GetUniformLocation(gl->programs[PROGRAM_COLOR], "tint");
	mat4 shift = GLM_MAT4_IDENTITY_INIT;
	for (int first = 0; first < count; first += 6) {
		shift[3][0] = (float)((first + frame) % 17) / 1000;
		gl->UniformMatrix4fv(matrix, 1, false, *shift);
		gl->Uniform4f(tint, 1, (float)first / (float)count, 1, 1);
		gl->DrawArrays(GL_TRIANGLES, first, 6);
	}
}

static int load_floor(struct api *gl) {
	enum {
		SIDE = 1024
	};
	static uint32_t texels[SIDE * SIDE];
	struct random random = {2};
	for (int i = 0; i < SIDE * SIDE; i++) {
		texels[i] = random_word(&random) | ((i >> 7 ^ i >> 17) & 1 ? 0xff808080 : 0xff000000);
	}
	GLuint texture;
	gl->GenTextures(1, &texture);
	gl->BindTexture(GL_TEXTURE_2D, texture);
	gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
	gl->GenerateMipmap(GL_TEXTURE_2D);
	gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
	const vec4 corners[4][2] = {{{-200, 0, -200, 1}, {-100, -100}},
		{{200, 0, -200, 1}, {100, -100}}, {{-200, 0, 200, 1}, {-100, 100}},
		{{200, 0, 200, 1}, {100, 100}}};
	api_use(gl, PROGRAM_FLOOR);
	upload_pairs(gl, corners, 4, 2);
	gl->Enable(GL_DEPTH_TEST);
	return 4;
}

static int load_plain_floor(struct api *gl) {
	int count = load_floor(gl);
	gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
	return count;
}

// The horizon lies at the top of the picture.
static void draw_floor(struct api *gl, int count, int frame) {
	mat4 camera;
	glm_perspective(glm_rad(60), aspect_of(gl), 0.1F, 400, camera);
	glm_rotate_x(camera, glm_rad(30), camera);
	glm_rotate_y(camera, 0.3F + (float)(frame % 4) * 0.2F, camera);
	glm_translate_y(camera, -1.6F);
	set_matrix(gl, PROGRAM_FLOOR, "matrix", camera);
	gl->DrawArrays(GL_TRIANGLE_STRIP, 0, count);
}

const struct gl_scene gl_scenes[] = {
	{"bunny", "69,666 triangles, lit per pixel", 1920, 1080, 1, load_bunny, draw_bunny},
	{"overdraw", "200 opaque triangles, 24 deep", 1920, 1080, 1, load_overdraw, draw_triangles},
	{"floor", "trilinear, 1024² texels", 1920, 1080, 1, load_floor, draw_floor},
	{"draws", "10,000, with new uniforms each", 1920, 1080, 1, load_small, draw_singly},
	{"floor-bilinear", "from the nearest level", 1920, 1080, 1, load_plain_floor, draw_floor},
	{"bunny-4x", "multisampled and resolved", 1920, 1080, 4, load_bunny, draw_bunny},
	{"bunny-4k", "at 3840×2160", 3840, 2160, 1, load_bunny, draw_bunny},
	{"bunnies", "836,000 tiny triangles", 1920, 1080, 1, load_bunny, draw_bunnies},
	{"blended", "5,000 translucent triangles", 1920, 1080, 1, load_blended, draw_triangles},
	{"lines", "30,000, long and short", 1920, 1080, 1, load_small, draw_lines},
	{"tiny", "one triangle at 256×256", 256, 256, 1, load_one, draw_triangles},
	{0},
};
