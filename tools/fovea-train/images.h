// Picture files, as grey planes. These exit with a message on any failure.
#ifndef FOVEA_TRAIN_IMAGES_H
#define FOVEA_TRAIN_IMAGES_H

#include "detector/detector.h"
#include <glib.h>

struct image {
	char *path;
	struct plane grey;
	int reduction; // how many of the file's pixels lie across one of these
};

// Upright, and reduced until no side is over `max_side`.
struct image *image_read(const char *path, int max_side);
void image_free(void *data);
// Every picture in the folder, by name.
GPtrArray *images_read_folder(const char *folder, int max_side);

// Makes a detector for the image, and loads that. Bits 0, 1 and 2 of `orientation` mirror it, flip
// it and transpose it.
void image_open(const struct image *image, int orientation, const struct model *model,
	struct detector *detector);

#endif
