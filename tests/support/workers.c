#include "support/workers.h"
#include "settings/layout_file.h"
#include "support/expect.h"
#include <unistd.h>

static void print_errors(bool is_error, const char *message) {
	if (is_error) {
		fprintf(stderr, "%s\n", message);
	}
}

struct balancer *balancer_create_with_gpu(enum sgl_level level, int cpus) {
	static struct layout layout;
	struct fovea_error error;
	expect(layout_parse(&layout, "layout",
		"compound { view_equalizer {}"
		"  compound { channel \"gpu\" load_equalizer {} compound { channel \"gpu0\" } }"
		"  compound { channel \"cpu\" load_equalizer {}"
		"    compound { channel \"cpu0\" } compound { channel \"cpu1\" } } }",
		NULL, &error));
	struct balancer *balancer = balancer_create(
		&(struct balancer_options){level, cpus, GPUS_SOFTWARE, &layout, print_errors});
	expect(balancer);
	for (int waited_ms = 0; !balancer_has_worker(balancer, FIRST_GPU); waited_ms++) {
		expect_that(waited_ms < 60000, "there is no EGL device");
		usleep(1000);
	}
	return balancer;
}
