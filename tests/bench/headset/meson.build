executable(
	'bench',
	'llvmpipe.c',
	'main.c',
	dependencies: [headset_rig_dep, dependency('epoxy'), dependency('libpng')],
)
