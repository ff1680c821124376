// Input devices that wlcs drives. To the compositor they are like a backend's.
#ifndef TESTS_WLCS_DEVICES_H
#define TESTS_WLCS_DEVICES_H

#include <wlcs/pointer.h>
#include <wlcs/touch.h>

#include "server.h"

WlcsPointer *mouse_create(struct server *server);
// wlcs's clients look for touch as they connect, before a test makes its fingers.
struct wlr_touch *touch_screen_create(struct server *server);
void touch_screen_destroy(struct wlr_touch *screen);
WlcsTouch *finger_create(struct server *server, struct wlr_touch *screen, int32_t id);

#endif
