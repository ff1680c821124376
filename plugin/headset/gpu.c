// Draws a band of an eye on a GPU, with the shaders' GLSL twins.
#include "balance/glsl.h"
#include "foveation/region_box.h"
#include "headset/draw.h"
#include <assert.h>
#include <stdlib.h>
#include <string.h>

static_assert(MIPMAP_BORDER == 128, "headset_fragment.glsl has the same border");

enum {
	ATTRIBUTES = 2,
	VERTEX_FLOATS = 4 * ATTRIBUTES,
	QUAD_VERTICES = 6
};

static const int quad_corners[QUAD_VERTICES] = {0, 1, 2, 1, 2, 3};
static const float unlimited = 1e9F;

static const struct gpu_program view_program = {GLSL_HEADSET_VERTEX, GLSL_HEADSET_FRAGMENT},
								merge_program = {GLSL_HEADSET_VERTEX, GLSL_HEADSET_MERGE};

// In the order of the shaders' vec4s.
struct uniforms {
	float rotation[3][4];
	float eye[3], curved;
	float to_texel[2][4];
	float origin[2], widest, first_level; // the origin is the canvas's, in the view's pixels
	// The screen's texels. For the merge: the periphery's origin, its ratio and the highlight.
	float size[2], ratio, highlight;
	float lit_rays[4]; // the least and the greatest
	float centre[2], to_limit[2]; // in the view's pixels, of where the lens's model holds
	float pitches[GPU_TEXTURES];
	struct disc disc; // the views are drawn only within its radius
};

static int vertex_count(const struct mesh *mesh) {
	return (int)sgl_box_area(mesh->blocks) * QUAD_VERTICES;
}

static bool make_triangles(struct mesh *mesh) {
	if (mesh->triangles) {
		return true;
	}
	float *vertex = mesh->triangles = calloc(vertex_count(mesh), VERTEX_FLOATS * sizeof(float));
	mesh->gpu_id = gpu_new_id();
	for (int i = 0; vertex && i < vertex_count(mesh); i++, vertex += VERTEX_FLOATS) {
		int block = i / QUAD_VERTICES, corner = quad_corners[i % QUAD_VERTICES];
		int column = mesh->blocks.x1 + block % sgl_box_width(mesh->blocks) + corner % 2,
			row = mesh->blocks.y1 + block / sgl_box_width(mesh->blocks) + corner / 2;
		struct corners rays = mesh_rays(mesh, column, row);
		// A hair short of the pixel's centre, which is then inside whatever the rule for edges.
		const float centre = 0.49F;
		memcpy(vertex,
			(float[]){(float)column * BLOCK + centre, (float)row * BLOCK + centre,
				*rays.x[SGL_GREEN], *rays.y[SGL_GREEN], *rays.x[SGL_BLUE], *rays.y[SGL_BLUE],
				*rays.x[SGL_RED], *rays.y[SGL_RED]},
			VERTEX_FLOATS * sizeof(float));
	}
	return mesh->triangles;
}

static struct uniforms view_uniforms(const struct eye *eye, const struct mesh *mesh) {
	struct uniforms uniforms = {.widest = mesh_widest(mesh),
		.lit_rays = {-unlimited, -unlimited, unlimited, unlimited},
		.disc.radius = unlimited};
	if (mesh->options.mask) {
		const struct lens *lens = &eye->optics.lens;
		struct frustum sides = lens->frustum;
		glm_vec4_ucopy((vec4){-sides.left, -sides.down, sides.right, sides.up}, uniforms.lit_rays);
		struct point centre = lens->colors[SGL_GREEN].centre;
		struct point corner = optics_to_panel(&eye->optics,
			(struct point){centre.x + 1 / lens->to_radius.x, centre.y + 1 / lens->to_radius.y});
		centre = optics_to_panel(&eye->optics, centre);
		double ratio = mesh->options.ratio > 0 ? mesh->options.ratio : 1,
			   shift = mesh->options.ratio > 0;
		double scale = 1 / (lens->max_radius * ratio);
		glm_vec2_copy(
			(vec2){(centre.x + shift) * ratio, (centre.y + shift) * ratio}, uniforms.centre);
		glm_vec2_copy((vec2){scale / (corner.x - centre.x), scale / (corner.y - centre.y)},
			uniforms.to_limit);
	}
	return uniforms;
}

static void aim(struct uniforms *uniforms, const struct sightline *line) {
	for (int row = 0; row < 3; row++) {
		memcpy(uniforms->rotation[row], line->rotation[row], sizeof(line->rotation[row]));
	}
	for (int row = 0; row < 2; row++) {
		memcpy(uniforms->to_texel[row], line->to_texel[row], sizeof(line->to_texel[row]));
	}
	memcpy(uniforms->eye, line->eye, sizeof(line->eye));
	memcpy(uniforms->size, line->texels + 2, sizeof(uniforms->size));
	uniforms->curved = line->curved;
}

