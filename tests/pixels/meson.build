passes_dep = declare_dependency(
	dependencies: support_dep,
	link_with: static_library(
		'passes',
		'driver_wlroots.c',
		'pass.c',
		'random_pass.c',
		'reference.c',
		dependencies: support_dep,
	),
)

# By name, with the number of random cases where a test takes one.
pixel_tests = {
	'interface': [],
	'known_faults': [],
	'mixed_frames': [],
	'random_passes': sanitized ? '300' : '3000',
	'scene_frames': [],
	'shadow': [],
	'textures': [],
	'triangles': [],
	'foveation': sanitized ? '100' : '600',
}
pixel_programs = {}
foreach name, arguments : pixel_tests
	program = executable(f'test_@name@', f'test_@name@.c', dependencies: passes_dep)
	pixel_programs += {name: program}
	test(name, program, args: arguments, suite: 'threads', timeout: 600)
endforeach

test(
	'allocation',
	executable(
		'test_allocation',
		'test_allocation.c',
		dependencies: passes_dep,
		link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=reallocarray,--wrap=strdup,--wrap=mmap64',
	),
	timeout: 600,
)

# A real libGLESv2 comes first, and would take any name that it shared with either.
test(
	'both_libraries',
	executable(
		'test_both_libraries',
		'test_both_libraries.c',
		include_directories: '..',
		override_options: ['b_asneeded=false'],
		dependencies: [dependency('glesv2'), fovea_dep, libdrm, softgl_dep],
	),
)

# Built here too, so that it is linted.
static_library('driver-softgl', 'driver_softgl.c', dependencies: support_dep)

if host_machine.cpu_family() == 'x86_64' and not sanitized
	test('target_reads', executable('test_target_reads', 'test_target_reads.c', dependencies: passes_dep), timeout: 600)
	test('old_cpus', find_program('check-old-cpus.sh'), args: pixel_programs['random_passes'], suite: 'rigs', timeout: 600)
	test(
		'neon',
		find_program('check-neon.sh'),
		args: [meson.project_source_root(), meson.current_build_dir() / 'neon'],
		suite: 'rigs',
		timeout: 900,
	)
endif
