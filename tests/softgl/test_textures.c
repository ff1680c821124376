// What llvmpipe cannot vouch for in textures.
#include "softgl/rig.h"

static void attach(GLenum target, GLuint texture, int level) {
	glBindFramebuffer(GL_FRAMEBUFFER, 1);
	glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target, texture, level);
}

static void test_each_level_is_the_mean_of_the_last(enum sgl_level level) {
	struct rig rig = rig_open(level, 8, 8, (struct sgl_options){0});
	static GLubyte texels[2][64][64][4];
	image_fill_junk(&(struct sgl_image){texels, 64 * 4, 64, 64, SGL_ARGB8888}, &(struct random){1});
	glBindTexture(GL_TEXTURE_2D, 1);
	glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 64, 64, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
	glGenerateMipmap(GL_TEXTURE_2D);
	for (int mip = 1; mip <= 6; mip++) {
		GLubyte(*finer)[64][4] = texels[(mip - 1) % 2], (*coarser)[64][4] = texels[mip % 2];
		attach(GL_TEXTURE_2D, 1, mip);
		glReadPixels(0, 0, 64, 64, GL_RGBA, GL_UNSIGNED_BYTE, coarser);
		for (int i = 0, side = 64 >> mip; i < side * side * 4; i++) {
			int x = i / 4 % side, y = i / 4 / side, sum = 0;
			for (int j = 0; j < 4; j++) {
				sum += finer[2 * y + j / 2][2 * x + j % 2][i % 4];
			}
			expect(abs(4 * coarser[y][x][i % 4] - sum) <= 2);
		}
	}
	rig_close(&rig);
}

// Every pixel reads across the edge of a one-texel picture, which must follow each way of changing
// it.
static void test_edges_follow_changes(enum sgl_level level) {
	struct rig rig = rig_open(level, 8, 8, (struct sgl_options){0});
	rig_use(PROGRAM_TEXTURE);
	glBindTexture(GL_TEXTURE_2D, 1);
	glTexImage2D(
		GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, (GLubyte[]){1, 2, 3, 4});
	rig_cover(1);
	expect(rig_count(&rig, 0x04010203) == 64);

	glTexSubImage2D(
		GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, (GLubyte[]){99, 0, 0, 0});
	rig_cover(1);
	expect(rig_count(&rig, 99 << 16) == 64);

	attach(GL_TEXTURE_2D, 1, 0);
	rig_use(PROGRAM_COLOR);
	rig_cover(1);
	glBindFramebuffer(GL_FRAMEBUFFER, 0);
	rig_use(PROGRAM_TEXTURE);
	rig_cover(1);
	expect(rig_count(&rig, 0xffffffff) == 64);

	glClear(GL_COLOR_BUFFER_BIT);
	glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 3, 3, 1, 1);
	rig_cover(1);
	glDeleteTextures(1, (GLuint[]){1});
	expect(rig_count(&rig, 0) == 64);
	rig_close(&rig);
}

// Texture 1 has no image, so nothing has to be drawn before it goes.
static void test_deleting_binds_the_default_texture(enum sgl_level level) {
	struct rig rig = rig_open(level, 8, 8, (struct sgl_options){0});
	rig_use(PROGRAM_TEXTURE);
	glTexImage2D(
		GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, (GLubyte[]){1, 2, 3, 4});
	glBindTexture(GL_TEXTURE_2D, 1);
	rig_cover(1);
	glDeleteTextures(1, (GLuint[]){1});
	rig_cover(1);
	expect(rig_count(&rig, 0x04010203) == 64);
	rig_close(&rig);
}

// Each face and level is cleared to its own colour. A face of 32 texels on 8 pixels shows level 2.
static void test_a_cube_has_levels(enum sgl_level level) {
	struct rig rig = rig_open(level, 8, 8, (struct sgl_options){0});
	glBindTexture(GL_TEXTURE_CUBE_MAP, 1);
	for (int i = 0; i < 6 * 6; i++) {
		int face = i / 6, mip = i % 6;
		GLenum target = GL_TEXTURE_CUBE_MAP_POSITIVE_X + face;
		glTexImage2D(target, mip, GL_RGB, 32 >> mip, 32 >> mip, 0, GL_RGB, GL_UNSIGNED_BYTE, NULL);
		attach(target, 1, mip);
		glClearColor(0, (float)face / 255, (float)mip * 40 / 255, 0);
		glClear(GL_COLOR_BUFFER_BIT);
	}
	glBindFramebuffer(GL_FRAMEBUFFER, 0);
	glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
	rig_use(PROGRAM_CUBE);
	const vec2 corners[] = {{-1, -1}, {3, -1}, {-1, 3}};
	for (int face = 0; face < 6; face++) {
		vec3 directions[3];
		for (int i = 0; i < 3; i++) {
			directions[i][face / 2] = face % 2 ? -1 : 1;
			directions[i][(face / 2 + 1) % 3] = corners[i][0];
			directions[i][(face / 2 + 2) % 3] = corners[i][1];
		}
		rig_array(0, 2, corners);
		rig_array(2, 3, directions);
		glDrawArrays(GL_TRIANGLES, 0, 3);
		expect(rig_count(&rig, 0xff000000 | face << 8 | 80) == 64);
	}
	rig_close(&rig);
}

static void test_the_largest_side(enum sgl_level level) {
	struct rig rig = rig_open(level, 8192, 2, (struct sgl_options){0});
	static GLubyte texels[8192];
	for (int i = 0; i < 8192; i++) {
		texels[i] = i % 2 * 255;
	}
	glTexImage2D(GL_TEXTURE_2D, 0, GL_ALPHA, 8192, 1, 0, GL_ALPHA, GL_UNSIGNED_BYTE, texels);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
	rig_use(PROGRAM_TEXTURE);
	rig_cover(1);
	for (int i = 0; i < 8192; i++) {
		expect(rig_pixel(&rig, i, 1) == (uint32_t)texels[i] << 24);
	}
	rig_close(&rig);
}

int main(void) {
	for (int level = 0; level <= (int)sgl_level_best(); level++) {
		test_each_level_is_the_mean_of_the_last(level);
		test_edges_follow_changes(level);
		test_deleting_binds_the_default_texture(level);
		test_a_cube_has_levels(level);
		test_the_largest_side(level);
		printf("textures are right on %s\n", sgl_level_name(level));
	}
	return 0;
}
