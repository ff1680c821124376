// What the compositor's fragment shaders have besides fragment.h.
#ifndef SOFTGL_SHADER_H
#define SOFTGL_SHADER_H

#include "softgl/format.h"
#include "softgl/fragment.h"
#include "softgl/rect/layer.h"

#define sgl_texture SGL_AT_LEVEL(sgl_texture)
struct sgl_vec4 sgl_texture(const struct sgl_sampler *sampler, vf32 u, vf32 v);

#endif
