#include "balance/gpu/replay.h"
#include <assert.h>
#include <stdio.h>

static const char prelude[] =
	"#version 300 es\n"
	"precision highp float; precision highp int; precision highp sampler2D;"
	"uniform vec4 uniforms[32]; uniform vec2 viewport;"
	"uniform sampler2D texture0, texture1, texture2, texture3;\n";
static const char vertex_prelude[] =
	"layout(location = 0) in vec4 attribute0; layout(location = 1) in vec4 attribute1;"
	"layout(location = 2) in vec4 attribute2; layout(location = 3) in vec4 attribute3;\n";
static const char fragment_prelude[] = "out vec4 color;\n";

static bool note_fault(struct replay *replay, const char *cause) {
	if (*replay->fault == '\0') {
		snprintf(replay->fault, sizeof(replay->fault), "%s", cause);
	}
	return false;
}

static void attach(struct replay *replay, GLuint program, GLenum stage, const char *source) {
	GLuint shader = glCreateShader(stage);
	glShaderSource(shader, 3,
		(const char *[]){
			prelude, stage == GL_VERTEX_SHADER ? vertex_prelude : fragment_prelude, source},
		NULL);
	glCompileShader(shader);
	GLint compiled = 0;
	glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
	if (!compiled) {
		glGetShaderInfoLog(shader, sizeof(replay->fault), NULL, replay->fault);
	}
	glAttachShader(program, shader);
	glDeleteShader(shader);
}

static bool link_program(
	struct replay *replay, struct linked_program *program, const struct gpu_program *source) {
	GLuint name = glCreateProgram();
	attach(replay, name, GL_VERTEX_SHADER, source->vertex);
	attach(replay, name, GL_FRAGMENT_SHADER, source->fragment);
	glLinkProgram(name);
	GLint linked = 0;
	glGetProgramiv(name, GL_LINK_STATUS, &linked);
	if (!linked) {
		return note_fault(replay, "a shader did not link");
	}
	glUseProgram(name);
	for (int i = 0; i < GPU_TEXTURES; i++) {
		char sampler[] = "texture0";
		sampler[7] = (char)('0' + i);
		glUniform1i(glGetUniformLocation(name, sampler), i);
	}
	*program = (struct linked_program){source, name, glGetUniformLocation(name, "uniforms"),
		glGetUniformLocation(name, "viewport")};
	return true;
}

static const struct linked_program *use_program(
	struct replay *replay, const struct gpu_program *source) {
	struct linked_program *program = replay->programs;
	while (program->source && program->source != source) {
		program++;
		assert(program < replay->programs + MAX_PROGRAMS);
	}
	if (program->source == NULL && !link_program(replay, program, source)) {
		return NULL;
	}
	glUseProgram(program->name);
	return program;
}

// Binds it, and makes the box transparent.
static void prepare_canvas(
	struct canvas *canvas, int width, int height, bool depth, struct sgl_box box) {
	if (canvas->framebuffer == 0) {
		glGenFramebuffers(1, &canvas->framebuffer);
	}
	glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
	bool grows = width > canvas->width || height > canvas->height;
	if (grows) {
		canvas->width = sgl_max(width, canvas->width);
		canvas->height = sgl_max(height, canvas->height);
		glDeleteTextures(1, &canvas->texture);
		canvas->texture = texture_create(canvas->width, canvas->height);
		glFramebufferTexture2D(
			GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, canvas->texture, 0);
	}
	if (canvas->depth ? grows : depth) {
		glDeleteRenderbuffers(1, &canvas->depth);
		glGenRenderbuffers(1, &canvas->depth);
		glBindRenderbuffer(GL_RENDERBUFFER, canvas->depth);
		glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, canvas->width, canvas->height);
		glFramebufferRenderbuffer(
			GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, canvas->depth);
	}
	glScissor(box.x1, box.y1, sgl_box_width(box), sgl_box_height(box));
	glClear(GL_COLOR_BUFFER_BIT | (depth ? GL_DEPTH_BUFFER_BIT : 0));
}

static void set_enabled(GLenum capability, bool enabled) {
	(enabled ? glEnable : glDisable)(capability);
}

static void aim(const struct replay *replay, const struct gpu_commands *commands,
	const struct band *band, const struct gpu_draw *draw, const struct linked_program *program) {
	int width = draw->canvas != GPU_TARGET ? band->scratch_width : commands->width;
	int height = draw->canvas != GPU_TARGET ? band->scratch_height : commands->height;
	struct sgl_box box =
		draw->canvas != GPU_TARGET ? (struct sgl_box){0, 0, width, height} : band->box;
	glBindFramebuffer(GL_FRAMEBUFFER, replay->canvases[draw->canvas].framebuffer);
	glViewport(0, 0, width, height);
	glUniform2f(program->viewport, (float)width, (float)height);
	glScissor(box.x1, box.y1, sgl_box_width(box), sgl_box_height(box));
	set_enabled(GL_DEPTH_TEST, draw->depth_test);
	set_enabled(GL_BLEND, draw->blend == SGL_BLEND_OVER);
}

