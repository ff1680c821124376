// A context whose target lies between guard pages, with the test programs.
#ifndef TESTS_SOFTGL_RIG_H
#define TESTS_SOFTGL_RIG_H

#include "softgl/programs.h"
#include "support/expect.h"
#include "support/image.h"

struct rig {
	struct sgl_gl *gl;
	struct test_image target;
};

// Begins with PROGRAM_COLOR, in white, on a cleared target of ARGB8888.
struct rig rig_open(enum sgl_level level, int width, int height, struct sgl_options options);
// Also checks that no error is left.
void rig_close(struct rig *rig);
GLuint rig_use(enum program_id id);
// Enables an array of floats without gaps.
void rig_array(int attribute, int size, const void *floats);
// Covers the viewport, with texture coordinates from 0 to `repeats`.
void rig_cover(float repeats);
// These two finish drawing first. Row 0 is at the bottom.
uint32_t rig_pixel(const struct rig *rig, int x, int y);
int rig_count(const struct rig *rig, uint32_t pixel);

// Draws a model as the viewer does, and returns its uniforms.
struct model;
struct lit_uniforms rig_draw_model(const struct rig *rig, const struct model *model);

#define expect_error(error, call) \
	do { \
		call; \
		GLenum raised = glGetError(); \
		expect_that(raised == (error), "%s raised %#x: %s", #call, raised, sglGetErrorMessage()); \
	} while (0)

#endif
