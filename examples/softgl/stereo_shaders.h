// The stereo scene's shaders.
#ifndef EXAMPLES_STEREO_SHADERS_H
#define EXAMPLES_STEREO_SHADERS_H

#include <cglm/cglm.h>
#include <softgl/gl.h>

struct stereo_uniforms {
	mat4 cameras[2]; // for each eye
	float first_view; // added to the view's own number
	float seconds, octaves;
};

// `marble` takes positions in the world. `copy` takes the corners of the viewport.
extern const struct sgl_program SGL_EACH_LEVEL(marble_program), SGL_EACH_LEVEL(copy_program);

#endif
