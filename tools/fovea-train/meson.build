fovea_train = executable(
	'fovea-train',
	'evolve.c',
	'images.c',
	'main.c',
	'samples.c',
	'train.c',
	dependencies: [detector_dep, dependency('gdk-pixbuf-2.0', include_type: 'system')],
	install: true,
)
