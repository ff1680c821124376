foveation = static_library(
	'foveation',
	'debt.c',
	'disc.c',
	'gaze_filter.c',
	'governor.c',
	'painter.c',
	'planner.c',
	'viewing.c',
	'views.c',
	dependencies: [math, pixman],
	kwargs: internal,
)
