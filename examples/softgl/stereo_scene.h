// A marble room for two eyes, side by side in framebuffer 0.
#ifndef EXAMPLES_STEREO_SCENE_H
#define EXAMPLES_STEREO_SCENE_H

#include <softgl/gl.h>

enum stereo_mode {
	STEREO_REGULAR, // each eye in turn, straight to the target
	STEREO_MULTIVIEW, // both in one pass
	STEREO_FOVEATED, // two small views an eye: the whole field, and its middle
};

enum {
	STEREO_OCTAVES = 80
};

struct stereo_scene {
	enum stereo_mode mode;
	int side; // of an eye, in pixels
	float ratio; // of a foveated view's side to that
	bool stencil; // masks what the merge will not read
	bool red; // tints the inset
	int octaves; // of the marble; each costs three sines
	int samples; // 0 or 4, for the views

	// Set by stereo_scene_init().
	GLuint framebuffer, marble, mask, merge;
	int view_side;
};

void stereo_scene_init(struct stereo_scene *scene);
void stereo_scene_draw(const struct stereo_scene *scene, float seconds);

#endif
