#include "wlr/sealed.h"
#include <fcntl.h>
#include <linux/magic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/vfs.h>

enum {
	// An unused mapping may be all that keeps a client's old pool in memory.
	MAX_UNUSED = 4,
	UNUSED_MS = 100,
};

// A sealed file of huge pages still faults in a hole when none is free.
static bool is_sealed(int fd) {
	int seals = fcntl(fd, F_GET_SEALS);
	struct statfs system;
	return seals >= 0 && seals & F_SEAL_SHRINK && fstatfs(fd, &system) == 0 &&
		system.f_type == TMPFS_MAGIC;
}

struct sealed_mapping *sealed_mapping_get(
	struct sealed_mappings *mappings, const struct wlr_shm_attributes *shm) {
	struct stat file;
	if (!is_sealed(shm->fd) || fstat(shm->fd, &file) != 0) {
		return NULL;
	}
	// No pool is larger.
	size_t size = file.st_size < INT32_MAX ? file.st_size : INT32_MAX;
	size_t needed = shm->offset + (size_t)shm->stride * shm->height;
	struct sealed_mapping *mapping;
	wl_list_for_each(mapping, &mappings->list, link) {
		if (mapping->device == file.st_dev && mapping->inode == file.st_ino &&
			mapping->size >= needed) {
			mapping->users++;
			return mapping;
		}
	}
	mapping = needed <= size ? malloc(sizeof(*mapping)) : NULL;
	void *data = mapping ? mmap(NULL, size, PROT_READ, MAP_SHARED, shm->fd, 0) : MAP_FAILED;
	if (data == MAP_FAILED) {
		free(mapping);
		return NULL;
	}
	*mapping = (struct sealed_mapping){
		data, size, file.st_dev, file.st_ino, .users = 1, .owner = mappings};
	wl_list_insert(&mappings->list, &mapping->link);
	return mapping;
}

static void unmap(struct sealed_mapping *mapping) {
	munmap(mapping->data, mapping->size);
	wl_list_remove(&mapping->link);
	free(mapping);
}

static void unmap_unused(struct sealed_mappings *mappings, int keep) {
	struct sealed_mapping *mapping, *next;
	wl_list_for_each_safe(mapping, next, &mappings->list, link) {
		if (mapping->users == 0 && keep-- <= 0) {
			unmap(mapping);
		}
	}
}

void sealed_mapping_put(struct sealed_mapping *mapping) {
	if (mapping == NULL || --mapping->users > 0) {
		return;
	}
	struct sealed_mappings *mappings = mapping->owner;
	if (mappings == NULL || mappings->timer == NULL) {
		unmap(mapping);
		return;
	}
	wl_list_remove(&mapping->link);
	wl_list_insert(&mappings->list, &mapping->link);
	unmap_unused(mappings, MAX_UNUSED);
	wl_event_source_timer_update(mappings->timer, UNUSED_MS);
}

static int handle_timer(void *data) {
	unmap_unused(data, 0);
	return 0;
}

static void remove_timer(struct sealed_mappings *mappings) {
	if (mappings->timer) {
		wl_event_source_remove(mappings->timer);
		wl_list_remove(&mappings->loop_destroy.link);
		mappings->timer = NULL;
	}
	unmap_unused(mappings, 0);
}

static void handle_loop_destroy(struct wl_listener *listener, void *data) {
	struct sealed_mappings *mappings = wl_container_of(listener, mappings, loop_destroy);
	remove_timer(mappings);
}

void sealed_mappings_init(struct sealed_mappings *mappings) {
	*mappings = (struct sealed_mappings){.loop_destroy.notify = handle_loop_destroy};
	wl_list_init(&mappings->list);
}

void sealed_mappings_use_loop(struct sealed_mappings *mappings, struct wl_event_loop *loop) {
	if (mappings->timer) {
		return;
	}
	mappings->timer = wl_event_loop_add_timer(loop, handle_timer, mappings);
	if (mappings->timer) {
		wl_event_loop_add_destroy_listener(loop, &mappings->loop_destroy);
	}
}

void sealed_mappings_finish(struct sealed_mappings *mappings) {
	struct sealed_mapping *mapping;
	wl_list_for_each(mapping, &mappings->list, link) {
		mapping->owner = NULL;
	}
	remove_timer(mappings);
	wl_list_remove(&mappings->list);
}
