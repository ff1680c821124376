// The bunny on one of the balancer's GPU workers, beside softgl's.
#include "model.h"
#include "shaders/quad.h"
#include "softgl/rig.h"
#include "support/workers.h"
#include <unistd.h>

enum {
	WIDTH = 640,
	HEIGHT = 480
};

// lit.c in GLSL. A worker's row 0 is the first in memory, so y is negated, and faces turn with it.
static const struct gpu_program lit = {
	"out vec3 place, normal;"
	"void main() {"
	"  mat4 projection = mat4(uniforms[0], uniforms[1], uniforms[2], uniforms[3]);"
	"  mat4 model_view = mat4(uniforms[4], uniforms[5], uniforms[6], uniforms[7]);"
	"  vec4 eye = model_view * attribute0; place = eye.xyz; normal = (model_view * attribute1).xyz;"
	"  gl_Position = projection * eye * vec4(1, -1, 1, 1); }",
	"in vec3 place, normal;" PROGRAM_LIGHT
	"void main() { color = light(uniforms[8], place, normal, !gl_FrontFacing).bgra; }",
};

static bool record(struct gpu_commands *commands, struct sgl_box band, void *draw) {
	gpu_commands_draw(commands, draw);
	return true;
}

static void draw_on_gpu(const struct model *bunny, const struct lit_uniforms *uniforms,
	const struct sgl_image *target) {
	vec4(*vertices)[2] = calloc(bunny->index_count, sizeof(*vertices));
	expect(vertices);
	for (size_t i = 0; i < bunny->index_count; i++) {
		glm_vec4(bunny->vertices[bunny->indices[i]].position, 1, vertices[i][0]);
		glm_vec4(bunny->vertices[bunny->indices[i]].normal, 0, vertices[i][1]);
	}
	struct gpu_draw draw = {&lit, .depth_test = true, .uniforms = (const float *)uniforms,
		.uniform_count = 9, .vertices = **vertices, .vertex_count = (int)bunny->index_count,
		.attribute_count = 2, .mesh = gpu_new_id()};
	struct balancer *balancer = balancer_create_with_gpu(sgl_level_best(), 2);
	struct stream *stream = stream_create(balancer, "gpu");
	expect(stream);
	// A GPU that is late, as it is while it compiles, leaves the frame to the CPUs, which clear it.
	for (int attempt = 0;
		attempt == 0 || stream_report(stream)->fragments[FIRST_GPU] < WIDTH * HEIGHT; attempt++) {
		expect_that(attempt < 600, "the GPU never drew a whole frame");
		usleep(attempt ? 100000 : 0);
		quad_begin(stream_gl(stream), target);
		quad_draw(&(struct quad){.width = WIDTH, .height = HEIGHT}, NULL, target);
		stream_start(stream,
			&(struct stream_frame){.period = 60000000000, .record_for_gpu = record, .data = &draw});
		expect(stream_finish(stream));
	}
	stream_destroy(stream);
	balancer_destroy(balancer);
	free(vertices);
}

int main(void) {
	struct model bunny = model_load(BUNNY);
	struct rig rig = rig_open(sgl_level_best(), WIDTH, HEIGHT, (struct sgl_options){0});
	struct test_image gpu = image_clone(&rig.target);
	struct lit_uniforms uniforms = rig_draw_model(&rig, &bunny);
	draw_on_gpu(&bunny, &uniforms, &gpu.image);
	sglMakeCurrent(rig.gl);

	int covered = WIDTH * HEIGHT - rig_count(&rig, 0), different = 0;
	const uint8_t *ours = rig.target.image.data, *theirs = gpu.image.data;
	for (int i = 0; i < WIDTH * HEIGHT; i++) {
		bool differs = false;
		for (int j = 4 * i; j < 4 * i + 4; j++) {
			differs |= abs(ours[j] - theirs[j]) > 2;
		}
		different += differs;
	}
	printf("%d of the bunny's %d pixels differ by more than 2\n", different, covered);
	expect(covered > WIDTH * HEIGHT / 8 && different < covered / 1000);
	rig_close(&rig);
	image_destroy(&gpu);
	model_free(&bunny);
	return 0;
}
