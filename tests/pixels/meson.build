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

random_passes = executable('test_random_passes', 'test_random_passes.c', dependencies: passes_dep)
test('random passes', random_passes, args: sanitized ? '400' : '3000', suite: 'threads', timeout: 600)
