// The rig's scene as OpenGL headsets draw it: each eye into a texture, and that through a
// distortion mesh with a sample for each colour.
#ifndef TESTS_BENCH_HEADSET_LLVMPIPE_H
#define TESTS_BENCH_HEADSET_LLVMPIPE_H

#include "headset/rig.h"

struct peer;

// Uploads the screens and makes their mipmaps, which is not timed.
struct peer *peer_create(const struct rig *rig);
void peer_destroy(struct peer *peer);
void peer_draw(struct peer *peer, const struct rig *rig);
void peer_read(const struct sgl_image *image);

#endif
