// A compositor on that release, which says what renderer it got.
#include <stdio.h>

const char *wlr_renderer_autocreate(void *backend);

int main(void) {
	return puts(wlr_renderer_autocreate(NULL)) < 0;
}
