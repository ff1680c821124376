// The instruction sets that SIMD code is built for.
#ifndef SOFTGL_LEVEL_H
#define SOFTGL_LEVEL_H

#include <stdbool.h>

// A file is built for the level that its compiler flags allow.
#ifndef SGL_LEVEL
#if defined(__aarch64__)
#define SGL_LEVEL neon
#elif defined(__AVX512BW__) && defined(__AVX512DQ__)
#define SGL_LEVEL avx512
#elif defined(__AVX2__)
#define SGL_LEVEL avx2
#else
#define SGL_LEVEL sse2
#endif
#endif

// SGL_EACH_LEVEL(name) lists what SGL_AT_LEVEL(name) is called in each build of a SIMD file;
// SGL_EACH_LEVEL_ADDRESS(name) lists their addresses.
#if defined(__x86_64__)
enum sgl_level {
	SGL_SSE2,
	SGL_AVX2,
	SGL_AVX512,
	SGL_LEVEL_COUNT
};
#define SGL_EACH_LEVEL(name) name##_sse2, name##_avx2, name##_avx512
#define SGL_EACH_LEVEL_ADDRESS(name) &name##_sse2, &name##_avx2, &name##_avx512
#elif defined(__aarch64__)
enum sgl_level {
	SGL_NEON,
	SGL_LEVEL_COUNT
};
#define SGL_EACH_LEVEL(name) name##_neon
#define SGL_EACH_LEVEL_ADDRESS(name) &name##_neon
#else
#error "softgl needs x86-64 or AArch64"
#endif

#define SGL_JOIN(name, level) name##_##level
#define SGL_EXPAND_JOIN(name, level) SGL_JOIN(name, level)
#define SGL_AT_LEVEL(name) SGL_EXPAND_JOIN(name, SGL_LEVEL)

const char *sgl_level_name(enum sgl_level level);
bool sgl_level_supported(enum sgl_level level);
enum sgl_level sgl_level_best(void);
// Takes the name, or that of the level's main extension, in any case.
bool sgl_level_parse(const char *name, enum sgl_level *level);

#endif
