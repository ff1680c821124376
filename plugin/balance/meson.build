# Each GLSL file in shaders/ becomes a string, such as GLSL_MERGE, in glsl.h.
glsl = configuration_data()
foreach name : ['axis', 'finish', 'headset_fragment', 'headset_vertex',
	'merge', 'quad', 'reduce', 'solid', 'surface']
	text = import('fs').read(meson.project_source_root() / 'shaders' / name + '.glsl')
	glsl.set_quoted('GLSL_' + name.to_upper(), text.replace('\n', '\\n'))
endforeach
configure_file(output: 'glsl.h', configuration: glsl)

# Pure code, apart so that what reads settings needs no GL.
policy = static_library(
	'policy',
	'load_equalizer.c',
	'policy.c',
	'trial.c',
	'view_equalizer.c',
	dependencies: [math, pixman.partial_dependency(compile_args: true, includes: true)],
	kwargs: internal,
)

balance = static_library(
	'balance',
	'balancer.c',
	'gpu/composer.c',
	'gpu/device.c',
	'gpu/gpus.c',
	'gpu/command_buffer.c',
	'gpu/order.c',
	'gpu/painter.c',
	'gpu/replay.c',
	'gpu/residents.c',
	'gpu/thread.c',
	'gpu/layer_shaders.c',
	dependencies: [dependency('epoxy', include_type: 'system'), libdrm, pixman, threads],
	link_with: [foveation, policy, shaders, softgl],
	kwargs: internal,
)
