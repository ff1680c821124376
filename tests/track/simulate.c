// usage: simulate WIDTH HEIGHT DISTANCE INSET_DEGREES, with lengths in pixels.
// Runs the gaze filter on a simulated clock. Reads rows of four doubles: seconds, x, y and
// confidence. One with a negative confidence is a frame, and is answered by three: x, y and radius.
#include "foveation/gaze_filter.h"
#include "foveation/viewing.h"
#include "support/expect.h"

int main(int argc, char **argv) {
	expect(argc == 5);
	struct viewing viewing = {strtod(argv[1], NULL), strtod(argv[2], NULL), strtod(argv[3], NULL)};
	struct foveation_settings settings = {.inset_degrees = strtod(argv[4], NULL)};
	double unit = viewing_pixels_per_degree(&viewing);
	struct angles size = {viewing.width / unit, viewing.height / unit};
	struct gaze_filter filter = {0};
	for (double row[4]; fread(row, sizeof(row), 1, stdin) == 1;) {
		int64_t now = (int64_t)((row[0] + 100) * 1e9);
		struct angles at = {row[1] / unit, row[2] / unit};
		if (row[3] >= 0) {
			gaze_filter_add(&filter,
				(struct gaze_sample){at, gaze_near_screen(at, size) ? row[3] : 0, now, now});
			continue;
		}
		struct gaze_estimate estimate;
		struct sgl_disc disc = {0};
		if (gaze_filter_estimate(&filter, now, &estimate)) {
			disc = viewing_inset(&viewing, &settings, estimate.at.x / size.x,
				estimate.at.y / size.y, estimate.growth, true);
		}
		fwrite((double[]){disc.x, disc.y, disc.radius}, sizeof(double), 3, stdout);
	}
	return 0;
}
