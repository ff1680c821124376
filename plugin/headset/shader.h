// Shades an eye's view through its lens, sharp or reduced.
#ifndef HEADSET_SHADER_H
#define HEADSET_SHADER_H

#include "headset/eye.h"

// Its data is a struct eye.
sgl_box_shader eye_shade;
// The same for a GPU, as struct composer's draw_box_shader.
bool eye_shade_on_gpu(
	struct gpu_commands *commands, const void *data, const struct sgl_box_request *request);

#endif
