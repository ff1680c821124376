foveation = static_library(
	'foveation',
	'debt.c',
	'disc.c',
	'governor.c',
	'painter.c',
	'planner.c',
	'views.c',
	dependencies: [math, pixman],
	kwargs: internal,
)
