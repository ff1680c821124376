// Files that describe hardware: the balancer's layout, headset profiles and a Vive's calibration.
#include "headset/mesh.h"
#include "settings/layout_file.h"
#include "target.h"
#include <glib.h>
#include <math.h>

static char *print_layout(const struct layout *layout) {
	char *text;
	size_t length;
	FILE *file = open_memstream(&text, &length);
	layout_print_head(file, layout);
	for (int i = 0; i < layout->compound_count; i++) {
		layout_print_compound(file, &layout->compounds[i], -1);
	}
	layout_print_tail(file);
	fclose(file);
	return text;
}

// What `foveactl layout` prints must read back as the same layout.
static bool read_layout(const char *text) {
	static struct layout layout;
	struct warnings warnings = {0};
	struct fovea_error error;
	if (!layout_parse(&layout, "layout", text, &warnings, &error)) {
		return false;
	}
	char *printed = print_layout(&layout);
	expect_that(layout_parse(&layout, "printed", printed, NULL, &error), "%s", error.message);
	char *again = print_layout(&layout);
	expect_that(g_str_equal(printed, again), "%s\nbecame\n%s", printed, again);
	free(printed);
	free(again);
	return true;
}

// The shaders make texel addresses from these.
static void check_rays(const struct mesh *mesh) {
	for (int row = mesh->blocks.y1; row <= mesh->blocks.y2; row++) {
		struct corners rays = mesh_rays(mesh, mesh->blocks.x1, row);
		for (int channel = 0; channel < CHANNELS; channel++) {
			for (int i = 0; i < mesh->stride; i++) {
				expect(isfinite(rays.x[channel][i]) && isfinite(rays.y[channel][i]));
			}
		}
	}
}

static bool read_profile(const char *path) {
	struct profile profile;
	struct fovea_error error = {""};
	if (!profile_find(&profile, path, &error)) {
		expect_that(strstr(error.message, path), "no file is named in: %s", error.message);
		return false;
	}
	for (enum side side = LEFT; side < SIDES; side++) {
		struct optics optics = optics_of(&profile, side, 32, 32);
		struct mesh mesh = {0};
		expect(mesh_update(
			&mesh, &optics, (struct mesh_options){.mask = true, .color_correction = true}));
		check_rays(&mesh);
		mesh_finish(&mesh);
	}
	return true;
}

bool fuzz_one(const uint8_t *bytes, size_t size) {
	g_autofree char *text = g_strndup((const char *)bytes, size);
	bool json = text[strspn(text, "\xef\xbb\xbf \r\n")] == '{';
	return read_layout(text) ||
		read_profile(scratch_file(json ? "profile.json" : "profile.ini", bytes, size));
}
