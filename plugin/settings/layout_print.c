#include "settings/layout_file.h"
#include <math.h>
#include <string.h>

static void print_name(FILE *file, const char *before, const char *name, const char *after) {
	fprintf(file, "%s\"", before);
	for (; *name; name++) {
		fprintf(file, strchr("\"\\", *name) ? "\\%c" : "%c", *name);
	}
	fprintf(file, "\"%s\n", after);
}

void layout_print_head(FILE *file, const struct layout *layout) {
	fprintf(file, "compound\n{\n%s", layout->fixed_shares ? "" : "    view_equalizer {}\n");
}

void layout_print_compound(FILE *file, const struct compound *compound, int own) {
	const struct split_rules *rules = &compound->rules;
	fputs("    compound\n    {\n", file);
	if (compound->by_segment) {
		fprintf(file, "        channel ( segment %d )%s%s\n", compound->segment,
			own < 0 ? "" : " # ", own < 0 ? "" : compound->channel);
	} else {
		print_name(file, "        channel ", compound->channel, "");
	}
	// Printed in whole numbers, to have a decimal point in any locale.
	long thousandths = lround(rules->damping * 1000);
	fprintf(file, "        load_equalizer { mode %s damping %ld.%03ld boundary [ %d %d ] }\n",
		split_mode_names[rules->mode], thousandths / 1000, thousandths % 1000,
		sgl_max(rules->boundary[0], 1), sgl_max(rules->boundary[1], 1));
	if (*compound->barrier) {
		print_name(file, "        swapbarrier { name ", compound->barrier, " }");
	}
	if (compound->self) {
		fprintf(file, "        compound {} # self%s%s\n", own < 0 ? "" : ": ",
			own < 0 ? "" : worker_name(own).text);
	}
	for (int worker = 0; worker < MAX_WORKERS; worker++) {
		if (compound->workers[worker]) {
			print_name(
				file, "        compound { channel ", worker_name(worker).text, " outputframe {} }");
		}
	}
	fputs("        inputframe {}\n    }\n", file);
}

void layout_print_tail(FILE *file) {
	fputs("}\n", file);
}
