detector_options = internal + {
	'include_directories': [plugin_includes, include_directories('..')],
	# Training gives the same model on every machine.
	'c_args': ['-ffp-contract=off', '-fno-math-errno'],
}

detector_kernels = []
foreach level, flag : simd_levels
	detector_kernels += static_library(
		'detector-' + level,
		'kernels.c',
		kwargs: detector_options + {'c_args': [flag, '-DSGL_LEVEL=' + level]},
	)
endforeach

face_model = custom_target(
	input: 'face.model',
	output: 'face-model.inc',
	command: ['sh', '-c', 'od -An -v -tu1 "$0" | sed -E "s/[0-9]+/&,/g"', '@INPUT@'],
	capture: true,
)

detector_dep = declare_dependency(
	compile_args: detector_options['c_args'],
	include_directories: detector_options['include_directories'],
	dependencies: math,
	link_with: static_library(
		'detector',
		'detector.c',
		'follower.c',
		'model.c',
		'pyramid.c',
		'refine.c',
		face_model,
		link_whole: detector_kernels,
		link_with: softgl,
		kwargs: detector_options,
	),
)
