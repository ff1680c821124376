// Places the virtual screens around the user, as they lie in the desktop's layout.
//
// Space is as in OpenXR: x right, y up, and -z ahead, in metres from between the eyes at rest.
#ifndef HEADSET_ROOM_H
#define HEADSET_ROOM_H

#include "headset/optics.h"
#include "headset/picture.h"
#include "settings/headset.h"
#include <cglm/struct.h>

enum {
	MAX_SCREENS = 16
};

struct pose {
	versors orientation;
	vec3s position;
};

struct screen {
	const struct picture *picture;
	struct sgl_box box; // in the layout
	int transform; // from the layout to the picture, numbered as in wl_output.transform
};

struct room {
	struct screen screens[MAX_SCREENS];
	int count;
	int focus; // the screen in use, or `count` for none
	struct sgl_box front; // the part of the layout that is straight ahead: a screen's box
	struct headset_settings settings;
	float fitting_tangent; // of half the widest screen that both eyes see whole
};

// A screen touches the upright cylinder around the user at its centre.
struct placement {
	float yaw; // radians to the right
	float elevation; // of its centre, in metres
	float width, height; // in metres; the width is along the curve
};

// Takes the screen nearest the middle of them all.
void room_choose_front(struct room *room);
// For screens of the front one's shape.
float room_fitting_tangent(const struct room *room, struct frustum left_eye);
// False for a screen so far round that it would come to the front again.
bool room_place(const struct room *room, int screen, struct placement *placement);
// The head that looks straight at a screen, or straight ahead if there is no such.
struct pose room_facing(const struct room *room, int screen);

// By an angle to the right.
static inline versors room_turn(float angle) {
	return glms_quatv(-angle, GLMS_YUP);
}

struct projection room_projection(const struct room *room, int screen,
	const struct placement *placement, const struct optics *optics, const struct pose *head);
// Where on the panel an eye sees what lies in a direction from the head, at the screens' distance.
struct point room_gaze_point(const struct room *room, const struct optics *optics, vec3s direction);

#endif
