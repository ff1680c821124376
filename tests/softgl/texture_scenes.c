#include "softgl/scenes.h"

enum {
	MAX_SIDE = 64
};

struct upload {
	GLenum format, type;
};

static const struct upload rgba = {GL_RGBA, GL_UNSIGNED_BYTE};

// Bytes that differ by a little from texel to texel, as in a photograph. llvmpipe's weights have
// only eight bits, which shows on noise.
static void upload(
	struct take *take, GLenum target, int level, struct upload how, int width, int height) {
	static uint8_t bytes[MAX_SIDE * (MAX_SIDE * 4 + 8)];
	int base = any_int(take, 0, 150), spread = how.type == GL_UNSIGNED_BYTE ? 100 : 255;
	for (size_t i = 0; i < sizeof(bytes); i++) {
		bytes[i] = base + any_int(take, 0, spread);
	}
	take->gl->TexImage2D(
		target, level, (GLint)how.format, width, height, 0, how.format, how.type, bytes);
}

static GLuint new_texture(struct take *take, GLenum target, GLenum min_filter, GLenum mag_filter) {
	GLuint texture;
	take->gl->GenTextures(1, &texture);
	take->gl->BindTexture(target, texture);
	take->gl->TexParameteri(target, GL_TEXTURE_MIN_FILTER, (GLint)min_filter);
	take->gl->TexParameteri(target, GL_TEXTURE_MAG_FILTER, (GLint)mag_filter);
	return texture;
}

static void show(struct take *take, enum program_id id, GLuint texture) {
	take_use(take, id);
	take->gl->Enable(GL_DEPTH_TEST);
	take_triangles(take, 6, 1);
	take->gl->DeleteTextures(1, &texture);
}

static void upload_any_size(struct take *take, struct upload how, int most) {
	int width = any_int(take, 1, most);
	upload(take, GL_TEXTURE_2D, 0, how, width, any_int(take, 1, most));
}

static void wrap_modes(struct take *take) {
	GLenum filter = take->seed % 3 ? GL_LINEAR : GL_NEAREST;
	GLuint texture = new_texture(take, GL_TEXTURE_2D, filter, filter);
	for (GLenum axis = GL_TEXTURE_WRAP_S; axis <= GL_TEXTURE_WRAP_T; axis++) {
		take->gl->TexParameteri(GL_TEXTURE_2D, axis,
			(GLint)PICK(take, GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT));
	}
	upload_any_size(take, rgba, 16);
	show(take, PROGRAM_TEXTURE, texture);
}

static void formats(struct take *take) {
	static const struct upload uploads[] = {{GL_RGB, GL_UNSIGNED_BYTE},
		{GL_BGRA_EXT, GL_UNSIGNED_BYTE}, {GL_LUMINANCE, GL_UNSIGNED_BYTE},
		{GL_LUMINANCE_ALPHA, GL_UNSIGNED_BYTE}, {GL_ALPHA, GL_UNSIGNED_BYTE},
		{GL_RGB, GL_UNSIGNED_SHORT_5_6_5}, {GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4},
		{GL_RGBA, GL_UNSIGNED_SHORT_5_5_5_1}};
	struct upload how = uploads[take->seed % LENGTH(uploads)];
	int unit = any_int(take, 0, 7);
	take->gl->ActiveTexture(GL_TEXTURE0 + unit);
	GLuint texture = new_texture(take, GL_TEXTURE_2D, GL_NEAREST, GL_NEAREST);
	take->gl->PixelStorei(GL_UNPACK_ALIGNMENT, 1 << any_int(take, 0, 3));
	upload(take, GL_TEXTURE_2D, 0, how, 7, 5);
	take_use(take, PROGRAM_TEXTURE);
	take->gl->Uniform1i(take->gl->GetUniformLocation(take->program, "picture"), unit);
	take_triangles(take, 4, 1);
	// Draws that wait must see the texture as it was.
	take->gl->TexSubImage2D(
		GL_TEXTURE_2D, 0, 1, 2, 3, 2, how.format, how.type, "Some texels, and enough of them.");
	take_triangles(take, 2, 1);
	take->gl->DeleteTextures(1, &texture);
}

static void mipmaps(struct take *take) {
	static const GLenum filters[] = {GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_NEAREST,
		GL_NEAREST_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST};
	GLuint texture = new_texture(take, GL_TEXTURE_2D, filters[take->seed % LENGTH(filters)],
		PICK(take, GL_LINEAR, GL_LINEAR, GL_NEAREST));
	int width = (int)PICK(take, 64, 32, 50), height = (int)PICK(take, 64, 16);
	for (int level = 0; (width | height) >> level; level++) {
		upload(take, GL_TEXTURE_2D, level, rgba, width >> level ? width >> level : 1,
			height >> level ? height >> level : 1);
	}
	show(take, PROGRAM_TEXTURE, texture);
}

// One level, for llvmpipe rounds each of them down. test_drawing.c has the rest.
static void generated_mipmaps(struct take *take) {
	GLuint texture = new_texture(take, GL_TEXTURE_2D, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);
	upload(take, GL_TEXTURE_2D, 0, rgba, (int)PICK(take, 2, 3), 2);
	if (take->seed % 5 != 4) { // otherwise it is incomplete, and black
		take->gl->GenerateMipmap(GL_TEXTURE_2D);
	}
	take->jitter[2] += 4;
	show(take, PROGRAM_TEXTURE, texture);
}

