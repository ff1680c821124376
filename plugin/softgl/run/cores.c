#include "softgl/run/cores.h"
#include "softgl/box.h"
#include "softgl/run/cgroup.h"
#include <limits.h>
#include <sched.h>
#include <stdio.h>

static int64_t read_quota(const char *directory, bool unified) {
	int64_t limit = sgl_read_number(directory, unified ? "cpu.max" : "cpu.cfs_quota_us", NULL);
	// cpu.max holds the limit and then the period.
	char word[32];
	snprintf(word, sizeof(word), "%lld", (long long)limit);
	int64_t period = unified ? sgl_read_number(directory, "cpu.max", word)
							 : sgl_read_number(directory, "cpu.cfs_period_us", NULL);
	return limit > 0 && period > 0 ? (limit - 1) / period + 1 : INT64_MAX;
}

int sgl_cgroup_cores(const char *membership, const char *mount) {
	int64_t cores = sgl_cgroup_least(membership, mount, "cpu", read_quota);
	return cores < INT_MAX ? (int)cores : INT_MAX;
}

int sgl_usable_cores(void) {
	// The kernel refuses a mask smaller than its own, which can have 8,192 bits.
	cpu_set_t masks[8192 / CPU_SETSIZE];
	int cores =
		sched_getaffinity(0, sizeof(masks), masks) == 0 ? CPU_COUNT_S(sizeof(masks), masks) : 1;
	return sgl_min(cores, sgl_cgroup_cores("/proc/self/cgroup", "/sys/fs/cgroup"));
}
