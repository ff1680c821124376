#ifndef FOVEACTL_STATS_H
#define FOVEACTL_STATS_H

#include "connection.h"
#include <stdbool.h>

void stats_print(struct connection *connection, bool as_json);
// Prints the table twice a second until interrupted.
void stats_watch(struct connection *connection);

#endif
