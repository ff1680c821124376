#include "settings/layout_file.h"
#include "wlr/output.h"
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// The outputs that are there, with the CPUs that are, and then the others that the file names.
static void print_layout(FILE *file, struct renderer *renderer) {
	const struct layout *layout = &renderer->config.layout;
	bool printed[MAX_COMPOUNDS] = {0};
	layout_print_head(file, layout);
	struct output *output;
	wl_list_for_each(output, &renderer->outputs, link) {
		int own;
		struct compound compound = *stream_compound(output->stream, &own);
		// All GPUs stay, since they are not even looked for until there is work for them.
		for (int i = 0; i < FIRST_GPU; i++) {
			compound.workers[i] &= balancer_has_worker(renderer->balancer, i);
		}
		layout_print_compound(file, &compound, own);
		for (int i = 0; i < layout->compound_count; i++) {
			printed[i] |= strcasecmp(layout->compounds[i].channel, compound.channel) == 0;
		}
	}
	for (int i = 0; i < layout->compound_count; i++) {
		if (!printed[i]) {
			layout_print_compound(file, &layout->compounds[i], -1);
		}
	}
	layout_print_tail(file);
}

FILE *layout_in_force(struct renderer *renderer) {
	int fd = memfd_create("layout", MFD_CLOEXEC);
	FILE *file = fdopen(fd, "w");
	if (file == NULL) {
		close(fd);
		return NULL;
	}
	print_layout(file, renderer);
	if (fseek(file, 0, SEEK_SET) != 0) {
		fclose(file);
		return NULL;
	}
	return file;
}

void layout_follow_outputs(struct renderer *renderer) {
	const char *names[MAX_COMPOUNDS];
	int count = 0;
	struct output *output;
	wl_list_for_each(output, &renderer->outputs, link) {
		if (count < MAX_COMPOUNDS) {
			names[count++] = output->wlr->name;
		}
	}
	layout_name_segments(&renderer->config.layout, names, count);
}
