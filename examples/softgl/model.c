#include "model.h"
#include <err.h>
#include <errno.h>
#include <strings.h>

static const char spaces[] = " \t\r\n";
// A float holds the square of this, and of its inverse.
static const float farthest = 1e18F;

// Doubles an array whenever its count is a power of two.
static void *make_room(void *items, size_t count, size_t size) {
	items = count & (count - 1) ? items : reallocarray(items, 2 * count + 1, size);
	if (items == NULL) {
		err(1, "the model");
	}
	return items;
}

// These two read the rest of a line from strtok(), and return what is wrong with it, or NULL.
static const char *read_vertex(struct model *model) {
	struct model_vertex vertex = {0};
	for (int axis = 0; axis < 3; axis++) {
		char *word = strtok(NULL, spaces), *end = NULL;
		vertex.position[axis] = word ? strtof(word, &end) : NAN;
		if (word == NULL || *end || !(fabsf(vertex.position[axis]) <= farthest)) {
			return "a vertex needs three finite numbers, of at most 1e18";
		}
	}
	model->vertices = make_room(model->vertices, model->vertex_count, sizeof(vertex));
	model->vertices[model->vertex_count++] = vertex;
	return NULL;
}

static const char *read_face(struct model *model) {
	uint32_t fan[3];
	int count = 0;
	for (char *word, *end; (word = strtok(NULL, spaces)); count++) {
		long number = strtol(word, &end, 10);
		size_t index = number < 0 ? model->vertex_count + number : (size_t)number - 1;
		if ((*end && *end != '/') || index >= model->vertex_count) {
			return "a face names a vertex that no earlier line has";
		}
		fan[count < 2 ? count : 2] = index;
		for (int i = 0; count >= 2 && i < 3; i++) {
			model->indices = make_room(model->indices, model->index_count, sizeof(*fan));
			model->indices[model->index_count++] = fan[i];
		}
		fan[1] = index;
	}
	return count < 3 ? "a face needs three vertices" : NULL;
}

static void fit_to_sphere(struct model *model) {
	vec3 box[2], centre;
	glm_aabb_invalidate(box);
	for (size_t i = 0; i < model->vertex_count; i++) {
		glm_vec3_minv(box[0], model->vertices[i].position, box[0]);
		glm_vec3_maxv(box[1], model->vertices[i].position, box[1]);
	}
	glm_aabb_center(box, centre);
	float radius = 1 / farthest;
	for (size_t i = 0; i < model->vertex_count; i++) {
		glm_vec3_sub(model->vertices[i].position, centre, model->vertices[i].position);
		radius = fmaxf(radius, glm_vec3_norm(model->vertices[i].position));
	}
	for (size_t i = 0; i < model->vertex_count; i++) {
		glm_vec3_divs(model->vertices[i].position, radius, model->vertices[i].position);
	}
}

// Each triangle counts by its area.
static void add_normals(struct model *model) {
	for (const uint32_t *face = model->indices; face < model->indices + model->index_count;
		face += 3) {
		vec3 sides[2], normal;
		for (int i = 0; i < 2; i++) {
			glm_vec3_sub(
				model->vertices[face[i + 1]].position, model->vertices[face[0]].position, sides[i]);
		}
		glm_vec3_cross(sides[0], sides[1], normal);
		for (int i = 0; i < 3; i++) {
			glm_vec3_addadd(normal, GLM_VEC3_ZERO, model->vertices[face[i]].normal);
		}
	}
}

const char *model_read(struct model *model, FILE *file, int *line_number) {
	*model = (struct model){0};
	char *line = NULL;
	size_t room = 0;
	const char *problem = NULL;
	for (*line_number = 0;
		!problem && !feof(file) && !ferror(file) && getline(&line, &room, file) > 0;
		++*line_number) {
		line[strcspn(line, "#")] = '\0';
		const char *kind = strtok(line + strspn(line, "\xef\xbb\xbf"), spaces); // past a BOM
		problem = !kind                  ? NULL
			: strcasecmp(kind, "v") == 0 ? read_vertex(model)
			: strcasecmp(kind, "f") == 0 ? read_face(model)
										 : NULL;
	}
	free(line);
	if (problem || ferror(file)) {
		return problem ? problem : strerror(errno);
	}
	if (model->index_count == 0) {
		return "no faces; it must be OBJ, in ASCII or UTF-8, with lines that end in LF or CRLF";
	}
	fit_to_sphere(model);
	add_normals(model);
	return NULL;
}

struct model model_load(const char *path) {
	FILE *file = fopen(path, "r");
	if (file == NULL) {
		err(1, "%s", path);
	}
	struct model model;
	int line_number;
	const char *problem = model_read(&model, file, &line_number);
	if (problem) {
		errx(1, "%s:%d: %s", path, line_number, problem);
	}
	fclose(file);
	return model;
}

void model_free(struct model *model) {
	free(model->vertices);
	free(model->indices);
}

struct lit_uniforms model_view(float aspect, float yaw, float pitch) {
	struct lit_uniforms uniforms = {.color = {0.85F, 0.7F, 0.5F, 1}};
	glm_perspective(2 * atanf(0.3F / fminf(aspect, 1)), aspect, 2, 5, uniforms.projection);
	glm_translate_make(uniforms.model_view, (vec3){0, 0, -3.5F});
	glm_rotate_x(uniforms.model_view, pitch, uniforms.model_view);
	glm_rotate_y(uniforms.model_view, yaw, uniforms.model_view);
	return uniforms;
}
