// What each client holds of the desktop, against the limits that docs/limits.md states.
#ifndef COMPOSITOR_LIMITS_ACCOUNT_H
#define COMPOSITOR_LIMITS_ACCOUNT_H

#include "limits/buffers.h"
#include "util.h"

enum quota {
	QUOTA_OBJECTS,
	QUOTA_SURFACES,
	QUOTA_SUBSURFACES,
	QUOTA_FILES, // whatever may keep a descriptor and a mapping alive
	QUOTA_PIXELS,
	QUOTA_WINDOW_WIDTH, // title bars are the desktop's memory
	QUOTA_RECTANGLES,
	QUOTA_MIME_TYPES,
	QUOTA_COUNT
};

// Lives until the last of its client's objects has gone.
struct account {
	struct wl_client *client;
	int64_t held[QUOTA_COUNT];
	int64_t overtime_ns, overtime_at_ns; // what turns.c has counted, and when
	struct connection_buffers buffers;
	bool exempt; // Xwayland, whose programs have limits of their own
	bool refused;
	struct wl_event_source *disconnect; // NULL unless it is about to be
	struct wl_listener resource_created, destroy, late_destroy;
};

// One protocol object's part of an account.
struct holding {
	struct account *account;
	int64_t held[QUOTA_COUNT];
	struct wl_listener destroy;
};

struct account *account_create(struct wl_client *client);
// NULL once the client is being destroyed.
struct account *account_of(struct wl_client *client);
// Sends a protocol error, and disconnects the client.
void account_disconnect(struct account *account, const char *reason);
// Logs the limit and disconnects the client, unless it is exempt.
__attribute__((format(printf, 2, 3))) void account_refuse(
	struct account *account, const char *format, ...);

// NULL for the display, and for an object that is being destroyed.
struct holding *holding_of(struct wl_resource *resource);
// Replaces what the object holds of a quota. False if that gets its client refused.
bool holding_set(struct holding *holding, enum quota quota, int64_t amount);

#endif
