#include "train.h"
#include <err.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
	EXIT_USAGE = 2,
	MAX_TRAINING_SIDE = 800,
	MAX_GENERATIONS = 10000,
	// In photographs, faces are sought from this fraction of the shorter side up.
	SMALLEST_FACE = 8
};

struct arguments {
	char *output, *model;
	int seed, generations;
	gboolean photos, find, version;
};

static const char summary[] =
	"Learns a face model for `fovea-track webcam --model` from two folders of pictures.\n"
	"Each of FACES is cropped to one face, from forehead to chin. None of SCENERY holds any.\n\n"
	"  fovea-train --photos --output me.model me/ room/\n"
	"  fovea-train --find --model me.model picture.jpg";

static struct arguments parse_arguments(int *argc, char ***argv) {
	struct arguments given = {.seed = 1, .generations = 10};
	const GOptionEntry entries[] = {
		{"output", 'o', 0, G_OPTION_ARG_FILENAME, &given.output, "Where the model goes", "FILE"},
		{"photos", 0, 0, G_OPTION_ARG_NONE, &given.photos,
			"FACES are whole photographs: find the face in each", NULL},
		{"seed", 0, 0, G_OPTION_ARG_INT, &given.seed, "The same seed gives the same model (1)",
			"N"},
		{"generations", 0, 0, G_OPTION_ARG_INT, &given.generations, "In each of six stages (10)",
			"N"},
		{"find", 0, 0, G_OPTION_ARG_NONE, &given.find,
			"Do not train: print x, y, side and margin of each face in the pictures", NULL},
		{"model", 0, 0, G_OPTION_ARG_FILENAME, &given.model,
			"What --photos and --find use in place of the built-in model", "FILE"},
		{"version", 0, 0, G_OPTION_ARG_NONE, &given.version, "Print the version", NULL},
		{0},
	};
	g_autoptr(GOptionContext) context = g_option_context_new("FACES SCENERY");
	g_autoptr(GError) error = NULL;
	g_option_context_set_summary(context, summary);
	g_option_context_add_main_entries(context, entries, NULL);
	if (!g_option_context_parse(context, argc, argv, &error)) {
		errx(EXIT_USAGE, "%s; see --help", error->message);
	}
	if (given.generations < 1 || given.generations > MAX_GENERATIONS) {
		errx(EXIT_USAGE, "--generations is from 1 to %d", MAX_GENERATIONS);
	}
	return given;
}

static int find_faces(const struct image *image, const struct model *model, struct face *faces) {
	struct detector detector;
	image_open(image, 0, model, &detector);
	float smallest = (float)MIN(image->grey.width, image->grey.height) / SMALLEST_FACE;
	int count = detector_find(&detector, smallest, faces);
	detector_finish(&detector);
	return count;
}

static void print_faces(const char *path, const struct model *model) {
	struct image *image = image_read(path, MAX_IMAGE_SIDE);
	struct face faces[MAX_FACES];
	int count = find_faces(image, model, faces);
	for (const struct face *face = faces; face < faces + count; face++) {
		float scale = image->reduction;
		printf("%.0f\t%.0f\t%.0f\t%.0f\t%s\n", face->box.x * scale, face->box.y * scale,
			face->box.side * scale, face->margin, path);
	}
	if (count == 0) {
		warnx("%s: no face", path);
	}
	image_free(image);
}

// Without a `finder`, the face is the square in the middle of each picture.
static GArray *frame_portraits(const GPtrArray *images, const struct model *finder) {
	GArray *portraits = g_array_new(false, false, sizeof(struct portrait));
	for (guint i = 0; i < images->len; i++) {
		const struct image *image = images->pdata[i];
		float width = image->grey.width, height = image->grey.height;
		struct face faces[MAX_FACES] = {{.box = {width / 2, height / 2, MIN(width, height), 0}}};
		if (finder && find_faces(image, finder, faces) == 0) {
			warnx("%s: skipped, since no face was found", image->path);
		} else {
			g_array_append_vals(portraits, &(struct portrait){image, faces[0].box}, 1);
		}
	}
	if (portraits->len == 0) {
		errx(1, "no face in any photograph: crop them by hand, and leave out --photos");
	}
	return portraits;
}

static void train_and_save(
	const struct arguments *given, char *const folders[2], const struct model *finder) {
	g_autofree char *destination = g_path_get_dirname(given->output);
	if (access(destination, W_OK) != 0) {
		err(1, "cannot write %s", given->output);
	}
	g_autoptr(GPtrArray) positives = images_read_folder(folders[0], MAX_TRAINING_SIDE);
	g_autoptr(GPtrArray) negatives = images_read_folder(folders[1], MAX_TRAINING_SIDE);
	g_autoptr(GArray) portraits = frame_portraits(positives, given->photos ? finder : NULL);
	fprintf(stderr, "Learning from %u faces and %u pictures of scenery\n", portraits->len,
		negatives->len);
	struct model model = train(portraits, negatives, given->generations, given->seed);

	uint8_t bytes[MODEL_FILE_SIZE];
	model_encode(&model, bytes);
	g_autoptr(GError) error = NULL;
	if (!g_file_set_contents(given->output, (const char *)bytes, sizeof(bytes), &error)) {
		errx(1, "%s", error->message);
	}
}

int main(int argc, char **argv) {
	setlocale(LC_CTYPE, "");
	struct arguments given = parse_arguments(&argc, &argv);
	if (argc > 1 && strcmp(argv[1], "--") == 0) {
		argc--;
		argv++;
	}
	struct model model;
	const char *problem = model_load(&model, given.model);
	if (problem) {
		errx(1, "%s: %s", given.model, problem);
	}
	if (given.version) {
		puts("fovea-train " FOVEA_VERSION);
	} else if (given.find && argc > 1) {
		for (int i = 1; i < argc; i++) {
			print_faces(argv[i], &model);
		}
	} else if (!given.find && given.output && argc == 3) {
		train_and_save(&given, argv + 1, &model);
	} else {
		errx(EXIT_USAGE, "expected --output FILE FACES SCENERY, or --find PICTURE…; see --help");
	}
	g_free(given.output);
	g_free(given.model);
	return 0;
}
