foveation = static_library(
	'foveation',
	'foveated_region.c',
	'gaze_filter.c',
	'governor.c',
	'planner.c',
	'viewing.c',
	dependencies: [math, pixman],
	link_with: softgl,
	kwargs: internal,
)
