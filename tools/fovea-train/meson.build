gdk_pixbuf = dependency('gdk-pixbuf-2.0', include_type: 'system', required: get_option('webcam'), disabler: true)
fovea_train = executable(
	'fovea-train',
	'evolve.c',
	'images.c',
	'main.c',
	'samples.c',
	'train.c',
	dependencies: [detector_dep, gdk_pixbuf],
	install: true,
)
