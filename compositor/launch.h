// The programs that the desktop starts.
#ifndef COMPOSITOR_LAUNCH_H
#define COMPOSITOR_LAUNCH_H

#include <stdbool.h>
#include <sys/resource.h>
#include <sys/types.h>
#include <wayland-util.h>

struct config;
struct server;

struct children {
	struct wl_list all;
	pid_t main_command; // 0 unless it is running
	int exit_status; // the main command's
	struct rlimit open_files; // as inherited
};

// Also lifts this process's limit on open files, since every client's buffers cost some.
void children_init(struct children *children);

// Runs a line through the shell at the user's wish, so it may bring a window to the front.
void launch_command(struct server *server, const char *command);
// Runs the [autostart] entries that `previous`, which may be NULL, did not have.
void launch_autostart(struct server *server, const struct config *previous);
// Runs the program whose end is the desktop's end.
bool launch_main_command(struct server *server, char *const *argv);
// Call on SIGCHLD.
void launch_reap(struct server *server);
void children_finish(struct children *children);

#endif
