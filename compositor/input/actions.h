// What a key can be bound to.
#ifndef COMPOSITOR_INPUT_ACTIONS_H
#define COMPOSITOR_INPUT_ACTIONS_H

#include <stdbool.h>

struct binding;
struct server;
struct view;

enum action_argument {
	ARGUMENT_NONE,
	ARGUMENT_COMMAND,
	ARGUMENT_WORKSPACE,
};

struct action {
	const char *name, *alias; // the alias may be NULL
	// One of these is set. The second is called on the active view, if there is one.
	void (*on_desktop)(struct server *server, const struct binding *binding);
	void (*on_view)(struct view *view, const struct binding *binding);
	enum action_argument argument;
	int headset_action; // enum fovea_headset_action
	bool in_headset; // is that action, and leaves its keys to clients while there is no headset
	bool while_locked; // also works on a locked desktop whose locker has died
	bool while_inhibited; // works if, and only if, the client has asked for the shortcuts
};

// Ended by a NULL name.
extern const struct action actions[];

void action_run(struct server *server, const struct binding *binding);

#endif
