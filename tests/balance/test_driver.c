// When a GPU worker calls its driver, and when it leaves the GPU alone. Mesa's software device
// plays a graphics card, in a /dev and a /sys of the test's own.
#define SOFTGL_PREFIXED
#include "balance/balancer.h"
#include "balance/gpu/composer.h"
#include "balance/gpu/texture_cache.h"
#include "pixels/pass.h"
#include "softgl/run/clock.h"
#include "support/expect.h"
#include <dlfcn.h>
#include <fcntl.h>
#include <sched.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

#define CARD "/sys/class/drm/card0/device/power"
#define NVIDIA "/sys/bus/pci/drivers/nvidia/0000:01:00.0/power"

enum {
	SKIPPED = 77,
	SIDE = 500
};

static atomic_int looks, opens, closes;

static const char *describe_as_card(EGLDeviceEXT device, EGLint name) {
	looks++;
	return name == EGL_EXTENSIONS ? "EGL_EXT_device_drm" : "/dev/dri/card0";
}

static const GLubyte *name_as_card(GLenum name) {
	PFNGLGETSTRINGPROC real = (PFNGLGETSTRINGPROC)eglGetProcAddress("glGetString");
	return name == GL_RENDERER ? (const GLubyte *)"a card" : real(name);
}

static EGLBoolean count_open(EGLDisplay display, EGLint *major, EGLint *minor) {
	opens++;
	return ((PFNEGLINITIALIZEPROC)eglGetProcAddress("eglInitialize"))(display, major, minor);
}

static EGLBoolean count_close(EGLDisplay display) {
	EGLBoolean closed = ((PFNEGLTERMINATEPROC)eglGetProcAddress("eglTerminate"))(display);
	closes++;
	return closed;
}

// So that the CPUs take all of its tiles, and it loses every trial.
static GLenum wait_too_long(GLsync fence, GLbitfield flags, GLuint64 timeout) {
	usleep(500000);
	return ((PFNGLCLIENTWAITSYNCPROC)eglGetProcAddress("glClientWaitSync"))(fence, flags, timeout);
}

static void put(const char *path, const char *format, int number) {
	FILE *file = fopen(path, "w");
	expect_that(file && fprintf(file, format, number) >= 0 && fclose(file) == 0, "%s", path);
}

static void make_directories(const char *path) {
	char part[128];
	for (const char *end = path; end;) {
		end = strchr(end + 1, '/');
		snprintf(part, sizeof(part), "%.*s", end ? (int)(end - path) : (int)strlen(path), path);
		mkdir(part, 0700);
	}
}

static bool enter_a_laptop(void) {
	int user = (int)getuid(), group = (int)getgid();
	if (unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0 || mount("none", "/sys", "tmpfs", 0, NULL) != 0) {
		return false;
	}
	put("/proc/self/setgroups", "deny", 0);
	put("/proc/self/uid_map", "0 %d 1", user);
	put("/proc/self/gid_map", "0 %d 1", group);
	// Only now can files be made there.
	expect(mount("none", "/sys", "tmpfs", 0, NULL) == 0);
	expect(mount("none", "/dev", "tmpfs", 0, NULL) == 0);
	make_directories(CARD);
	make_directories(NVIDIA);
	make_directories("/dev/dri");
	put("/dev/dri/renderD128", "", 0);
	put(CARD "/runtime_status", "suspended\n", 0);
	put(NVIDIA "/runtime_status", "suspended\n", 0);
	epoxy_eglQueryDeviceStringEXT = describe_as_card;
	epoxy_glGetString = name_as_card;
	epoxy_eglInitialize = count_open;
	epoxy_eglTerminate = count_close;
	epoxy_glClientWaitSync = wait_too_long;
	return true;
}

struct rig {
	struct balancer *balancer;
	struct stream *stream;
	struct composer composer;
	struct test_pass pass;
	struct test_image target;
	struct gpu_source source;
};

static void identify(void *data, const struct sgl_image *image, struct gpu_texture *texture) {
	texture->source = ((struct rig *)data)->source;
}

static void draw_heavy_frame(struct rig *rig) {
	pass_record(&rig->pass, stream_gl(rig->stream), &rig->target.image);
	rig->composer.frame = sglFlushFrame();
	stream_start(rig->stream,
		&(struct stream_frame){.record_for_gpu = composer_record, .data = &rig->composer});
	expect(stream_finish(rig->stream));
	composer_conclude(&rig->composer, stream_report(rig->stream)->fragments);
}

