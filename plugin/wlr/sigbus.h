// While a client's shared memory is open, wlroots handles SIGBUS by walking a list of the open
// buffers, with no lock. A worker may fault while the compositor's thread takes one off that list.
#ifndef FOVEA_WLR_SIGBUS_H
#define FOVEA_WLR_SIGBUS_H

// Call while no buffer is open.
void sigbus_init(void);
// Puts a lock around wlroots' handler, if that is installed. wlroots removes both together.
void sigbus_guard(void);
// Around the closing of a buffer.
void sigbus_hold(void);
void sigbus_release(void);

#endif
