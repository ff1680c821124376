// Memory that grows to a frame's needs and is then kept, so that later frames allocate nothing.
#ifndef SOFTGL_ARRAY_H
#define SOFTGL_ARRAY_H

#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>

struct sgl_array {
	void *data;
	size_t count, capacity;
};

// Makes room for `more` items past the count, and returns the first; NULL if memory runs out.
void *sgl_array_reserve(struct sgl_array *array, size_t more, size_t item_size);
void sgl_array_finish(struct sgl_array *array);

// Hands out objects that never move.
struct sgl_arena {
	struct sgl_arena_block *first, *current;
	char *free; // in the current block
	size_t room; // from there on
};

// Moves on to a block with at least this much room.
bool sgl_arena_advance(struct sgl_arena *arena, size_t size);
void sgl_arena_rewind(struct sgl_arena *arena);
void sgl_arena_finish(struct sgl_arena *arena);

// NULL if memory runs out.
static inline void *sgl_arena_take(struct sgl_arena *arena, size_t size) {
	size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
	if (size >= arena->room && !sgl_arena_advance(arena, size)) {
		return NULL;
	}
	arena->free += size;
	arena->room -= size;
	return arena->free - size;
}

#endif