static void draw_until(struct rig *rig, const atomic_int *count, int least) {
	for (int64_t limit = now_ns() + 200000 * NS_PER_MS; *count < least; usleep(10000)) {
		expect(now_ns() < limit);
		draw_heavy_frame(rig);
	}
}

static void test_a_gpu_is_open_only_while_it_is_awake_and_of_use(void) {
	struct image_shape shape = {SIDE, SIDE, .format = SGL_XRGB8888};
	struct rig rig = {.composer = {.identify = identify, .data = &rig, .covers_target = true},
		.target = image_create(shape),
		.source.id = gpu_new_id()};
	const struct sgl_image *texture = pass_add_texture(&rig.pass, shape);
	while (rig.pass.draw_count < MAX_DRAWS) {
		struct quad *quad = &pass_add(&rig.pass, texture, 0, 0, SIDE + 1, SIDE + 1)->quad;
		quad->blend = SGL_BLEND_OVER;
		quad->color[0] = 0.5F;
	}
	rig.balancer =
		balancer_create(&(struct balancer_options){sgl_level_best(), 2, .gpus = GPUS_AUTO});
	expect(rig.balancer);
	rig.stream = stream_create(rig.balancer, "screen");
	expect(rig.stream);

	for (int i = 0; i < 60; i++) {
		draw_heavy_frame(&rig);
	}
	expect(dlopen("libEGL.so.1", RTLD_LAZY | RTLD_NOLOAD) == NULL);

	put(NVIDIA "/runtime_status", "active\n", 0);
	draw_until(&rig, &looks, 4);
	expect(opens == 0);

	put(CARD "/runtime_status", "active\n", 0);
	draw_until(&rig, &closes, 1);
	expect(opens == 1 && !balancer_has_worker(rig.balancer, FIRST_GPU));

	// Another output has a trial of its own.
	stream_destroy(rig.stream);
	rig.stream = stream_create(rig.balancer, "another");
	expect(rig.stream);
	draw_until(&rig, &closes, 2);
	expect(opens == 2);

	stream_destroy(rig.stream);
	balancer_destroy(rig.balancer);
	composer_finish(&rig.composer);
	image_destroy(&rig.target);
	pass_finish(&rig.pass);
}

static struct frame_guard guard = {.lock = PTHREAD_MUTEX_INITIALIZER};
static int lent_fd, driver_calls;

// The compositor's thread ends the frame while the driver is at work.
static void revoke_meanwhile(void) {
	expect(pthread_mutex_trylock(&guard.lock) == 0);
	pthread_mutex_unlock(&guard.lock);
	frame_guard_close(&guard);
	driver_calls++;
}

static EGLImageKHR import_slowly(EGLDisplay display, EGLContext context, EGLenum target,
	EGLClientBuffer buffer, const EGLint *attributes) {
	revoke_meanwhile();
	close(lent_fd);
	while (*attributes != EGL_DMA_BUF_PLANE0_FD_EXT) {
		attributes += 2;
	}
	expect(fcntl(attributes[1], F_GETFD) >= 0);
	return EGL_NO_IMAGE_KHR;
}

static float vertices[12] = {1};

static void take_data_slowly(GLenum target, GLsizeiptr size, const void *data, GLenum usage) {
	revoke_meanwhile();
	vertices[0] = 0;
	expect(size == sizeof(vertices) && *(const float *)data == 1);
}

static void test_the_driver_is_called_without_the_loan(void) {
	struct device device;
	expect(device_open(&device, 0, true) == DEVICE_OPEN);
	device.imports_dmabufs = true;
	struct texture_cache cache = {.device = &device};

	epoxy_eglCreateImageKHR = import_slowly;
	lent_fd = dup(STDOUT_FILENO);
	guard.open = true;
	const struct gpu_texture texture = {.source.id = gpu_new_id(),
		.image = {.width = 1, .height = 1},
		.dmabuf = {gpu_new_id(), .fd = lent_fd}};
	texture_cache_bind_texture(&cache, &texture, &guard);

	epoxy_glBufferData = take_data_slowly;
	guard.open = true;
	const struct gpu_draw draw = {
		.vertices = vertices, .vertex_count = 3, .attribute_count = 1, .mesh = gpu_new_id()};
	expect(texture_cache_bind_mesh(&cache, &draw, &guard));
	expect(driver_calls == 2);
	texture_cache_finish(&cache);
	device_close(&device);
}

int main(void) {
	if (!enter_a_laptop()) {
		puts("this system denies user namespaces");
		return SKIPPED;
	}
	test_a_gpu_is_open_only_while_it_is_awake_and_of_use();
	test_the_driver_is_called_without_the_loan();
	return 0;
}
