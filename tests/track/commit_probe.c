// Preloaded into a compositor, logs when each commit ends, and on which side the highlighted inset
// is in its buffer.
#include <dlfcn.h>
#include <stdio.h>
#include <time.h>
#include <wlr/types/wlr_buffer.h>
#include <wlr/types/wlr_output.h>

bool wlr_output_commit_state(struct wlr_output *output, const struct wlr_output_state *state) {
	__typeof__(wlr_output_commit_state) *next = dlsym(RTLD_NEXT, __func__);
	bool committed = next(output, state);
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	void *data;
	uint32_t format;
	size_t stride;
	if (committed && (state->committed & WLR_OUTPUT_STATE_BUFFER) &&
		wlr_buffer_begin_data_ptr_access(
			state->buffer, WLR_BUFFER_DATA_PTR_ACCESS_READ, &data, &format, &stride)) {
		const uint32_t *row = (uint32_t *)((char *)data + stride * (output->height / 2));
		fprintf(stderr, "commit %ld.%09ld %d %d\n", now.tv_sec, now.tv_nsec,
			(row[output->width / 10] & 0xff0000) != 0,
			(row[output->width * 9 / 10] & 0xff0000) != 0);
		wlr_buffer_end_data_ptr_access(state->buffer);
	}
	return committed;
}
