#include "softgl/array.h"
#include <stdalign.h>
#include <stdlib.h>

enum {
	FIRST_BLOCK = 32 * 1024,
	LARGE_BLOCK = 1024 * 1024,
};

struct sgl_arena_block {
	struct sgl_arena_block *next;
	size_t size;
	alignas(max_align_t) char bytes[];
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

// A block that is too small is replaced, and with room to spare, so that the arena settles even if
// the order of large objects varies.
bool sgl_arena_advance(struct sgl_arena *arena, size_t size) {
	struct sgl_arena_block **next = arena->current ? &arena->current->next : &arena->first;
	if (*next == NULL || (*next)->size < size) {
		size_t room = arena->current == NULL         ? FIRST_BLOCK
			: arena->current->size < LARGE_BLOCK / 2 ? 2 * arena->current->size
													 : LARGE_BLOCK;
		room = size > room ? size + size / 4 : room;
		struct sgl_arena_block *block = malloc(sizeof(*block) + room);
		if (block == NULL) {
			return false;
		}
		*block = (struct sgl_arena_block){*next ? (*next)->next : NULL, room};
		free(*next);
		*next = block;
	}
	arena->current = *next;
	arena->free = arena->current->bytes;
	arena->room = arena->current->size;
	return true;
}

void sgl_arena_rewind(struct sgl_arena *arena) {
	*arena = (struct sgl_arena){.first = arena->first};
}

void sgl_arena_finish(struct sgl_arena *arena) {
	while (arena->first) {
		struct sgl_arena_block *next = arena->first->next;
		free(arena->first);
		arena->first = next;
	}
}
