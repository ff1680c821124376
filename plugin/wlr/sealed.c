#include "wlr/sealed.h"
#include <fcntl.h>
#include <linux/magic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/vfs.h>

// A sealed file of huge pages still faults in a hole when none is free.
static bool is_sealed(int fd) {
	int seals = fcntl(fd, F_GET_SEALS);
	struct statfs system;
	return seals >= 0 && seals & F_SEAL_SHRINK && fstatfs(fd, &system) == 0 &&
		system.f_type == TMPFS_MAGIC;
}

struct sealed_mapping *sealed_mapping_get(
	struct wl_list *mappings, const struct wlr_shm_attributes *shm) {
	struct stat file;
	if (!is_sealed(shm->fd) || fstat(shm->fd, &file) != 0) {
		return NULL;
	}
	// No pool is larger.
	size_t size = file.st_size < INT32_MAX ? file.st_size : INT32_MAX;
	size_t needed = shm->offset + (size_t)shm->stride * shm->height;
	struct sealed_mapping *mapping;
	wl_list_for_each(mapping, mappings, link) {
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
	*mapping = (struct sealed_mapping){data, size, file.st_dev, file.st_ino, .users = 1};
	wl_list_insert(mappings, &mapping->link);
	return mapping;
}

void sealed_mapping_put(struct sealed_mapping *mapping) {
	if (mapping && --mapping->users == 0) {
		munmap(mapping->data, mapping->size);
		wl_list_remove(&mapping->link);
		free(mapping);
	}
}

void sealed_mappings_finish(struct wl_list *mappings) {
	wl_list_remove(mappings);
}
