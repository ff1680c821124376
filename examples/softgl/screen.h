// Somewhere to draw: a Linux framebuffer such as /dev/fb0, or a PNG file.
#ifndef EXAMPLES_SCREEN_H
#define EXAMPLES_SCREEN_H

#include <softgl/image.h>

// Both end the program if they fail. A framebuffer keeps its own size; a NULL path is never shown.
struct sgl_image screen_open(const char *path, int width, int height);
// Writes the file, if it is one.
void screen_close(const char *path, const struct sgl_image *image);

// A square whose lower left corner is `x` pixels along the screen's lower edge.
struct sgl_image screen_square(const struct sgl_image *screen, int x, int side);

#endif
