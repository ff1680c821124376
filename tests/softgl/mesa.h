#ifndef TESTS_SOFTGL_MESA_H
#define TESTS_SOFTGL_MESA_H

// Makes a GLES 3 context of llvmpipe's current, for the rest of the program.
void mesa_open(void);

#endif
