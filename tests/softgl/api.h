// softgl and llvmpipe behind one table, so that the same calls draw a scene with either. The
// program links to both libraries, which shows that their names do not clash.
#ifndef TESTS_SOFTGL_API_H
#define TESTS_SOFTGL_API_H

#define SOFTGL_PREFIXED
#include "softgl/programs.h"

#define API_MEMBER(name) __typeof__(gl##name) *name; // NOLINT(bugprone-macro-parentheses)

struct api {
	SGL_EACH_FUNCTION(API_MEMBER)
	bool is_softgl;
	struct sgl_gl *context;
	enum sgl_level level;
	int threads;
	struct sgl_image image; // of softgl's target
	GLuint framebuffer, resolved, renderbuffers[3]; // of llvmpipe's
	GLuint programs[PROGRAM_COUNT];
};

struct api api_softgl(enum sgl_level level, int threads);
// There can be only one.
struct api api_llvmpipe(void);

// Gives GL's default state, and a target of RGBA with depth and stencil. softgl's is a new context.
void api_begin(struct api *gl, int width, int height, int samples);
void api_end(struct api *gl);
// Uses the program, with uniforms that change nothing, and returns it.
GLuint api_use(struct api *gl, enum program_id id);
// Has llvmpipe resolve its samples, which softgl always does.
void api_resolve(const struct api *gl);
// RGBA bytes, from the bottom row up.
void api_read(const struct api *gl, uint8_t *pixels);
void api_expect_no_error(const struct api *gl);

#endif
