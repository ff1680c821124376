// Prediction, stillness, drift, recentring and following, on a simulated clock.
#include "headset/pose_filter.h"
#include "headset/rig.h"
#include "support/expect.h"

static const int64_t period = 10 * NS_PER_MS;

struct trial {
	struct room room;
	struct pose_filter filter;
	struct pose_filter_input input;
	struct pose shown;
	int changes;
};

static void begin(struct trial *trial) {
	*trial = (struct trial){
		.room = {.count = 3, .focus = 1, .fitting_tangent = 0.5F, .settings = HEADSET_DEFAULTS}};
	for (int i = 0; i < 3; i++) {
		trial->room.screens[i].box = (struct sgl_box){i * 160, 0, (i + 1) * 160, 90};
	}
	trial->room.front = trial->room.screens[1].box;
	trial->input = (struct pose_filter_input){&trial->room, .now = 1000 * NS_PER_MS};
	pose_filter_init(&trial->filter);
}

static void pass_time(struct trial *trial) {
	trial->input.now += period;
	trial->input.display_time = trial->input.now + 2 * period;
	struct pose shown = pose_filter_update(&trial->filter, &trial->input);
	trial->changes += !glms_vec4_eqv(
		glms_vec4_make(shown.orientation.raw), glms_vec4_make(trial->shown.orientation.raw));
	trial->shown = shown;
}

static void track(struct trial *trial, double yaw, double pitch) {
	struct timed_pose pose = {
		{rig_orientation(yaw, pitch, 0), {{0, 1.6F, 0}}}, trial->input.now + period};
	trial->input.earlier = trial->input.tracked ? trial->input.newest : pose;
	trial->input.newest = pose;
	trial->input.tracked = true;
	pass_time(trial);
}

static void hold(struct trial *trial, double yaw, double pitch, int frames) {
	for (int i = 0; i < frames; i++) {
		track(trial, yaw, pitch);
	}
}

static void expect_facing(const struct trial *trial, double yaw, double pitch, double tolerance) {
	vec3s ahead = glms_quat_rotatev(trial->shown.orientation, (vec3s){{0, 0, -1}});
	double right = glm_deg(atan2f(ahead.x, -ahead.z)), up = glm_deg(asinf(ahead.y));
	expect_that(hypot(right - yaw, up - pitch) <= tolerance, "facing %.3f, %.3f, not %.3f, %.3f",
		right, up, yaw, pitch);
	expect(glms_vec3_norm(trial->shown.position) < 1e-4);
}

static void test_prediction(bool predict) {
	struct trial trial;
	begin(&trial);
	trial.room.settings.predict = predict;
	for (int i = 0; i <= 10; i++) {
		track(&trial, i, 0);
	}
	expect_facing(&trial, predict ? 12 : 10, 0, 0.05);
	// The tracker falls silent, and the view comes back to what it last said.
	for (int i = 0; i < 10; i++) {
		pass_time(&trial);
	}
	expect_facing(&trial, 10, 0, 0.05);
	expect(!trial.filter.changing);
	track(&trial, 120, 0);
	track(&trial, -20, 0);
	expect_facing(&trial, -20, 0, 0.05);
}

static void test_noise_and_drift_redraw_nothing(double drift) {
	struct trial trial;
	begin(&trial);
	trial.room.settings.drift = drift;
	hold(&trial, 5, 0, 30);
	trial.changes = 0;
	struct random random = {1};
	for (int i = 0; i < 6000; i++) {
		track(&trial, 5 + 0.001 * i + random_real(&random, -0.005, 0.005),
			random_real(&random, -0.01, 0.01));
	}
	expect_facing(&trial, drift ? 5 : 11, 0, 0.1);
	expect((trial.changes == 0) == (drift > 0));
}

static void test_drift_under_a_reading_head(void) {
	struct trial trial;
	begin(&trial);
	for (int i = 0; i <= 30000; i++) {
		track(&trial, 0.001 * i + 3 * sin(i * GLM_PI / 100), 0);
	}
	hold(&trial, 30, 0, 3);
	expect_facing(&trial, 0, 0, 2.5);
}

static void test_a_slow_turn_is_smooth(void) {
	struct trial trial;
	begin(&trial);
	for (int i = 0; i <= 300; i++) {
		track(&trial, 0.01 * i, 0);
	}
	expect(trial.changes > 290);
	expect_facing(&trial, 3, 0, 0.7);
}

static void test_recentring(void) {
	struct trial trial;
	begin(&trial);
	trial.room.settings.drift = 0;
	hold(&trial, 100, 40, 3);
	trial.filter.recentre = true;
	hold(&trial, 100, 40, 1);
	expect_facing(&trial, 0, 0, 0.01);
	hold(&trial, 100, 45, 3);
	expect_facing(&trial, 0, 5, 0.01);
}

static void test_following(void) {
	struct trial trial;
	begin(&trial);
	trial.room.settings.follow = true;
	trial.room.settings.drift = 0;
	hold(&trial, 5, 0, 100);
	expect_facing(&trial, 5, 0, 0.01);
	hold(&trial, 50, 0, 30);
	expect_facing(&trial, 50 / GLM_E, 0, 0.5);
	hold(&trial, 50, 0, 200);
	expect_facing(&trial, 0, 0, 0.25);
	expect(!trial.filter.changing);
}

static void test_without_a_tracker(void) {
	struct trial trial;
	begin(&trial);
	hold(&trial, 20, 10, 3);
	trial.input.tracked = false;
	pass_time(&trial);
	expect_facing(&trial, 0, 0, 0);
	trial.room.focus = 2;
	pass_time(&trial);
	expect_facing(&trial, 1.015 * 2 * glm_deg(atanf(0.5F)), 0, 0.01);
}

int main(void) {
	test_prediction(true);
	test_prediction(false);
	test_noise_and_drift_redraw_nothing(0.2);
	test_noise_and_drift_redraw_nothing(0);
	test_drift_under_a_reading_head();
	test_a_slow_turn_is_smooth();
	test_recentring();
	test_following();
	test_without_a_tracker();
}
