test(
	'gpu',
	executable('test_gpu', 'test_gpu.c', dependencies: [passes_dep, dependency('epoxy')]),
	args: sanitized ? '60' : '300',
	suite: 'balance',
	timeout: 600,
)