static struct gpu_draw draw_with(
	const struct gpu_program *program, const struct uniforms *uniforms) {
	return (struct gpu_draw){program, .blend = SGL_BLEND_OVER, .uniforms = (const float *)uniforms,
		.uniform_count = sizeof(*uniforms) / sizeof(vec4), .attribute_count = ATTRIBUTES};
}

static void draw_view(struct gpu_list *list, const struct eye *eye, const struct mesh *mesh,
	struct uniforms uniforms, enum gpu_canvas canvas) {
	struct gpu_texture textures[GPU_TEXTURES];
	struct gpu_draw draw = draw_with(&view_program, &uniforms);
	draw.canvas = canvas;
	draw.textures = textures;
	draw.texture_count = GPU_TEXTURES;
	draw.vertices = mesh->triangles;
	draw.vertex_count = vertex_count(mesh);
	draw.mesh = mesh->gpu_id;
	for (const struct sight *sight = eye->sights; sight < eye->sights + eye->sight_count; sight++) {
		aim(&uniforms, &sight->line);
		for (int first = 0; first < MIPMAP_COUNT; first += GPU_TEXTURES) {
			uniforms.first_level = (float)first;
			for (int i = 0; i < GPU_TEXTURES; i++) {
				textures[i] = picture_gpu_texture(sight->picture, first + i);
				uniforms.pitches[i] = (float)sight->picture->mipmaps[first + i].pitch;
			}
			gpu_list_draw(list, &draw);
		}
	}
}

static void draw_periphery(struct gpu_list *list, const struct eye *eye, struct sgl_box band,
	const pixman_region32_t *region) {
	struct sgl_box reduced = mesh_box(&eye->periphery, band);
	gpu_list_use_scratch(list, sgl_box_width(reduced), sgl_box_height(reduced));
	struct uniforms uniforms = view_uniforms(eye, &eye->periphery);
	glm_vec2_copy((vec2){reduced.x1, reduced.y1}, uniforms.origin);
	draw_view(list, eye, &eye->periphery, uniforms, GPU_SCRATCH);

	uniforms = (struct uniforms){.size = {reduced.x1, reduced.y1},
		.ratio = eye->foveation.ratio,
		.highlight = eye->foveation.highlight,
		.disc = eye->disc};
	float vertices[QUAD_VERTICES][VERTEX_FLOATS] = {0};
	struct gpu_draw draw = draw_with(&merge_program, &uniforms);
	draw.textures = &(struct gpu_texture){.scratch = GPU_SCRATCH};
	draw.texture_count = 1;
	draw.vertices = *vertices;
	draw.vertex_count = QUAD_VERTICES;
	int count;
	for (const pixman_box32_t *box = pixman_region32_rectangles(region, &count); count-- > 0;
		box++) {
		for (int i = 0; i < QUAD_VERTICES; i++) {
			vertices[i][0] = (float)(quad_corners[i] % 2 ? box->x2 : box->x1);
			vertices[i][1] = (float)(quad_corners[i] / 2 ? box->y2 : box->y1);
		}
		gpu_list_draw(list, &draw);
	}
}

bool eye_record_for_gpu(struct gpu_list *list, struct sgl_box band, void *data) {
	const struct eye_draw *draw = data;
	struct eye *eye = draw->eye;
	if (!make_triangles(&eye->sharp) || !make_triangles(&eye->periphery)) {
		return false;
	}
	pixman_region32_t region, foveated;
	region_init_box(&region, band);
	pixman_region32_init(&foveated);
	bool recorded = pixman_region32_intersect(&region, &region, draw->region) &&
		pixman_region32_intersect(&foveated, &region, draw->foveated);

	struct uniforms uniforms = view_uniforms(eye, &eye->sharp);
	if (pixman_region32_equal(&foveated, &region)) {
		uniforms.disc =
			(struct disc){eye->disc.x, eye->disc.y, eye->disc.radius + eye->disc.band, 0};
	}
	draw_view(list, eye, &eye->sharp, uniforms, GPU_TARGET);
	if (pixman_region32_not_empty(&foveated)) {
		draw_periphery(list, eye, band, &foveated);
	}
	gpu_list_deliver(list, &region, SGL_BLEND_NONE);
	gpu_list_set_fragments(list, region_area(&region));
	pixman_region32_fini(&region);
	pixman_region32_fini(&foveated);
	return recorded;
}
