#ifndef FOVEA_WLR_MEMORY_H
#define FOVEA_WLR_MEMORY_H

#include <stdint.h>

// How many more bytes the process can fill before the kernel kills something, by the machine's
// memory and swap and the limits of its cgroups. The arguments are "/proc" and "/sys/fs/cgroup".
int64_t memory_available(const char *proc, const char *cgroup_mount);

#endif
