// Checks the requests that wlroots would act on without asking the compositor, or would not
// survive.
#ifndef COMPOSITOR_GUARDS_H
#define COMPOSITOR_GUARDS_H

struct desktop;

// Before any client connects. What it makes goes with the display.
void guards_init(struct desktop *desktop);

#endif
