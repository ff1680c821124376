// CSV and TSV, row by row.
#ifndef FOVEA_TRACK_TABLE_H
#define FOVEA_TRACK_TABLE_H

#include <stdbool.h>
#include <stddef.h>

struct row {
	char **cells; // trimmed; the handler may change them
	int count;
	int line;
};

// Returns false to stop.
typedef bool row_handler(void *data, const struct row *row);

// Passes over rows whose cells are all empty.
void table_read(const char *text, size_t length, char separator, row_handler *handler, void *data);

#endif
