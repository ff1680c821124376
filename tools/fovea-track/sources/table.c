#include "table.h"
#include <csv.h>
#include <glib.h>

struct reader {
	row_handler *handler;
	void *data;
	GStringChunk *texts;
	GPtrArray *cells;
	int line;
	bool filled, stopped;
};

static void handle_cell(void *text, size_t length, void *data) {
	struct reader *reader = data;
	char *cell = g_strstrip(g_string_chunk_insert_len(reader->texts, text, (gssize)length));
	g_ptr_array_add(reader->cells, cell);
	reader->filled |= *cell != '\0';
}

static void handle_row(int terminator, void *data) {
	struct reader *reader = data;
	struct row row = {(char **)reader->cells->pdata, (int)reader->cells->len, reader->line};
	if (reader->filled && !reader->stopped) {
		reader->stopped = !reader->handler(reader->data, &row);
	}
	g_ptr_array_set_size(reader->cells, 0);
	g_string_chunk_clear(reader->texts);
	reader->filled = false;
}

// libcsv would take a tab for padding.
static int is_padding(unsigned char letter) {
	return letter == ' ';
}

// There must be a letter after it.
static bool ends_line(const char *letter) {
	return *letter == '\n' || (*letter == '\r' && letter[1] != '\n');
}

void table_read(const char *text, size_t length, char separator, row_handler *handler, void *data) {
	struct reader reader = {handler, data, g_string_chunk_new(1024), .cells = g_ptr_array_new()};
	struct csv_parser parser;
	csv_init(&parser, CSV_APPEND_NULL);
	csv_set_delim(&parser, separator);
	csv_set_space_func(&parser, is_padding);
	csv_set_blk_size(&parser, MIN(length + 2, 1 << 20));
	// A line at a time, to know its number.
	for (const char *end = text + length, *next; text < end && !reader.stopped; text = next) {
		for (next = text + 1; next < end && !ends_line(next - 1);) {
			next++;
		}
		reader.line++;
		csv_parse(&parser, text, next - text, handle_cell, handle_row, &reader);
	}
	csv_fini(&parser, handle_cell, handle_row, &reader);
	csv_free(&parser);
	g_ptr_array_unref(reader.cells);
	g_string_chunk_free(reader.texts);
}
