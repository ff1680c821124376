// Programs and their uniforms. A uniform's location is that of its first float.
#include "softgl/api/gles.h"
#include <stdlib.h>

static bool fits_idiom(const struct sgl_program *program) {
	size_t floats = program->uniform_size / sizeof(float);
	bool has_inputs = program->idiom == SGL_IDIOM_SOLID
		? floats >= 4
		: program->idiom == SGL_IDIOM_TEXTURE && floats >= 1 && program->varying_count >= 2;
	return program->idiom == SGL_IDIOM_NONE || (has_inputs && !program->discards);
}

GLuint sglCreateProgram(const struct sgl_program *program) {
	struct sgl_gl *gl = ENTER();
	if (bad_value(gl, !program || !program->vertex || !program->fragment, "a shader is missing") ||
		bad_value(gl, program->varying_count < 0 || program->varying_count > SGL_MAX_VARYINGS,
			"varying_count must be from 0 to 32") ||
		bad_value(gl, program->uniform_size > SGL_MAX_UNIFORM_FLOATS * sizeof(float),
			"uniform_size must be at most 16384") ||
		bad_value(
			gl, !fits_idiom(program), "the program lacks what its idiom reads, or discards")) {
		return 0;
	}
	size_t size = (program->uniform_size / UNIFORM_ALIGNMENT + 1) * UNIFORM_ALIGNMENT;
	float *uniforms = aligned_alloc(UNIFORM_ALIGNMENT, size);
	if (no_memory(gl, uniforms == NULL)) {
		return 0;
	}
	GLuint name = 0;
	gles_generate(gl, PROGRAM, 1, &name);
	struct program *created = gles_find(gl, PROGRAM, name);
	if (created == NULL) {
		free(uniforms);
		return 0;
	}
	created->object.was_bound = true;
	created->shaders = *program;
	created->uniforms = memset(uniforms, 0, size);
	return name;
}

// NULL after an error.
static struct program *find_program(struct sgl_gl *gl, GLuint name) {
	struct program *program = gles_find(gl, PROGRAM, name);
	bad_value(gl, program == NULL, "no such program");
	return program;
}

void glDeleteProgram(GLuint program) {
	struct sgl_gl *gl = ENTER();
	if (program != 0 && find_program(gl, program)) {
		gles_delete(gl, PROGRAM, 1, &program, NULL);
	}
}

void glUseProgram(GLuint program) {
	struct sgl_gl *gl = ENTER();
	struct program *used = program ? find_program(gl, program) : NULL;
	if ((program && used == NULL) || used == gl->program) {
		return;
	}
	gles_release((struct object *)gl->program);
	gl->program = used;
	if (used) {
		used->object.references++;
	}
	gl->recorded.state = NULL;
	gl->recorded.uniforms = NULL;
}

static GLint locate(const struct sgl_name *names, const GLchar *name) {
	for (; names && names->name; names++) {
		if (strcmp(names->name, name) == 0) {
			return names->location;
		}
	}
	return -1;
}

GLint glGetAttribLocation(GLuint program, const GLchar *name) {
	const struct program *found = find_program(ENTER(), program);
	return found ? locate(found->shaders.attribute_names, name) : -1;
}

GLint glGetUniformLocation(GLuint program, const GLchar *name) {
	const struct program *found = find_program(ENTER(), program);
	return found ? locate(found->shaders.uniform_names, name) : -1;
}

// Where `count` items of `size` floats go; NULL if nowhere.
static float *change_uniforms(struct sgl_gl *gl, GLint location, GLsizei count, int size) {
	if (bad_operation(gl, gl->program == NULL, "no program is in use") ||
		bad_value(gl, count < 0, "the count is negative") || location == -1 || count == 0 ||
		bad_operation(gl,
			location < 0 ||
				(location + (size_t)count * size) * sizeof(float) >
					gl->program->shaders.uniform_size,
			"the values lie outside the program's uniform_size")) {
		return NULL;
	}
	gl->recorded.uniforms = NULL;
	return gl->program->uniforms + location;
}

static void set_floats(
	struct sgl_gl *gl, GLint location, GLsizei count, int size, const GLfloat *values) {
	float *uniforms = change_uniforms(gl, location, count, size);
	if (uniforms) {
		memcpy(uniforms, values, count * size * sizeof(*values));
	}
}

static void set_integers(
	struct sgl_gl *gl, GLint location, GLsizei count, int size, const GLint *values) {
	float *uniforms = change_uniforms(gl, location, count, size);
	for (int i = 0; uniforms && i < count * size; i++) {
		uniforms[i] = (float)values[i];
	}
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define LIST(...) __VA_ARGS__
#define UNIFORMS(size, suffix, type, set, parameters, arguments) \
	void glUniform##size##suffix(GLint location, LIST parameters) { \
		set(ENTER(), location, 1, size, (type[]){LIST arguments}); \
	} \
	void glUniform##size##suffix##v(GLint location, GLsizei count, const type *value) { \
		set(ENTER(), location, count, size, value); \
	}
#define UNIFORMS_OF(suffix, type, set) \
	UNIFORMS(1, suffix, type, set, (type v0), (v0)) \
	UNIFORMS(2, suffix, type, set, (type v0, type v1), (v0, v1)) \
	UNIFORMS(3, suffix, type, set, (type v0, type v1, type v2), (v0, v1, v2)) \
	UNIFORMS(4, suffix, type, set, (type v0, type v1, type v2, type v3), (v0, v1, v2, v3))
// NOLINTEND(bugprone-macro-parentheses)
UNIFORMS_OF(f, GLfloat, set_floats)
UNIFORMS_OF(i, GLint, set_integers)

#define MATRICES(side) \
	void glUniformMatrix##side##fv( \
		GLint location, GLsizei count, GLboolean transpose, const GLfloat *value) { \
		struct sgl_gl *gl = ENTER(); \
		if (!bad_value(gl, transpose, "transpose must be false")) { \
			set_floats(gl, location, count, (side) * (side), value); \
		} \
	}
MATRICES(2)
MATRICES(3)
MATRICES(4)
