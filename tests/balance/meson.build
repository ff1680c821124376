simulation = static_library('simulation', 'simulation.c', dependencies: support_dep)

if has_gpu_workers
	test(
		'gpu',
		executable('test_gpu', 'test_gpu.c', dependencies: [passes_dep, dependency('epoxy')]),
		args: sanitized ? '60' : '300',
		env: {'LSAN_OPTIONS': 'suppressions=' + meson.project_source_root() / 'tests/harness/leaks.txt'},
		suite: 'balance',
		timeout: 600,
	)
	test(
		'gpu-driver',
		executable('test_driver', 'test_driver.c', dependencies: [passes_dep, dependency('epoxy')]),
		# Mesa leaks, and is unloaded before a suppression could name it.
		env: {'LSAN_OPTIONS': 'detect_leaks=0'},
		suite: 'balance',
		timeout: 600,
	)
endif
test(
	'policy',
	executable('test_policy', 'test_policy.c', dependencies: support_dep, link_with: simulation),
	suite: 'balance',
	timeout: 600,
)
test(
	'together',
	executable('test_together', 'test_together.c', dependencies: passes_dep),
	args: sanitized ? '4' : '40',
	suite: 'threads',
	timeout: 600,
)
