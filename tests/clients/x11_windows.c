// usage: x11-windows COUNT
// Opens X11 windows one after another, the Nth of the colour 0x00ff00 + N. Says when all are open,
// and which one gets each click.
#include "support/expect.h"
#include <xcb/xcb.h>

static xcb_window_t open_window(xcb_connection_t *connection, int number) {
	const xcb_screen_t *screen = xcb_setup_roots_iterator(xcb_get_setup(connection)).data;
	xcb_window_t window = xcb_generate_id(connection);
	xcb_create_window(connection, XCB_COPY_FROM_PARENT, window, screen->root, 0, 0, 300, 200, 0,
		XCB_WINDOW_CLASS_INPUT_OUTPUT, screen->root_visual, XCB_CW_BACK_PIXEL | XCB_CW_EVENT_MASK,
		(uint32_t[]){0x00ff00 + number, XCB_EVENT_MASK_FOCUS_CHANGE | XCB_EVENT_MASK_BUTTON_PRESS});
	xcb_map_window(connection, window);
	xcb_flush(connection);
	return window;
}

int main(int argc, char **argv) {
	expect(argc == 2);
	setlinebuf(stdout);
	xcb_connection_t *connection = xcb_connect(NULL, NULL);
	expect(!xcb_connection_has_error(connection));
	int count = (int)strtol(argv[1], NULL, 10), focused = 0;
	xcb_window_t first = open_window(connection, 0); // the ids of the others follow on
	for (xcb_generic_event_t *event; (event = xcb_wait_for_event(connection)); free(event)) {
		if (event->response_type == XCB_BUTTON_PRESS) {
			printf("%u\n", ((xcb_button_press_event_t *)event)->event - first);
		} else if (event->response_type == XCB_FOCUS_IN && focused < count &&
			((xcb_focus_in_event_t *)event)->event == first + focused) {
			if (++focused < count) {
				open_window(connection, focused);
			} else {
				puts("open");
			}
		}
	}
	xcb_disconnect(connection);
}
