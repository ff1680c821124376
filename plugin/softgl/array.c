#include "softgl/array.h"
#include <assert.h>
#include <stdalign.h>
#include <stdlib.h>

struct sgl_arena_block {
	struct sgl_arena_block *next;
	alignas(max_align_t) char bytes[32 * 1024];
};

void *sgl_array_reserve(struct sgl_array *array, size_t more, size_t item_size) {
	if (array->data == NULL || array->count + more > array->capacity) {
		size_t capacity = (array->count + more) * 3 / 2 + 32;
		void *data = reallocarray(array->data, capacity, item_size);
		if (data == NULL) {
			return NULL;
		}
		array->data = data;
		array->capacity = capacity;
	}
	return (char *)array->data + array->count * item_size;
}

void sgl_array_finish(struct sgl_array *array) {
	free(array->data);
}

void *sgl_arena_take(struct sgl_arena *arena, size_t size) {
	size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
	assert(size <= sizeof(arena->current->bytes));
	if (arena->current == NULL || arena->used + size > sizeof(arena->current->bytes)) {
		struct sgl_arena_block **next = arena->current ? &arena->current->next : &arena->first;
		if (*next == NULL) {
			*next = calloc(1, sizeof(**next));
		}
		if (*next == NULL) {
			return NULL;
		}
		arena->current = *next;
		arena->used = 0;
	}
	arena->used += size;
	return arena->current->bytes + arena->used - size;
}

void sgl_arena_rewind(struct sgl_arena *arena) {
	arena->current = NULL;
}

void sgl_arena_finish(struct sgl_arena *arena) {
	while (arena->first) {
		struct sgl_arena_block *next = arena->first->next;
		free(arena->first);
		arena->first = next;
	}
}
