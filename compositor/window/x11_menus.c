// An override-redirect window with no type may be a launcher that needs the keys, such as dmenu,
// or a mere overlay. As on any X server, it gets them only while the keyboard is grabbed.
#include "window/desktop.h"

void x11_menu_add(struct desktop *desktop, struct x11_menu *menu, struct wlr_surface *surface) {
	menu->surface = surface;
	wl_list_insert(&desktop->x11_menus, &menu->link);
}

void x11_menu_remove(struct desktop *desktop, struct x11_menu *menu) {
	if (!menu->surface) {
		return;
	}
	if (desktop->x11_menu == menu->surface) {
		desktop->x11_menu = NULL;
	}
	menu->surface = NULL;
	wl_list_remove(&menu->link);
}

void x11_menus_forget(struct desktop *desktop) {
	struct x11_menu *menu, *next;
	wl_list_for_each_safe(menu, next, &desktop->x11_menus, link) {
		x11_menu_remove(desktop, menu);
	}
}

// X11 tells no one of a grab, so it is asked about for each key.
void x11_menus_update_focus(struct desktop *desktop) {
	const struct window *active = desktop->active_window;
	if (wl_list_empty(&desktop->x11_menus) || scene_is_locked(desktop->scene) ||
		(active &&
			x11_is_server(desktop->x11, wl_resource_get_client(active->surface->resource)))) {
		return; // in the last case Xwayland has the keys already, and applies its own grabs
	}
	enum x11_grab grab = x11_query_keyboard_grab(desktop->x11);
	struct x11_menu *newest = wl_container_of(desktop->x11_menus.next, newest, link);
	desktop->x11_menu = grab == X11_GRABBED ? newest->surface : NULL;
	if (grab == X11_NO_ANSWER) {
		x11_menus_forget(desktop); // or every key would wait as long
	}
	focus_update(desktop);
}
