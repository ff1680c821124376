// A GPU worker draws what the CPUs draw.
#include "headset/rig.h"
#include "support/expect.h"

// Tiles of eight texels, whose edges show any shift or wrong filter.
static void paint(struct rig *rig, int screen, struct sgl_box box, int seed) {
	for (int y = box.y1; y < box.y2; y++) {
		for (int x = box.x1; x < box.x2; x++) {
			struct random random = {(uint64_t)(seed * 999 + y / 8) * 999983 + x / 8};
			image_set_word(&rig->sources[screen].image, x, y, random_word(&random));
		}
	}
	rig_damage(rig, screen, box);
}

static double peak_signal_to_noise(const struct sgl_image *a, const struct sgl_image *b) {
	double sum = 0;
	for (int y = 0; y < a->height; y++) {
		for (int i = 0; i < a->width * 4; i++) {
			int error = i % 4 < CHANNELS ? sgl_image_at(a, 0, y)[i] - sgl_image_at(b, 0, y)[i] : 0;
			sum += error * error;
		}
	}
	return 10 * log10(255.0 * 255 * a->width * a->height * CHANNELS / fmax(sum, 1));
}

static void change(struct rig *rig, int step) {
	switch (step) {
	case 0:
		for (int i = 0; i < rig->room.count; i++) {
			paint(rig, i, picture_box(&rig->pictures[i]), i);
		}
		rig->input.head.orientation = rig_orientation(20, -5, 10);
		return;
	case 1:
		paint(rig, 1, (struct sgl_box){200, 40, 300, 150}, 7);
		return;
	case 2:
		rig->foveation.mode = FOVEATION_ON;
		rig->foveation.highlight = true;
		rig->room.settings.flat = true;
		break;
	default:
		rig->foveation.ratio = 0.4;
		rig->room.settings.zoom = 0.3;
		break;
	}
	rig_refresh(rig);
}

int main(void) {
	struct rig *rigs[2];
	for (int i = 0; i < 2; i++) {
		rigs[i] = rig_create(
			(struct rig_options){"vive", 720, 400, 3, 400, 225, .channel = i ? "gpu" : NULL});
		// So that the software GPU is never late enough to be relieved.
		rigs[i]->input.planning.period = 30000 * NS_PER_MS;
		rigs[i]->foveation.settle_ms = 3600000;
	}
	for (int step = 0; step < 4; step++) {
		change(rigs[0], step);
		change(rigs[1], step);
		double decibels = peak_signal_to_noise(rig_draw(rigs[0]), rig_draw(rigs[1]));
		// In the periphery, the two change to the next mipmap at slightly different places.
		expect_that(decibels > (step < 2 ? 40 : 35), "step %d: %.1f dB", step, decibels);
		expect(
			rigs[1]->report.fragments[FIRST_GPU] == rigs[1]->fragments && rigs[1]->fragments > 0);
	}
	rig_destroy(rigs[0]);
	rig_destroy(rigs[1]);
}
