// Scan-out buffers are very slow to read, so a pass must never read where it covers the target.
// x86 has no write-only pages, so every access is trapped, judged, and then single-stepped.
#include "pixels/pass.h"
#include "support/expect.h"
#include <signal.h>
#include <sys/mman.h>
#include <ucontext.h>

enum {
	WIDTH = 150,
	HEIGHT = 12,
	TRAP_FLAG = 0x100,
	FAULT_WAS_WRITE = 2
};

static struct test_image target;
static volatile sig_atomic_t reads, writes;

static void protect(int access) {
	mprotect(
		target.image.data, image_size(&target.image), access); // NOLINT(bugprone-signal-handler)
}

static void handle_fault(int signal, siginfo_t *info, void *context) {
	greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
	if (signal == SIGTRAP) {
		registers[REG_EFL] &= ~TRAP_FLAG;
		protect(PROT_NONE);
		return;
	}
	if (info->si_code != SEGV_ACCERR ||
		(size_t)((uint8_t *)info->si_addr - (uint8_t *)target.image.data) >=
			image_size(&target.image)) {
		abort();
	}
	++*(registers[REG_ERR] & FAULT_WAS_WRITE ? &writes : &reads);
	registers[REG_EFL] |= TRAP_FLAG;
	protect(PROT_READ | PROT_WRITE);
}

static int count_reads(
	struct driver *driver, const struct test_pass *pass, enum sgl_format format) {
	target = image_create((struct image_shape){WIDTH, HEIGHT, .format = format});
	reads = writes = 0;
	protect(PROT_NONE);
	driver_draw(driver, pass, &target.image);
	expect(writes > 0);
	image_destroy(&target);
	return reads;
}

static void test_format(struct driver *driver, enum sgl_format format) {
	struct test_pass pass = {0};
	const struct sgl_image *glass =
		pass_add_texture(&pass, (struct image_shape){WIDTH, HEIGHT, .format = SGL_ARGB8888});
	const struct sgl_image *window =
		pass_add_texture(&pass, (struct image_shape){70, HEIGHT, .format = SGL_ARGB8888});
	image_fill(glass, 0x80404040);
	image_fill(window, 0xff102030);

	// The trap works: over nothing, the overlay has to read.
	pass_add(&pass, glass, 0, 0, WIDTH, HEIGHT);
	expect(count_reads(driver, &pass, format) > 0);

	// As wlr_scene sends it: the background leaves out the windows, which come in blend mode.
	pass.draw_count = 0;
	pass_add(&pass, NULL, 0, 0, 23, HEIGHT);
	pass_add(&pass, window, 23, 0, 70, HEIGHT);
	pass_add(&pass, window, 93, 0, WIDTH - 93, HEIGHT);
	pass_add(&pass, glass, 0, 0, WIDTH, HEIGHT);
	expect(count_reads(driver, &pass, format) == 0);
	for (int i = 0; i < 40; i++) {
		pass_add(&pass, glass, i * 3, i % 5, 30, 6);
	}
	expect(count_reads(driver, &pass, format) == 0);
	pass_finish(&pass);
}

int main(void) {
	struct sigaction action = {.sa_sigaction = handle_fault, .sa_flags = SA_SIGINFO};
	expect(sigaction(SIGSEGV, &action, NULL) == 0 && sigaction(SIGTRAP, &action, NULL) == 0);
	for (int level = 0; level <= (int)sgl_level_best(); level++) {
		struct driver *driver = driver_create(level, 1);
		test_format(driver, SGL_XRGB8888);
		test_format(driver, SGL_XBGR8888);
		test_format(driver, SGL_RGB565);
		test_format(driver, SGL_XRGB2101010);
		driver_destroy(driver);
	}
	return 0;
}
