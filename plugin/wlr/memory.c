#include "wlr/memory.h"
#include "softgl/run/cgroup.h"
#include <limits.h>
#include <stdio.h>

// Leaves room to add to it. The first version of cgroups gives nearly 2⁶³ for no limit.
#define UNLIMITED (INT64_MAX / 4)

static int64_t bounded(int64_t bytes, int64_t most) {
	return bytes < 0 ? 0 : bytes < most ? bytes : most;
}

static int64_t read_bytes(const char *directory, const char *name, const char *key) {
	return bounded(sgl_read_number(directory, name, key), UNLIMITED);
}

static int64_t room_under(const char *directory, const char *limit_file, const char *usage_file) {
	int64_t limit = sgl_read_number(directory, limit_file, NULL);
	return limit < 0 ? UNLIMITED
					 : bounded(limit - read_bytes(directory, usage_file, NULL), UNLIMITED);
}

// The usage includes cached files, which the kernel drops to make room.
static int64_t read_memory_room(const char *directory, bool unified) {
	if (unified) {
		return room_under(directory, "memory.max", "memory.current") +
			read_bytes(directory, "memory.stat", "inactive_file") +
			read_bytes(directory, "memory.stat", "active_file");
	}
	return room_under(directory, "memory.limit_in_bytes", "memory.usage_in_bytes") +
		read_bytes(directory, "memory.stat", "total_inactive_file") +
		read_bytes(directory, "memory.stat", "total_active_file");
}

static int64_t read_swap_room(const char *directory, bool unified) {
	return room_under(directory, "memory.swap.max", "memory.swap.current");
}

int64_t memory_available(const char *proc, const char *cgroup_mount) {
	char membership[PATH_MAX];
	snprintf(membership, sizeof(membership), "%s/self/cgroup", proc);
	int64_t memory_kib = sgl_read_number(proc, "meminfo", "MemAvailable:");
	int64_t swap_kib = read_bytes(proc, "meminfo", "SwapFree:");
	int64_t memory = sgl_cgroup_least(membership, cgroup_mount, "memory", read_memory_room);
	int64_t swap = sgl_cgroup_least(membership, cgroup_mount, "memory", read_swap_room);
	return bounded(memory, memory_kib < 0 ? UNLIMITED : memory_kib * 1024) +
		bounded(swap, swap_kib * 1024);
}
