// A marble room for two eyes, side by side on a screen.
#ifndef EXAMPLES_STEREO_SCENE_H
#define EXAMPLES_STEREO_SCENE_H

#include <softgl/gl.h>

enum stereo_mode {
	STEREO_REGULAR, // each eye in turn, straight to the target
	STEREO_MULTIVIEW, // both in one pass
	STEREO_FOVEATED, // each eye in turn, as a foveated target
};

enum {
	STEREO_OCTAVES = 20
};

struct stereo_scene {
	enum stereo_mode mode;
	int side; // of an eye, in pixels
	double ratio; // the periphery's linear scale, and the inset's diameter over the side
	bool stencil; // shades only what the merge reads
	bool red; // tints the inset
	int octaves; // of the marble; each costs three sines
	int samples; // 0 or 4, for multiview
	struct sgl_image screen;

	// Set by stereo_scene_init().
	GLuint framebuffer, marble, copy;
};

// Sets the target of the current context.
void stereo_scene_init(struct stereo_scene *scene);
void stereo_scene_draw(const struct stereo_scene *scene, float seconds);

#endif
