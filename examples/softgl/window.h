// A Wayland window that is drawn in shared memory, and turned by dragging.
#ifndef EXAMPLES_WINDOW_H
#define EXAMPLES_WINDOW_H

#include <softgl/image.h>

// `drag` is how far the pointer has been dragged or scrolled, to the right and down, in pixels.
typedef void window_painter(const struct sgl_image *image, const double drag[2], void *data);

// Paints whenever the window is resized or dragged in, and returns when it is closed.
// Ends the program if it fails.
void window_run(const char *title, window_painter *paint, void *data);

#endif
