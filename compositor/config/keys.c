#include "config/keys.h"

#include <libinput.h>
#include <wayland-server-protocol.h>

#include "config/config.h"

static const struct choice focus_policies[] = {
	{"click", FOCUS_ON_CLICK},
	{"pointer", FOCUS_UNDER_POINTER},
	{0},
};

static const struct choice accel_profiles[] = {
	{"auto", AUTOMATIC},
	{"adaptive", LIBINPUT_CONFIG_ACCEL_PROFILE_ADAPTIVE},
	{"flat", LIBINPUT_CONFIG_ACCEL_PROFILE_FLAT},
	{0},
};

static const struct choice scroll_methods[] = {
	{"auto", AUTOMATIC},
	{"none", LIBINPUT_CONFIG_SCROLL_NO_SCROLL},
	{"two-finger", LIBINPUT_CONFIG_SCROLL_2FG},
	{"edge", LIBINPUT_CONFIG_SCROLL_EDGE},
	{"button", LIBINPUT_CONFIG_SCROLL_ON_BUTTON_DOWN},
	{0},
};

static const struct choice click_methods[] = {
	{"auto", AUTOMATIC},
	{"none", LIBINPUT_CONFIG_CLICK_METHOD_NONE},
	{"areas", LIBINPUT_CONFIG_CLICK_METHOD_BUTTON_AREAS},
	{"fingers", LIBINPUT_CONFIG_CLICK_METHOD_CLICKFINGER},
	{0},
};

const struct choice transform_choices[] = {
	{"normal", WL_OUTPUT_TRANSFORM_NORMAL},
	{"0", WL_OUTPUT_TRANSFORM_NORMAL},
	{"90", WL_OUTPUT_TRANSFORM_90},
	{"180", WL_OUTPUT_TRANSFORM_180},
	{"270", WL_OUTPUT_TRANSFORM_270},
	{"flipped", WL_OUTPUT_TRANSFORM_FLIPPED},
	{"flipped-90", WL_OUTPUT_TRANSFORM_FLIPPED_90},
	{"flipped-180", WL_OUTPUT_TRANSFORM_FLIPPED_180},
	{"flipped-270", WL_OUTPUT_TRANSFORM_FLIPPED_270},
	{0},
};

#define MAIN(field) offsetof(struct config, field)
#define INPUT(field) offsetof(struct input_config, field)
#define OUTPUT(field) offsetof(struct output_config, field)
#define IS(name) {.kind = VALUE_##name}
#define RANGE(name, low, high) {.kind = VALUE_##name, .min = (low), .max = (high)}
#define ONE_OF(list) {.kind = VALUE_CHOICE, .choices = (list)}

const struct key config_keys[] = {
	{"desktop", "workspaces", "4", MAIN(workspaces), RANGE(INT, 1, MAX_WORKSPACES)},
	{"desktop", "focus", "click", MAIN(focus), ONE_OF(focus_policies)},
	{"desktop", "hints", "yes", MAIN(hints), IS(BOOL)},
	{"desktop", "xwayland", "yes", MAIN(xwayland), IS(BOOL)},
	{"desktop", "terminal", "", MAIN(terminal), IS(COMMAND)},
	{"desktop", "launcher", "fuzzel", MAIN(launcher), IS(COMMAND)},
	{"desktop", "locker", "swaylock", MAIN(locker), IS(COMMAND)},

	{"theme", "background", "#1f2a38", MAIN(theme.background), IS(COLOR)},
	{"theme", "active", "#3b4c63", MAIN(theme.active), IS(COLOR)},
	{"theme", "inactive", "#2a3442", MAIN(theme.inactive), IS(COLOR)},
	{"theme", "text", "#e8edf4", MAIN(theme.text), IS(COLOR)},
	{"theme", "accent", "#6fb1ff", MAIN(theme.accent), IS(COLOR)},
	{"theme", "font", "Sans 10", MAIN(theme.font), IS(FONT)},

	{"keyboard", "layout", "", MAIN(keymap_names.layout), IS(TEXT)},
	{"keyboard", "variant", "", MAIN(keymap_names.variant), IS(TEXT)},
	{"keyboard", "model", "", MAIN(keymap_names.model), IS(TEXT)},
	{"keyboard", "options", "", MAIN(keymap_names.options), IS(TEXT)},
	{"keyboard", "repeat-rate", "25", MAIN(repeat_rate), RANGE(INT, 0, 200)},
	{"keyboard", "repeat-delay", "400", MAIN(repeat_delay), RANGE(INT, 50, 5000)},
	{"keyboard", "numlock", "no", MAIN(numlock), IS(BOOL)},

	{"cursor", "theme", "default", MAIN(cursor_theme), IS(TEXT)},
	{"cursor", "size", "24", MAIN(cursor_size), RANGE(INT, 8, 256)},

	{"screens", "headset", "", MAIN(headset), IS(TEXT)},
	{"screens", "connector", "", MAIN(headset_connector), IS(TEXT)},
	{"screens", "count", "3", MAIN(screen_count), RANGE(INT, 1, MAX_SCREENS)},
	{"screens", "mode", "1920x1080", MAIN(screen_mode), IS(MODE)},
	{"screens", "lease", "yes", MAIN(lease), IS(BOOL)},

	{"input", "enabled", "yes", INPUT(enabled), IS(BOOL)},
	{"input", "tap", "yes", INPUT(tap), IS(BOOL)},
	{"input", "natural-scroll", "auto", INPUT(natural_scroll), IS(TOGGLE)},
	{"input", "left-handed", "auto", INPUT(left_handed), IS(TOGGLE)},
	{"input", "disable-while-typing", "auto", INPUT(disable_while_typing), IS(TOGGLE)},
	{"input", "middle-emulation", "auto", INPUT(middle_emulation), IS(TOGGLE)},
	{"input", "accel-profile", "auto", INPUT(accel_profile), ONE_OF(accel_profiles)},
	{"input", "accel-speed", "0", INPUT(accel_speed), RANGE(REAL, -1, 1)},
	{"input", "scroll-method", "auto", INPUT(scroll_method), ONE_OF(scroll_methods)},
	{"input", "scroll-factor", "1", INPUT(scroll_factor), RANGE(REAL, 0.05, 20)},
	{"input", "click-method", "auto", INPUT(click_method), ONE_OF(click_methods)},
	{"input", "output", "", INPUT(output), IS(TEXT)},

	{"output", "enabled", "yes", OUTPUT(enabled), IS(BOOL)},
	{"output", "mode", "preferred", OUTPUT(mode), IS(MODE)},
	{"output", "position", "auto", OUTPUT(position), IS(POSITION)},
	{"output", "scale", "1", OUTPUT(scale), RANGE(REAL, MIN_OUTPUT_SCALE, MAX_OUTPUT_SCALE)},
	{"output", "transform", "normal", OUTPUT(transform), ONE_OF(transform_choices)},
	{"output", "adaptive-sync", "no", OUTPUT(adaptive_sync), IS(BOOL)},
	{0},
};
