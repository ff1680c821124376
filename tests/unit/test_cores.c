#include "softgl/cores.h"
#include "softgl/softgl.h"
#include "support/expect.h"
#include <ftw.h>
#include <limits.h>
#include <sched.h>
#include <sys/stat.h>
#include <unistd.h>

static void put(const char *path, const char *text) {
	FILE *file = fopen(path, "w");
	expect(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static int cores_for(const char *membership) {
	put("membership", membership);
	return sgl_cgroup_cores("membership", ".");
}

static void test_quotas(void) {
	expect(mkdir("a", 0700) == 0 && mkdir("a/b", 0700) == 0 && mkdir("cpu", 0700) == 0);
	put("a/b/cpu.max", "max 100000\n");
	expect(cores_for("0::/a/b\n") == INT_MAX);
	put("a/cpu.max", "250000 100000\n");
	expect(cores_for("0::/a/b\n") == 3);
	put("a/b/cpu.max", "20000 100000\n");
	expect(cores_for("0::/a/b\n") == 1);

	// A container sees its own group at the root, whatever the path says.
	put("cpu/cpu.cfs_period_us", "100000\n");
	put("cpu/cpu.cfs_quota_us", "-1\n");
	expect(cores_for("3:cpu,cpuacct:/docker/1\n") == INT_MAX);
	put("cpu/cpu.cfs_quota_us", "400000\n");
	expect(cores_for("4:memory:/\n3:cpu,cpuacct:/docker/1\n0::/\n") == 4);
	expect(cores_for("2:cpuset:/\nnonsense\n\n") == INT_MAX);
	expect(sgl_cgroup_cores("absent", ".") == INT_MAX);
}

static void test_affinity(void) {
	cpu_set_t one;
	CPU_ZERO(&one);
	CPU_SET(sched_getcpu(), &one);
	expect(sched_setaffinity(0, sizeof(one), &one) == 0);
	struct sgl_context *gl = sgl_create(sgl_level_best(), 0);
	expect(sgl_thread_count(gl) == 1);
	sgl_destroy(gl);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
	return remove(path);
}

int main(void) {
	char directory[] = "/tmp/fovea-cgroup-XXXXXX";
	expect(mkdtemp(directory) && chdir(directory) == 0);
	test_quotas();
	test_affinity();
	return nftw(directory, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}
