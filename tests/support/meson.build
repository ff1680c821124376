support_dep = declare_dependency(
	include_directories: '..',
	dependencies: fovea_internal_dep,
	link_with: static_library(
		'support',
		'buffer.c',
		'image.c',
		'stage.c',
		'workers.c',
		include_directories: '..',
		dependencies: fovea_internal_dep,
	),
)
