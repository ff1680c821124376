// Counts allocations, and refuses one. The linker must be told to --wrap each function.
#ifndef TESTS_SOFTGL_FAILING_H
#define TESTS_SOFTGL_FAILING_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

static atomic_long allocations, failing = -1;

static bool refuse(void) {
	return allocations++ == failing;
}

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses)
#define WRAP(type, name, parameters, arguments, failure) \
	type __real_##name parameters; \
	type __wrap_##name parameters; \
	type __wrap_##name parameters { \
		return refuse() ? failure : __real_##name arguments; \
	}
WRAP(void *, malloc, (size_t size), (size), NULL)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), NULL)
WRAP(void *, reallocarray, (void *old, size_t count, size_t size), (old, count, size), NULL)
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)

#endif
