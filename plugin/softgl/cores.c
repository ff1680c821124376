#include "softgl/cores.h"
#include "softgl/box.h"
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Reads up to two numbers. Anything else, such as "max", leaves 0.
static void read_numbers(const char *directory, const char *name, long numbers[2]) {
	char path[2 * PATH_MAX], text[64] = "";
	snprintf(path, sizeof(path), "%s/%s", directory, name);
	FILE *file = fopen(path, "re");
	if (file) {
		text[fread(text, 1, sizeof(text) - 1, file)] = '\0';
		fclose(file);
	}
	char *rest;
	numbers[0] = strtol(text, &rest, 10);
	numbers[1] = strtol(rest, NULL, 10);
}

static int read_quota(const char *directory, bool unified) {
	long limit[2], period[2];
	read_numbers(directory, unified ? "cpu.max" : "cpu.cfs_quota_us", limit);
	if (!unified) {
		read_numbers(directory, "cpu.cfs_period_us", period);
		limit[1] = period[0];
	}
	if (limit[0] <= 0 || limit[1] <= 0 || limit[0] / limit[1] >= INT_MAX) {
		return INT_MAX;
	}
	return (int)((limit[0] + limit[1] - 1) / limit[1]);
}

static bool lists_cpu(char *controllers) {
	while (controllers) {
		if (strcmp(strsep(&controllers, ","), "cpu") == 0) {
			return true;
		}
	}
	return false;
}

// A line is "ID:CONTROLLERS:PATH", with no controllers in the unified hierarchy.
static int quota_of_line(char *line, const char *mount) {
	strsep(&line, ":");
	char *controllers = strsep(&line, ":"), *group = strsep(&line, "\n");
	bool unified = group && *controllers == '\0';
	if (group == NULL || !(unified || lists_cpu(controllers))) {
		return INT_MAX;
	}
	int cores = INT_MAX;
	for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
		*end = '\0';
		char directory[PATH_MAX];
		snprintf(directory, sizeof(directory), "%s%s%s", mount, unified ? "" : "/cpu", group);
		cores = sgl_min(cores, read_quota(directory, unified));
	}
	return cores;
}

int sgl_cgroup_cores(const char *membership, const char *mount) {
	int cores = INT_MAX;
	FILE *file = fopen(membership, "re");
	if (file == NULL) {
		return cores;
	}
	for (char line[PATH_MAX / 2]; fgets(line, sizeof(line), file);) {
		cores = sgl_min(cores, quota_of_line(line, mount));
	}
	fclose(file);
	return cores;
}

int sgl_usable_cores(void) {
	// The kernel refuses a mask smaller than its own, which can have 8,192 bits.
	cpu_set_t masks[8192 / CPU_SETSIZE];
	int cores =
		sched_getaffinity(0, sizeof(masks), masks) == 0 ? CPU_COUNT_S(sizeof(masks), masks) : 1;
	return sgl_min(cores, sgl_cgroup_cores("/proc/self/cgroup", "/sys/fs/cgroup"));
}