static bool bind_textures(struct replay *replay, const struct gpu_texture *textures, int count,
	struct frame_guard *guard) {
	for (int i = 0; i < count; i++) {
		glActiveTexture(GL_TEXTURE0 + i);
		if (textures[i].scratch != GPU_TARGET) {
			glBindTexture(GL_TEXTURE_2D, replay->canvases[textures[i].scratch].texture);
		} else if (!texture_cache_bind_texture(&replay->cache, &textures[i], guard)) {
			return false;
		}
	}
	return true;
}

static bool bind_vertices(
	struct replay *replay, const struct recorded_draw *recorded, struct frame_guard *guard) {
	const struct gpu_draw *draw = &recorded->draw;
	glBindBuffer(GL_ARRAY_BUFFER, replay->vertices);
	if (draw->mesh && !texture_cache_bind_mesh(&replay->cache, draw, guard)) {
		return false;
	}
	for (int i = 0; i < GPU_ATTRIBUTES; i++) {
		if (i >= draw->attribute_count) {
			glDisableVertexAttribArray(i);
			continue;
		}
		size_t offset = ((draw->mesh ? 0 : recorded->first_vertex) + 4 * i) * sizeof(float);
		glEnableVertexAttribArray(i);
		// NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer
		glVertexAttribPointer(i, 4, GL_FLOAT, false, draw->attribute_count * 16, (void *)offset);
	}
	return true;
}

static bool replay_draw(struct replay *replay, const struct gpu_commands *commands,
	const struct band *band, const struct recorded_draw *recorded, struct frame_guard *guard) {
	const struct gpu_draw *draw = &recorded->draw;
	const struct linked_program *program = guard->open ? use_program(replay, draw->program) : NULL;
	if (program == NULL ||
		!bind_textures(replay,
			(struct gpu_texture *)commands->textures.data + recorded->first_texture,
			draw->texture_count, guard) ||
		!bind_vertices(replay, recorded, guard)) {
		return false;
	}
	aim(replay, commands, band, draw, program);
	glUniform4fv(program->uniforms, draw->uniform_count,
		(float *)commands->floats.data + recorded->first_uniform);
	glDrawArrays(GL_TRIANGLES, 0, draw->vertex_count);
	return true;
}

static void read_back(struct replay *replay, struct readback *readback, struct sgl_box box) {
	if (readback->buffer == 0) {
		glGenBuffers(1, &readback->buffer);
	}
	glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
	size_t size = sgl_box_area(box) * 4;
	if (size > readback->size) {
		readback->size = size + size / 2;
		glBufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)readback->size, NULL, GL_STREAM_READ);
	}
	glBindFramebuffer(GL_FRAMEBUFFER, replay->canvases[GPU_TARGET].framebuffer);
	glReadPixels(
		box.x1, box.y1, sgl_box_width(box), sgl_box_height(box), GL_RGBA, GL_UNSIGNED_BYTE, NULL);
	readback->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
	glFlush();
}

void replay_begin(struct replay *replay, const struct gpu_commands *commands) {
	if (replay->vertices == 0) {
		glGenBuffers(1, &replay->vertices);
		glEnable(GL_SCISSOR_TEST);
		glDisable(GL_DITHER);
		glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
	}
	glBindBuffer(GL_ARRAY_BUFFER, replay->vertices);
	glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(commands->floats.count * sizeof(float)),
		commands->floats.data, GL_STREAM_DRAW);
}

bool replay_band(struct replay *replay, const struct gpu_commands *commands, int index,
	struct frame_guard *guard) {
	const struct band *band = &commands->bands[index];
	for (int i = GPU_SCRATCH; i < GPU_CANVASES && band->scratch_width > 0; i++) {
		prepare_canvas(&replay->canvases[i], band->scratch_width, band->scratch_height, false,
			(struct sgl_box){0, 0, band->scratch_width, band->scratch_height});
	}
	prepare_canvas(&replay->canvases[GPU_TARGET], commands->width, commands->height,
		band->has_depth, band->box);
	for (size_t i = band->first_draw; i < band->end_draw; i++) {
		if (!replay_draw(
				replay, commands, band, (struct recorded_draw *)commands->draws.data + i, guard)) {
			return guard->open && note_fault(replay, "it did not take a texture");
		}
	}
	read_back(replay, &replay->readbacks[index], band->box);
	return true;
}

bool replay_map(struct replay *replay, const struct gpu_commands *commands, int index,
	struct sgl_image *image) {
	struct readback *readback = &replay->readbacks[index];
	struct sgl_box box = commands->bands[index].box;
	bool drawn = device_await(readback->fence);
	readback->fence = NULL;
	glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
	void *pixels = drawn
		? glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, sgl_box_area(box) * 4, GL_MAP_READ_BIT)
		: NULL;
	*image = (struct sgl_image){
		pixels, sgl_box_width(box) * 4, sgl_box_width(box), sgl_box_height(box), SGL_ARGB8888};
	return pixels || note_fault(replay, "it was reset, hung, or ran out of memory");
}

void replay_unmap(struct replay *replay) {
	glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
}

void replay_end(struct replay *replay) {
	for (int i = 0; i < MAX_BANDS; i++) {
		glDeleteSync(replay->readbacks[i].fence);
		replay->readbacks[i].fence = NULL;
	}
}
