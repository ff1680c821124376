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

# What runs on a GPU worker's thread. Clients' dmabufs need a device too.
has_gpu_workers = get_option('gpu-workers').allowed()
gpu_worker_sources = files(
	'gpu/gpus.c',
	'gpu/replay.c',
	'gpu/request.c',
	'gpu/texture_cache.c',
	'gpu/thread.c',
)

balance = static_library(
	'balance',
	'balancer.c',
	'gpu/command_buffer.c',
	'gpu/composer.c',
	'gpu/device.c',
	'gpu/layer_shaders.c',
	'gpu/painter.c',
	has_gpu_workers ? gpu_worker_sources : [],
	c_args: '-DHAS_GPU_WORKERS=@0@'.format(has_gpu_workers.to_int()),
	dependencies: [dependency('epoxy', include_type: 'system'), libdrm, pixman, threads],
	link_with: [foveation, policy, shaders, softgl],
	kwargs: internal,
)
