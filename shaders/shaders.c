#include "shaders/shaders.h"

extern const struct sgl_program SGL_EACH_LEVEL(surface_program), SGL_EACH_LEVEL(solid_program);

struct shaders shaders_for_level(enum sgl_level level) {
	static const struct sgl_program *const surface[] = {SGL_EACH_LEVEL_ADDRESS(surface_program)};
	static const struct sgl_program *const solid[] = {SGL_EACH_LEVEL_ADDRESS(solid_program)};
	return (struct shaders){surface[level], solid[level]};
}
