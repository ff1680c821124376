// The stereo scene's shaders. Views 0 and 1 are the eyes, and 2 and 3 their insets.
#ifndef EXAMPLES_STEREO_SHADERS_H
#define EXAMPLES_STEREO_SHADERS_H

#include <cglm/cglm.h>
#include <softgl/gl.h>

struct stereo_uniforms {
	mat4 cameras[4];
	float first_view; // added to the view's own number
	float seconds, octaves;
	float ratio; // of a view's side to an eye's, and of the inset's diameter to the eye's side
	float margin; // of a mask, where a view is 2 wide
	float red;
};

// `marble` takes positions in the world. The others take the corners of the viewport.
extern const struct sgl_program SGL_EACH_LEVEL(marble_program), SGL_EACH_LEVEL(mask_program),
	SGL_EACH_LEVEL(merge_program);

#endif
