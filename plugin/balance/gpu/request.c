// A GPU's thread at work on one region.
#include "balance/gpu/gpu.h"
#include "softgl/run/clock.h"

// Whether the CPUs have left any tile from this band on.
static bool still_wanted(struct gpu_request *request, int worker, int index) {
	if (!frame_guard_enter(&request->guard)) {
		return false;
	}
	int first_row = index > 0 ? request->commands.bands[index - 1].end_row : 0;
	bool wanted = sgl_schedule_last_row(&request->job->submission.schedule, worker) > first_row;
	frame_guard_leave(&request->guard);
	return wanted;
}

static void copy_tile(const struct sgl_image *target, const struct gpu_commands *commands,
	const struct band *band, const struct sgl_image *pixels, struct sgl_box tile) {
	struct quad quad = quad_copying(
		(struct sgl_box){0, 0, pixels->width, pixels->height}, band->box.x1, band->box.y1);
	struct sgl_box box = tile;
	quad.clips = &box;
	quad.clip_count = 1;
	if (band->whole) {
		quad_draw(&quad, pixels, target);
	}
	for (int blend = SGL_BLEND_NONE; blend <= SGL_BLEND_OVER; blend++) {
		const struct sgl_box *boxes = commands->deliveries[blend].data;
		for (size_t i = band->first_delivery[blend]; i < band->end_delivery[blend]; i++) {
			box = sgl_box_intersect(boxes[i], tile);
			if (!sgl_box_empty(box)) {
				quad.blend = blend;
				quad_draw(&quad, pixels, target);
			}
		}
	}
}

// Returns false when there is none left in the band.
static bool deliver_tile(struct gpu_request *request, struct gpu *gpu, struct sgl_pool *pool,
	const struct band *band, const struct sgl_image *pixels) {
	struct shared_job *job = request->job;
	if (!sgl_pool_enter(pool, &job->submission)) {
		return false;
	}
	int tile = sgl_schedule_take(&job->submission.schedule, gpu->worker, band->end_row);
	int64_t fragments = 0;
	if (tile >= 0) {
		struct sgl_box box = sgl_grid_tile(&job->tiles.grid, tile);
		quad_begin(gpu->copier, sgl_target(job->frame));
		copy_tile(sgl_target(job->frame), &request->commands, band, pixels, box);
		if (!quad_finish()) {
			job->out_of_memory = true;
		}
		fragments = band->fragments * sgl_box_area(box) / sgl_box_area(band->box);
	}
	sgl_pool_leave(pool, &job->submission, gpu->worker, tile >= 0, fragments);
	return tile >= 0;
}

static bool deliver_band(
	struct gpu_request *request, struct gpu *gpu, struct sgl_pool *pool, int index) {
	struct sgl_image pixels;
	if (!replay_map(&gpu->replay, &request->commands, index, &pixels)) {
		return false;
	}
	for (bool more = true; more && frame_guard_enter(&request->guard);) {
		more = deliver_tile(request, gpu, pool, &request->commands.bands[index], &pixels);
		frame_guard_leave(&request->guard);
	}
	replay_unmap(&gpu->replay);
	return true;
}

struct gpu_timing gpu_request_execute(
	struct gpu_request *request, struct gpu *gpu, struct sgl_pool *pool) {
	if (!still_wanted(request, gpu->worker, 0)) {
		return (struct gpu_timing){0};
	}
	const struct gpu_commands *commands = &request->commands;
	int64_t start = gpu->replay.cache.now = now_ns();
	double cost = 0;
	replay_begin(&gpu->replay, commands);
	bool sent = replay_band(&gpu->replay, commands, 0, &request->guard);
	for (int i = 0; sent; i++) {
		sent = i + 1 < commands->band_count && still_wanted(request, gpu->worker, i + 1) &&
			replay_band(&gpu->replay, commands, i + 1, &request->guard);
		if (!deliver_band(request, gpu, pool, i)) {
			break;
		}
		cost += commands->bands[i].cost;
	}
	replay_end(&gpu->replay);
	return (struct gpu_timing){cost, now_ns() - start};
}
