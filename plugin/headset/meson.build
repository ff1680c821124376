headset_dependencies = [
	dependency('cglm', include_type: 'system').partial_dependency(compile_args: true, includes: true),
	math,
	pixman,
]

headset = static_library(
	'headset',
	'draw.c',
	'eye.c',
	'lens.c',
	'mesh.c',
	'optics.c',
	'picture.c',
	'profile.c',
	'profile_ini.c',
	'profile_json.c',
	'room.c',
	'stereo.c',
	'view.c',
	'wearer.c',
	c_args: [
		'-fno-math-errno',
		'-DINSTALLED_PROFILES="@0@"'.format(
			import('fs').relative_to(
				get_option('prefix') / get_option('datadir') / 'fovea/headsets',
				get_option('prefix') / get_option('libdir'),
			),
		),
	],
	dependencies: [headset_dependencies, dependency('json-c', include_type: 'system')],
	link_with: [foveation, settings, shaders, softgl],
	kwargs: internal,
)
headset_dep = declare_dependency(link_with: headset, dependencies: headset_dependencies)

# What the renderer's library adds for it.
headset_plugin_dep = declare_dependency(dependencies: headset_dep)
