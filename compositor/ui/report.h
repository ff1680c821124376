// Tells the user of settings that were accepted but have no effect.
#ifndef COMPOSITOR_UI_REPORT_H
#define COMPOSITOR_UI_REPORT_H

#include <stdbool.h>

struct ui;

// Checks the settings against the devices and outputs that are present, and warns through libfovea.
void config_report(struct ui *ui);
// Puts the first of libfovea's warnings on the screen. Returns false if there is none.
bool config_show_warnings(struct ui *ui);

#endif
