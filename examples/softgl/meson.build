example_dependencies = [
	dependency('cglm', include_type: 'system'),
	dependency('libpng', include_type: 'system'),
	math,
	softgl_dep,
]

# A shader's file is built once for each SIMD level, and SGL_PICK() chooses among them.
example_shaders = []
foreach level, flag : simd_levels
	example_shaders += static_library(
		'example-shaders-' + level,
		'lit.c',
		'stereo_shaders.c',
		c_args: [flag, '-ffp-contract=fast'],
		dependencies: example_dependencies,
	)
endforeach

examples_dep = declare_dependency(
	include_directories: '.',
	dependencies: example_dependencies,
	link_with: static_library(
		'examples',
		'model.c',
		'screen.c',
		'stereo_scene.c',
		link_whole: example_shaders,
		dependencies: example_dependencies,
	),
)

executable('star', 'star.c', dependencies: examples_dep)
executable('stereo', 'stereo.c', dependencies: examples_dep)
executable(
	'viewer',
	'viewer.c',
	'window.c',
	client_protocols['xdg-shell'],
	client_protocols['xdg-decoration'],
	dependencies: [examples_dep, wayland_client],
)
