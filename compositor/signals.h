// Keeps the process's signals for the event loop, whichever threads it has.
#ifndef COMPOSITOR_SIGNALS_H
#define COMPOSITOR_SIGNALS_H

// Before any thread starts, so that all inherit the mask. SIGINT and SIGTERM still end the
// process, since opening a backend may wait for long.
void signals_prepare(void);
// From here on, those two wait for the event loop as well.
void signals_hold(void);

#endif
