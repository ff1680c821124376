// Moves pixels between dmabufs and copies on a thread of its own, since any client can keep the GPU
// busy. Call everything from the compositor's thread.
#ifndef FOVEA_WLR_TRANSFER_H
#define FOVEA_WLR_TRANSFER_H

#include "wlr/copy.h"

struct transfers;
struct transfer;

// Borrows the descriptor, and adds the dmabufs that can be read to `formats`. NULL if the device
// cannot do the work.
struct transfers *transfers_create(int drm_fd, struct wlr_drm_format_set *formats);
// Every transfer must have been ended.
void transfers_destroy(struct transfers *transfers);
// Of the copies that are read into.
enum sgl_format transfers_read_format(const struct transfers *transfers);

// These lock both buffers until the transfer is ended. They give NULL if memory runs out.
struct transfer *transfer_read(struct transfers *transfers, struct wlr_buffer *from,
	struct copy *to, const pixman_region32_t *region);
struct transfer *transfer_write(
	struct transfers *transfers, struct copy *from, struct wlr_buffer *to);
// Returns whether it is done by the deadline, on now_ns().
bool transfer_wait(struct transfer *transfer, int64_t deadline);
// Never waits. Returns whether it was done and had succeeded.
bool transfer_end(struct transfer *transfer);

#endif
