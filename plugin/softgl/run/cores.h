#ifndef SOFTGL_CORES_H
#define SOFTGL_CORES_H

// How many cores the process can keep busy, by its affinity mask and its cgroup quota.
int sgl_usable_cores(void);

// The tightest CPU quota, in whole cores, of the cgroups in `membership` and their parents, with
// the hierarchies mounted under `mount`. INT_MAX if there is none.
int sgl_cgroup_cores(const char *membership, const char *mount);

#endif
