program_shaders = []
foreach level, flag : simd_levels
	program_shaders += static_library(
		'program-shaders-' + level,
		'program_shaders.c',
		c_args: [flag, '-ffp-contract=fast'],
		include_directories: '..',
		dependencies: examples_dep,
	)
endforeach

programs_dependencies = [support_dep, examples_dep, dependency('epoxy'), dependency('glesv2')]
programs_dep = declare_dependency(
	dependencies: programs_dependencies,
	link_with: static_library(
		'programs',
		'api.c',
		'mesa.c',
		'programs.c',
		link_whole: program_shaders,
		dependencies: programs_dependencies,
	),
)

mesa_env = {
	'MESA_SHADER_CACHE_DISABLE': 'true',
	'GALLIVM_PERF': 'nopt',
	'LSAN_OPTIONS': 'suppressions=' + meson.project_source_root() / 'tests/harness/leaks.txt',
}

against_llvmpipe = executable(
	'test_against_llvmpipe',
	'test_against_llvmpipe.c',
	'scenes.c',
	'texture_scenes.c',
	dependencies: programs_dep,
)
test('softgl_llvmpipe', against_llvmpipe, args: sanitized ? '3' : '10', env: mesa_env, timeout: 900)
test('softgl_llvmpipe_long', against_llvmpipe, args: '100', env: mesa_env, suite: 'rigs', timeout: 1800)

foreach name : ['drawing', 'hostile', 'errors', 'foveation', 'rectangles', 'textures']
	test(
		'softgl_' + name,
		executable(f'test_@name@', f'test_@name@.c', 'rig.c', dependencies: programs_dep),
		suite: 'threads',
		timeout: 600,
	)
endforeach

foreach level, flag : simd_levels
	test(
		'softgl_builtins_' + level,
		executable('test_builtins_' + level, 'test_builtins.c', c_args: flag, dependencies: support_dep),
	)
	test(
		'softgl_span_texels_' + level,
		executable('test_span_texels_' + level, 'test_span_texels.c', 'rig.c', c_args: flag, dependencies: programs_dep),
		timeout: 600,
	)
endforeach

test(
	'softgl_allocation',
	executable(
		'test_allocation',
		'test_allocation.c',
		include_directories: [plugin_includes, '..'],
		link_with: gles,
		dependencies: gles_headers,
		link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=reallocarray,--wrap=aligned_alloc',
	),
	timeout: 600,
)

if has_gpu_workers
	test('softgl_gpu', executable('test_gpu', 'test_gpu.c', 'rig.c', dependencies: programs_dep), env: mesa_env, timeout: 600)
endif
test('softgl_examples', pytest, args: files('test_examples.py'), kwargs: end_to_end)
test('softgl_fbdev', pytest, args: files('../vm/test_fbdev.py'), suite: 'rigs', kwargs: end_to_end)
