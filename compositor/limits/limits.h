// Keeps one client from using up the desktop's memory, descriptors or time.
#ifndef COMPOSITOR_LIMITS_LIMITS_H
#define COMPOSITOR_LIMITS_LIMITS_H

struct scene;

// Before any client connects. What it makes goes with the display.
void limits_init(struct scene *scene);

#endif
