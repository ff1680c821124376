// A triangle with a shader of its own, between rectangles, in the renderer's context.
#include "pixels/pass.h"
#include "softgl/fragment.h"
#include "support/buffer.h"
#include "support/expect.h"
#include "wlr/renderer.h"

enum {
	SIDE = 1024 // enough for all the workers
};

static void place(const struct sgl_vertex_array *attributes, const float *uniforms,
	struct sgl_vertex *vertices, int count) {
	for (int i = 0; i < count; i++) {
		memcpy(vertices[i].position, sgl_attribute(attributes, 0, i), 4 * sizeof(float));
	}
}

// Half-transparent green, in every other column.
SGL_FRAGMENT_SHADER(stripes) {
	sgl_discard(in, (v_truncate(in->x) & 1) == 1);
	return sgl_rgba(0, 0.4F, 0, 0.4F);
}

static uint32_t expected_at(int x, int y) {
	if (x >= 200 && x < 800 && y >= 300 && y < 900) {
		return 0xffff0000;
	}
	return x + y < SIDE - 1 && x % 2 == 0 && y >= 100 ? 0xff006699 : 0xff0000ff;
}

static void draw_frame(struct renderer *renderer, GLuint program, bool background) {
	struct test_image target =
		image_create((struct image_shape){SIDE, SIDE, .format = SGL_ARGB8888});
	quad_begin(stream_gl(renderer->stream), &target.image);
	quad_draw(&(struct quad){0, 0, SIDE, SIDE, .color = {0, 0, 1, 1}}, NULL, &target.image);

	static const float corners[] = {-1, -1, 1, -1, -1, 1};
	glUseProgram(program);
	glEnable(GL_BLEND);
	const struct sgl_box scissors[] = {{0, 100, 333, SIDE}, {333, 100, SIDE, SIDE}};
	sglScissorList(scissors, LENGTH(scissors));
	glVertexAttribPointer(0, 2, GL_FLOAT, false, 0, corners);
	glVertexAttribPointer(1, 2, GL_FLOAT, false, 0, corners);
	glDrawArrays(GL_TRIANGLES, 0, 3);

	quad_draw(&(struct quad){200, 300, 600, 600, .color = {1, 0, 0, 1}}, NULL, &target.image);
	stream_start(renderer->stream, &(struct stream_frame){.background = background, .wake_fd = -1});
	expect(stream_finish(renderer->stream));
	for (int i = 0; i < SIDE * SIDE; i++) {
		uint32_t pixel = image_word(&target.image, i % SIDE, i / SIDE);
		expect_that(pixel == expected_at(i % SIDE, i / SIDE), "pixel %d,%d is %08x", i % SIDE,
			i / SIDE, pixel);
	}
	image_destroy(&target);
}

int main(void) {
	for (int level = 0; level <= (int)sgl_level_best(); level++) {
		struct wlr_renderer *base = renderer_create_at(level, 3);
		struct renderer *renderer = renderer_from(base);
		sglMakeCurrent(stream_gl(renderer->stream));
		GLuint program = sglCreateProgram(&(struct sgl_program){place, stripes, .discards = true});
		draw_frame(renderer, program, false);
		draw_frame(renderer, program, true);
		wlr_renderer_destroy(base);
	}
	return 0;
}
