#include "sample.h"
#include <cglm/cglm.h>
#include <glib.h>

// Of a point, in widths of the screen; otherwise in metres. Around a blink, real points reach 10.
static const double largest_value = 100;

const char *const sample_kind_names[SAMPLE_KINDS] = {"gaze", "guess", "eyes", "head"};

enum sample_kind sample_kind_named(const char *name) {
	enum sample_kind kind = 0;
	while (kind < SAMPLE_KINDS && g_ascii_strcasecmp(name, sample_kind_names[kind]) != 0) {
		kind++;
	}
	return kind;
}

static bool all_zero(const double *values, int count) {
	double sum = 0;
	for (int i = 0; i < count; i++) {
		sum += fabs(values[i]);
	}
	return sum < 1e-4;
}

const char *sample_fault(const struct sample *sample) {
	const double *q = sample->orientation;
	const double values[] = {sample->x, sample->y, sample->z, sample->confidence, sample->spread,
		q[0], q[1], q[2], q[3]};
	for (size_t i = 0; i < sizeof(values) / sizeof(*values); i++) {
		if (!isfinite(values[i])) {
			return "not a finite number";
		}
		if (fabs(values[i]) > largest_value) {
			return "a huge value";
		}
	}
	bool aimless = sample->kind == SAMPLE_HEAD
		? all_zero(q, 4)
		: sample->kind == SAMPLE_EYES && sample->confidence > 0 && all_zero(values, 3);
	return aimless ? "a direction of zero length" : NULL;
}

void sample_set_angles(struct sample *head, double yaw, double pitch, double roll) {
	versor turn;
	glm_euler_yxz_quat_rh(
		(vec3){glm_rad((float)pitch), glm_rad((float)-yaw), glm_rad((float)-roll)}, turn);
	// Any angle makes a fair quaternion, so an absurd one has to be passed on as such.
	double largest = fmax(fmax(fabs(yaw), fabs(pitch)), fabs(roll));
	for (int i = 0; i < 4; i++) {
		head->orientation[i] = largest > 720 ? largest : turn[i];
	}
}

void sample_get_angles(const struct sample *head, double *x, double *y) {
	const double *q = head->orientation;
	vec3 ahead;
	glm_quat_rotatev(
		(versor){(float)q[0], (float)q[1], (float)q[2], (float)q[3]}, (vec3){0, 0, -1}, ahead);
	*x = glm_deg(atan2f(ahead[0], -ahead[2]));
	*y = glm_deg(atan2f(-ahead[1], hypotf(ahead[0], ahead[2])));
}
