#include "shaders/shaders.h"

extern const struct sgl_program SGL_EACH_LEVEL(surface_program), SGL_EACH_LEVEL(solid_program);

struct shaders shaders_for_level(enum sgl_level level) {
	static const struct sgl_program *const surface[] = {SGL_EACH_LEVEL_ADDRESS(surface_program)};
	static const struct sgl_program *const solid[] = {SGL_EACH_LEVEL_ADDRESS(solid_program)};
	static sgl_fragment_shader *const merge[] = {SGL_EACH_LEVEL(merge_fragments)};
	return (struct shaders){surface[level], solid[level], merge[level]};
}
