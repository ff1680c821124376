#include "softgl/programs.h"

const char glsl_declarations[] = "uniform mat4 matrix, projection; uniform vec4 tint, jitter;"
								 "varying vec4 color; varying vec3 place, normal;";

#define VERTEX(rest) \
	"attribute vec4 a0, a1, a2; void main() { gl_Position = matrix * a0;" \
	"gl_Position.xy += jitter.xy * gl_Position.w;" rest "}"
#define COLORED VERTEX("color = a1 * tint;")
#define PLACED VERTEX("place = a2.xyz;")
#define BOTH VERTEX("color = a1 * tint; place = a2.xyz; gl_PointSize = a2.w;")

const struct glsl_source glsl_sources[PROGRAM_COUNT] = {
	[PROGRAM_COLOR] = {COLORED, "void main() { gl_FragColor = color; }"},
	[PROGRAM_DISCARD] = {BOTH,
		"void main() { if (sin(3. * place.x) * sin(3. * place.y) > .2) discard;"
		"gl_FragColor = color; }"},
	[PROGRAM_BUILTINS] = {COLORED,
		"void main() { gl_FragColor = vec4((gl_FragCoord.x + 2. * gl_FragCoord.y) / 512.,"
		"gl_FragCoord.z, gl_FragCoord.w / 2., gl_FrontFacing ? 1. : .5); }"},
	[PROGRAM_DERIVATIVES] = {PLACED,
		"void main() { gl_FragColor = vec4(dFdx(place.xy), dFdy(place.xy)) * .5 + .5; }"},
	[PROGRAM_POINT] = {BOTH, "void main() { gl_FragColor = vec4(gl_PointCoord, color.ba); }"},
	[PROGRAM_TEXTURE] = {PLACED,
		"uniform sampler2D picture;"
		"void main() { gl_FragColor = texture2D(picture, place.xy, jitter.z); }"},
	[PROGRAM_FLOOR] = {PLACED,
		"uniform sampler2D picture; void main() { gl_FragColor = texture2D(picture, place.xy); }"},
	[PROGRAM_CUBE] = {PLACED,
		"uniform samplerCube picture; void main() { gl_FragColor = textureCube(picture, place); }"},
	[PROGRAM_LIT] = {"attribute vec4 a0, a1; void main() { vec4 eye = matrix * a0; place = eye.xyz;"
					 "gl_Position = projection * eye; normal = (matrix * vec4(a1.xyz, 0)).xyz; }",
		PROGRAM_LIGHT "void main() { gl_FragColor = light(tint, place, normal, gl_FrontFacing); }"},
};

typedef const struct sgl_program program_table[PROGRAM_COUNT];
extern program_table SGL_EACH_LEVEL(c_programs);

const struct sgl_program *c_program(enum program_id id, enum sgl_level level) {
	static const struct sgl_program *const lit[] = {SGL_EACH_LEVEL_ADDRESS(lit_program)};
	static const struct sgl_program *const others[] = {SGL_EACH_LEVEL(c_programs)};
	static const struct sgl_name lit_names[] = {
		{"projection", SGL_LOCATION(struct lit_uniforms, projection)},
		{"matrix", SGL_LOCATION(struct lit_uniforms, model_view)},
		{"tint", SGL_LOCATION(struct lit_uniforms, color)},
		{0},
	};
	static const struct sgl_name names[] = {
		{"matrix", SGL_LOCATION(struct program_uniforms, matrix)},
		{"tint", SGL_LOCATION(struct program_uniforms, tint)},
		{"jitter", SGL_LOCATION(struct program_uniforms, jitter)},
		{"picture", SGL_LOCATION(struct program_uniforms, picture)},
		{0},
	};
	static struct sgl_program program;
	program = id == PROGRAM_LIT ? *lit[level] : others[level][id];
	program.uniform_names = id == PROGRAM_LIT ? lit_names : names;
	return &program;
}
