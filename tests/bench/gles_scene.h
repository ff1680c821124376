// A scene as ordinary GLES2 calls. The file is built once for Mesa and once for libsoftgl.
#ifndef TESTS_BENCH_GLES_SCENE_H
#define TESTS_BENCH_GLES_SCENE_H

#include "bench/scene.h"

// Returns the name of a new texture.
unsigned gles_upload(const struct sgl_image *image);
// Returns the surfaces' textures. The program in use has the uniform "opacity", and takes position
// and texture coordinates as attribute 0.
unsigned *gles_scene_load(const struct scene *scene);
// `top` is the y in clip space of the target's first row in memory.
void gles_scene_draw(
	const struct scene *scene, const unsigned *textures, unsigned program, float top);
void gles_scene_unload(unsigned *textures, int count);

#endif