// The faces' edges are seamless in GLES 3 alone, so the filter is the nearest texel.
static void cube_maps(struct take *take) {
	GLuint texture = new_texture(take, GL_TEXTURE_CUBE_MAP, GL_NEAREST, GL_NEAREST);
	for (int face = 0; face < 6; face++) {
		upload(take, GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, rgba, 4, 4);
	}
	show(take, PROGRAM_CUBE, texture);
}

static void render_to_texture(struct take *take) {
	const struct api *gl = take->gl;
	GLuint texture = new_texture(take, GL_TEXTURE_2D, GL_NEAREST, GL_NEAREST), framebuffer, depth;
	upload(take, GL_TEXTURE_2D, 0, (struct upload){PICK(take, GL_RGB, GL_RGBA), GL_UNSIGNED_BYTE},
		21, 14);
	gl->GenFramebuffers(1, &framebuffer);
	gl->GenRenderbuffers(1, &depth);
	gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
	gl->BindRenderbuffer(GL_RENDERBUFFER, depth);
	gl->RenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24_OES, 21, 14);
	gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
	gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
	expect(gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE);
	gl->Viewport(0, 0, 21, 14);
	gl->Clear(GL_DEPTH_BUFFER_BIT);
	gl->Enable(GL_DEPTH_TEST);
	take_triangles(take, 3, 1);
	gl->BindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
	gl->Viewport(0, 0, gl->image.width, gl->image.height);
	show(take, PROGRAM_TEXTURE, texture);
	gl->DeleteFramebuffers(1, &framebuffer);
	gl->DeleteRenderbuffers(1, &depth);
}

static void copies(struct take *take) {
	take_triangles(take, 5, 1.3F);
	GLuint texture = new_texture(take, GL_TEXTURE_2D, GL_NEAREST, GL_NEAREST);
	GLenum format = PICK(take, GL_RGBA, GL_RGB, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_ALPHA);
	take->gl->CopyTexImage2D(GL_TEXTURE_2D, 0, format, any_int(take, 0, 100), 50, 24, 20, 0);
	take->gl->CopyTexSubImage2D(GL_TEXTURE_2D, 0, 3, 4, 70, any_int(take, 0, 100), 10, 9);
	show(take, PROGRAM_TEXTURE, texture);
}

// softgl draws two views at once and copies the second, which its shader mirrors, to the target.
// llvmpipe has no multiview, and draws the mirror image itself.
static void multiview(struct take *take) {
	const struct api *gl = take->gl;
	int width = gl->image.width, height = gl->image.height;
	GLuint textures[2], framebuffer;
	if (!gl->is_softgl) {
		mat4 mirror;
		glm_scale_make(mirror, (vec3){-1, 1, 1});
		gl->UniformMatrix4fv(gl->GetUniformLocation(take->program, "matrix"), 1, false, *mirror);
	} else {
		gl->GenTextures(2, textures);
		gl->GenFramebuffers(1, &framebuffer);
		gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
		for (int i = 0; i < 2; i++) {
			gl->BindTexture(GL_TEXTURE_2D_ARRAY, textures[i]);
			sglTexStorage3DEXT(
				GL_TEXTURE_2D_ARRAY, 1, i ? GL_DEPTH_COMPONENT16 : GL_RGBA8_OES, width, height, 4);
			sglFramebufferTextureMultisampleMultiviewOVR(GL_FRAMEBUFFER,
				i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, textures[i], 0,
				take->samples / 4 * 4, 1 + i, 2);
		}
	}
	take_clear(take);
	gl->Enable(GL_DEPTH_TEST);
	take_triangles(take, 10, 1);
	if (gl->is_softgl) {
		sglFramebufferTextureMultiviewOVR(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, 0, 0, 0, 0);
		sglFramebufferTextureMultiviewOVR(
			GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, textures[0], 0, 2, 1);
		new_texture(take, GL_TEXTURE_2D, GL_NEAREST, GL_NEAREST);
		gl->CopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 0, 0, width, height, 0);
		gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
		take_use(take, PROGRAM_TEXTURE);
		gl->VertexAttribPointer(0, 2, GL_BYTE, false, 0, (GLbyte[]){-1, -1, 3, -1, -1, 3});
		gl->VertexAttribPointer(2, 2, GL_BYTE, false, 0, (GLbyte[]){0, 0, 2, 0, 0, 2});
		gl->DisableVertexAttribArray(1);
		gl->DrawArrays(GL_TRIANGLES, 0, 3);
	}
}

const struct scene_kind texture_scenes[] = {
	{"wrap-modes", wrap_modes, 1},
	{"formats", formats, 1},
	{"mipmaps", mipmaps, 1},
	{"generated-mipmaps", generated_mipmaps, 1},
	{"cube-maps", cube_maps, 1},
	{"render-to-texture", render_to_texture, 1},
	{"copies", copies, 1},
	{"multiview", multiview, 1},
	{"multisampled-multiview", multiview, 4},
	{0},
};
