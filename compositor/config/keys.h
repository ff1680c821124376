// The table of every key with a fixed name.
#ifndef COMPOSITOR_CONFIG_KEYS_H
#define COMPOSITOR_CONFIG_KEYS_H

#include "config/values.h"

struct key {
	const char *section, *name, *fallback;
	size_t offset; // in input_config or output_config for those sections, otherwise in config
	struct value_type type;
};

// Ended by a NULL section.
extern const struct key config_keys[];
extern const struct choice transform_choices[];

#endif
