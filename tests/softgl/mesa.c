#include "softgl/mesa.h"
#include "balance/gpu/device.h"
#include "support/expect.h"
#include <string.h>

void mesa_open(void) {
	static struct device device;
	for (int position = 0;; device_close(&device)) {
		enum device_status status = device_open(&device, position++, true);
		while (status == DEVICE_UNFIT) {
			status = device_open(&device, position++, true);
		}
		expect_that(status == DEVICE_OPEN, "there is no software EGL device");
		if (strstr((const char *)glGetString(GL_RENDERER), "llvmpipe")) {
			return;
		}
	}
}
