// Tells the user of settings that were accepted but have no effect.
#ifndef COMPOSITOR_CONFIG_REPORT_H
#define COMPOSITOR_CONFIG_REPORT_H

#include <stdbool.h>

struct server;

// Holds the settings against the devices and outputs that are present, and warns through libfovea.
void config_report(struct server *server);
// Puts the first of libfovea's warnings on the screen. Returns false if there is none.
bool config_show_warnings(struct server *server);

#endif
