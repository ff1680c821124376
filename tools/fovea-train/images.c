#include "images.h"
#include <err.h>
#include <gdk-pixbuf/gdk-pixbuf.h>

enum {
	MAX_FILE_PIXELS = 128 << 20,
	MAX_FOLDER_FILES = 4000
};

static GdkPixbuf *decode(const char *path) {
	int width = 0, height = 0;
	if (gdk_pixbuf_get_file_info(path, &width, &height) &&
		(int64_t)width * height > MAX_FILE_PIXELS) {
		errx(1, "%s: %d×%d is over the limit of 128 megapixels", path, width, height);
	}
	g_autoptr(GError) error = NULL;
	g_autoptr(GdkPixbuf) stored = gdk_pixbuf_new_from_file(path, &error);
	GdkPixbuf *upright = stored ? gdk_pixbuf_apply_embedded_orientation(stored) : NULL;
	if (!upright) {
		errx(1, "%s: %s", path, error ? error->message : "out of memory");
	}
	return upright;
}

// The mean luma of a square of RGB pixels.
static uint8_t luma(const uint8_t *corner, int side, int channels, size_t stride) {
	int64_t sum = 0;
	for (int y = 0; y < side; y++) {
		for (int x = 0; x < side; x++) {
			const uint8_t *rgb = corner + y * stride + x * channels;
			sum += 77 * rgb[0] + 150 * rgb[1] + 29 * rgb[2];
		}
	}
	return (sum / (side * side) + 128) / 256;
}

struct image *image_read(const char *path, int max_side) {
	g_autoptr(GdkPixbuf) pixbuf = decode(path);
	int width = gdk_pixbuf_get_width(pixbuf), height = gdk_pixbuf_get_height(pixbuf);
	int reduction = (MAX(width, height) + max_side - 1) / max_side;
	struct plane grey = {NULL, width / reduction, height / reduction};
	if (grey.width < PATCH || grey.height < PATCH) {
		errx(1, "%s: %d×%d is too small or too narrow; a face takes %d pixels each way", path,
			width, height, PATCH * reduction);
	}
	grey.bytes = g_malloc(grey.width * grey.height);
	const uint8_t *pixels = gdk_pixbuf_read_pixels(pixbuf);
	int channels = gdk_pixbuf_get_n_channels(pixbuf);
	size_t stride = gdk_pixbuf_get_rowstride(pixbuf);
	for (int y = 0; y < grey.height; y++) {
		for (int x = 0; x < grey.width; x++) {
			grey.bytes[y * grey.width + x] =
				luma(pixels + (y * stride + x * channels) * reduction, reduction, channels, stride);
		}
	}
	struct image image = {g_strdup(path), grey, reduction};
	return g_memdup2(&image, sizeof(image));
}

void image_free(void *data) {
	struct image *image = data;
	g_free(image->path);
	g_free(image->grey.bytes);
	g_free(image);
}

static GPtrArray *list_files(const char *folder) {
	g_autoptr(GError) error = NULL;
	g_autoptr(GDir) directory = g_dir_open(folder, 0, &error);
	if (!directory) {
		errx(1, "%s", error->message);
	}
	GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
	for (const char *name; (name = g_dir_read_name(directory));) {
		if (name[0] != '.') {
			g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
		}
		if (paths->len > MAX_FOLDER_FILES) {
			errx(1, "%s: more than %d files", folder, MAX_FOLDER_FILES);
		}
	}
	g_ptr_array_sort_values(paths, (GCompareFunc)g_strcmp0);
	return paths;
}

GPtrArray *images_read_folder(const char *folder, int max_side) {
	g_autoptr(GPtrArray) paths = list_files(folder);
	GPtrArray *images = g_ptr_array_new_with_free_func(image_free);
	for (guint i = 0; i < paths->len; i++) {
		const char *path = paths->pdata[i];
		if (g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
			gdk_pixbuf_get_file_info(path, NULL, NULL)) {
			g_ptr_array_add(images, image_read(path, max_side));
		} else {
			warnx("%s: skipped, since it is no picture that can be read", path);
		}
	}
	if (images->len == 0) {
		errx(1, "%s: no pictures in this folder", folder);
	}
	return images;
}

void image_open(const struct image *image, int orientation, const struct model *model,
	struct detector *detector) {
	const struct plane *grey = &image->grey;
	bool transposed = orientation & 4;
	int width = transposed ? grey->height : grey->width;
	int height = transposed ? grey->width : grey->height;
	g_autofree uint8_t *turned = g_malloc(width * height);
	for (int y = 0; y < grey->height; y++) {
		int v = orientation & 2 ? grey->height - 1 - y : y;
		for (int x = 0; x < grey->width; x++) {
			int u = orientation & 1 ? grey->width - 1 - x : x;
			turned[transposed ? u * width + v : v * width + u] = grey->bytes[y * grey->width + x];
		}
	}
	if (!detector_init(detector, model, sgl_level_best(), width, height)) {
		errx(1, "out of memory");
	}
	pyramid_load(&detector->pyramid, turned, width);
}
