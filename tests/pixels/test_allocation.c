// The linker sends the plugin's allocations here, to be counted and refused.
#include "fovea.h"
#include "pixels/driver_wlroots.h"
#include "softgl/failing.h"
#include "support/buffer.h"
#include "support/expect.h"
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier)
WRAP(char *, strdup, (const char *text), (text), NULL)
WRAP(void *, mmap64, (void *at, size_t size, int access, int flags, int fd, off_t offset),
	(at, size, access, flags, fd, offset), MAP_FAILED)
// NOLINTEND(bugprone-reserved-identifier)

struct job {
	const char *config_path;
	struct test_image source, target;
	struct wlr_buffer *source_buffer, *target_buffer;
};

// Many overlapping draws, so that every list has to grow.
static bool draw(
	struct wlr_renderer *renderer, const struct job *job, struct wlr_texture *texture) {
	struct wlr_render_pass *pass =
		wlr_renderer_begin_buffer_pass(renderer, job->target_buffer, NULL);
	if (pass == NULL) {
		return false;
	}
	wlr_render_pass_add_rect(pass, &(struct wlr_render_rect_options){.color = {0, 0, 0, 1}});
	for (int i = 0; i < 400; i++) {
		wlr_render_pass_add_texture(pass,
			&(struct wlr_render_texture_options){
				.texture = texture, .dst_box = {i * 7 % 290, i % 180, 20, 20}});
	}
	return wlr_render_pass_submit(pass);
}

// Returns whether the failure came early enough to matter.
static bool run_with_failure(const struct job *job, long number, const struct sgl_image *expected) {
	allocations = 0;
	failing = number;
	struct fovea_error error;
	const char *overrides[] = {"render.threads=1", NULL};
	struct wlr_renderer *renderer = fovea_renderer_create(
		&(struct fovea_options){job->config_path, .overrides = overrides}, &error);
	if (renderer == NULL) {
		expect(strcmp(error.message, "out of memory") == 0);
		return true;
	}
	struct wlr_texture *texture = wlr_texture_from_buffer(renderer, job->source_buffer);
	bool drawn = texture && draw(renderer, job, texture), failed = allocations > number;
	expect(drawn != failed);

	// The renderer carries on, and once warm it allocates nothing.
	failing = -1;
	texture = texture ? texture : wlr_texture_from_buffer(renderer, job->source_buffer);
	expect(draw(renderer, job, texture));
	long warm = allocations;
	image_fill(&job->target.image, 0);
	expect(draw(renderer, job, texture) && allocations == warm);
	expect(!expected || memcmp(expected->data, job->target.image.data, image_size(expected)) == 0);
	wlr_renderer_destroy(renderer);
	expect(job->source_buffer->n_locks == 0 && job->target_buffer->n_locks == 0);
	return failed;
}

int main(void) {
	char path[] = "/tmp/fovea-allocation-XXXXXX";
	int fd = mkstemp(path);
	expect(dprintf(fd, "[foveation]\nratio = 0.4\n[input]\ntap = yes\n") > 0 && close(fd) == 0);
	struct job job = {path,
		.source = image_create((struct image_shape){20, 20, .format = SGL_ARGB8888}),
		.target = image_create((struct image_shape){300, 200, .format = SGL_XRGB8888})};
	image_fill_junk(&job.source.image, &(struct random){1});
	job.source_buffer = buffer_wrap(&job.source.image);
	job.target_buffer = buffer_wrap(&job.target.image);

	expect(!run_with_failure(&job, INT32_MAX, NULL));
	struct test_image expected = image_clone(&job.target);
	long number = 0;
	while (run_with_failure(&job, number, &expected.image)) {
		number++;
	}
	printf("survived a failure at each of %ld allocations\n", number);
	expect(number > 20);
	wlr_buffer_drop(job.source_buffer);
	wlr_buffer_drop(job.target_buffer);
	return unlink(path);
}
