#include "softgl/level.h"
#include <strings.h>

static const struct {
	const char *name, *extension;
} levels[SGL_LEVEL_COUNT] = {
#if defined(__x86_64__)
	[SGL_SSE2] = {"x86-64", "sse2"},
	[SGL_AVX2] = {"x86-64-v3", "avx2"},
	[SGL_AVX512] = {"x86-64-v4", "avx512"},
#else
	[SGL_NEON] = {"neon", "asimd"},
#endif
};

const char *sgl_level_name(enum sgl_level level) {
	return levels[level].name;
}

bool sgl_level_supported(enum sgl_level level) {
	return level <= sgl_level_best();
}

enum sgl_level sgl_level_best(void) {
#if defined(__x86_64__)
	if (__builtin_cpu_supports("x86-64-v4")) {
		return SGL_AVX512;
	}
	return __builtin_cpu_supports("x86-64-v3") ? SGL_AVX2 : SGL_SSE2;
#else
	return SGL_NEON;
#endif
}

bool sgl_level_parse(const char *name, enum sgl_level *level) {
	for (int i = 0; i < SGL_LEVEL_COUNT; i++) {
		if (strcasecmp(name, levels[i].name) == 0 || strcasecmp(name, levels[i].extension) == 0) {
			*level = i;
			return true;
		}
	}
	return false;
}
