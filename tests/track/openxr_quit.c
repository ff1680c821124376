// Preloaded, quits the session as a runtime's own button does, once the file that QUIT_OPENXR names
// exists. It then removes the file. The runtime itself goes through the states that follow.
#include <dlfcn.h>
#include <openxr/openxr.h>
#include <stdlib.h>
#include <unistd.h>

// The loader may come in with a module that keeps its symbols local, out of RTLD_NEXT's reach.
#define NEXT(function) \
	((PFN_##function)dlsym(dlopen("libopenxr_loader.so.1", RTLD_LAZY | RTLD_NOLOAD), #function))

static XrSession running;

XrResult xrBeginSession(XrSession session, const XrSessionBeginInfo *beginInfo) {
	running = session;
	return NEXT(xrBeginSession)(session, beginInfo);
}

XrResult xrPollEvent(XrInstance instance, XrEventDataBuffer *eventData) {
	const char *trigger = getenv("QUIT_OPENXR");
	if (running && trigger && unlink(trigger) == 0) {
		NEXT(xrRequestExitSession)(running);
	}
	return NEXT(xrPollEvent)(instance, eventData);
}
