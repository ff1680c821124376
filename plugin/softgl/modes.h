// The two ways to filter and the two ways to blend that rectangles are drawn with.
#ifndef SOFTGL_MODES_H
#define SOFTGL_MODES_H

enum sgl_filter {
	SGL_LINEAR,
	SGL_NEAREST
};

enum sgl_blend {
	SGL_BLEND_NONE,
	SGL_BLEND_OVER // of premultiplied colours
};

#endif
