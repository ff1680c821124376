#include "screen.h"
#include <err.h>
#include <fcntl.h>
#include <linux/fb.h>
#include <png.h>
#include <stdbool.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

static bool is_framebuffer(const char *path) {
	return path && strncmp(path, "/dev/fb", strlen("/dev/fb")) == 0;
}

static enum sgl_format format_of(const struct fb_var_screeninfo *mode, const char *path) {
	static const struct {
		unsigned bits, red_shift;
		enum sgl_format format;
	} formats[] = {{32, 16, SGL_XRGB8888}, {32, 0, SGL_XBGR8888}, {32, 20, SGL_XRGB2101010},
		{24, 16, SGL_RGB888}, {24, 0, SGL_BGR888}, {16, 11, SGL_RGB565}};
	for (size_t i = 0; i < sizeof(formats) / sizeof(*formats); i++) {
		if (formats[i].bits == mode->bits_per_pixel && formats[i].red_shift == mode->red.offset) {
			return formats[i].format;
		}
	}
	errx(1, "%s: cannot draw pixels of %u bits with red at bit %u", path, mode->bits_per_pixel,
		mode->red.offset);
}

static struct sgl_image map_framebuffer(const char *path) {
	struct fb_fix_screeninfo memory;
	struct fb_var_screeninfo mode;
	int fd = open(path, O_RDWR | O_CLOEXEC);
	if (fd < 0 || ioctl(fd, FBIOGET_FSCREENINFO, &memory) < 0 ||
		ioctl(fd, FBIOGET_VSCREENINFO, &mode) < 0) {
		err(1, "%s", path);
	}
	char *pixels = mmap(NULL, memory.smem_len, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	if (pixels == MAP_FAILED) {
		err(1, "%s", path);
	}
	close(fd);
	pixels += mode.yoffset * memory.line_length + mode.xoffset * mode.bits_per_pixel / 8;
	return (struct sgl_image){
		pixels, memory.line_length, mode.xres, mode.yres, format_of(&mode, path)};
}

struct sgl_image screen_open(const char *path, int width, int height) {
	if (is_framebuffer(path)) {
		return map_framebuffer(path);
	}
	void *pixels = mmap(NULL, (size_t)width * height * 4, PROT_READ | PROT_WRITE,
		MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (pixels == MAP_FAILED) {
		err(1, "a picture of %d by %d", width, height);
	}
	return (struct sgl_image){pixels, width * 4, width, height, SGL_XRGB8888};
}

void screen_close(const char *path, const struct sgl_image *image) {
	png_image png = {.version = PNG_IMAGE_VERSION,
		.width = image->width,
		.height = image->height,
		.format = PNG_FORMAT_BGRA};
	if (path && !is_framebuffer(path) &&
		!png_image_write_to_file(&png, path, 0, image->data, 0, NULL)) {
		errx(1, "%s: %s", path, png.message);
	}
}

struct sgl_image screen_square(const struct sgl_image *screen, int x, int side) {
	int bytes = screen->format == SGL_RGB565                           ? 2
		: screen->format == SGL_RGB888 || screen->format == SGL_BGR888 ? 3
																	   : 4;
	char *corner = (char *)screen->data + (screen->height - side) * screen->stride + x * bytes;
	return (struct sgl_image){corner, screen->stride, side, side, screen->format};
}
