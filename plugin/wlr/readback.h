// The pixels of a surface's dmabufs, read back from the GPU when a frame first draws them. There
// are two copies, so that frames can show the older while the GPU is slow with the newer.
#ifndef FOVEA_WLR_READBACK_H
#define FOVEA_WLR_READBACK_H

#include "wlr/copy.h"

struct readback {
	struct renderer *renderer;
	struct readback_side {
		struct copy *copy; // may be NULL
		pixman_region32_t stale; // where it will differ from the buffer after the transfer
	} shown, spare;
	struct transfer *transfer; // into the spare; may be NULL
	struct sgl_box transferred; // holds all that this changes in what is shown
	bool failed; // to read the present buffer
	struct gpu_source source; // of what is shown
};

struct readback *readback_create(struct renderer *renderer);
// Takes NULL too.
void readback_destroy(struct readback *readback);
// The next buffer differs from the last by this.
void readback_add_damage(struct readback *readback, const pixman_region32_t *damage);
// Brings what is shown up to date, if the buffer is `drawn` and that takes only a short wait.
// Returns false if there is more to come.
bool readback_update(struct readback *readback, struct wlr_buffer *buffer, bool drawn);

#endif
