// An override-redirect window with no type may be a launcher that needs the keys, such as dmenu,
// or a mere overlay. As on any X server, it gets them only while the keyboard is grabbed.
#include "server.h"

void x11_menu_add(struct server *server, struct x11_menu *menu, struct wlr_surface *surface) {
	menu->surface = surface;
	wl_list_insert(&server->desktop.x11_menus, &menu->link);
}

void x11_menu_remove(struct server *server, struct x11_menu *menu) {
	if (!menu->surface) {
		return;
	}
	if (server->desktop.x11_menu == menu->surface) {
		server->desktop.x11_menu = NULL;
	}
	menu->surface = NULL;
	wl_list_remove(&menu->link);
}

void x11_menus_forget(struct server *server) {
	struct x11_menu *menu, *next;
	wl_list_for_each_safe(menu, next, &server->desktop.x11_menus, link) {
		x11_menu_remove(server, menu);
	}
}

// X11 tells no one of a grab, so it is asked about for each key.
void x11_menus_update_focus(struct server *server) {
	struct desktop *desktop = &server->desktop;
	const struct view *active = desktop->active_view;
	if (wl_list_empty(&desktop->x11_menus) || server->lock.locked ||
		(active && x11_is_server(server, wl_resource_get_client(active->surface->resource)))) {
		return; // in the last case Xwayland has the keys already, and heeds its own grabs
	}
	enum x11_grab grab = x11_query_keyboard_grab(server);
	struct x11_menu *newest = wl_container_of(desktop->x11_menus.next, newest, link);
	desktop->x11_menu = grab == X11_GRABBED ? newest->surface : NULL;
	if (grab == X11_NO_ANSWER) {
		x11_menus_forget(server); // or every key would wait as long
	}
	focus_update(server);
}
