// wlroots reads a window's property as if its items had 32 bits, as if it had one at least, and as
// if a NUL ended it. It offers no hook, so this stands in for libxcb's function and adds zeros.
#include <string.h>
#include <xcb/xcb_icccm.h>
#include <xcb/xcbext.h>

#include "util.h"

enum {
	MAX_PARSED_ITEMS = 4 * 4096 // wlroots asks for no more of a property that it takes apart
};

__attribute__((visibility("default"))) xcb_get_property_reply_t *xcb_get_property_reply(
	xcb_connection_t *c, xcb_get_property_cookie_t cookie, xcb_generic_error_t **e) {
	xcb_get_property_reply_t *reply = xcb_wait_for_reply(c, cookie.sequence, e);
	if (!reply || reply->value_len > MAX_PARSED_ITEMS) {
		return reply;
	}
	// xcb-icccm copies up to twice as much as the structure for these hints holds.
	if (reply->type == XCB_ATOM_WM_HINTS && reply->value_len > XCB_ICCCM_NUM_WM_HINTS_ELEMENTS) {
		reply->value_len = XCB_ICCCM_NUM_WM_HINTS_ELEMENTS;
	}
	size_t size = sizeof(*reply) + xcb_get_property_value_length(reply);
	size_t padding = sizeof(uint32_t) * (reply->value_len + 1);
	reply = must(realloc(reply, size + padding));
	memset((char *)reply + size, 0, padding);
	return reply;
}
