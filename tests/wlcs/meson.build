wlcs_module = shared_module(
	'fovea-wlcs',
	'devices.c',
	'leniency.c',
	'module.c',
	name_prefix: '',
	dependencies: [desktop_dep, wayland_client, wlcs],
)
test(
	'wlcs',
	pytest,
	args: files('test_wlcs.py'),
	depends: wlcs_module,
	suite: 'rigs',
	kwargs: end_to_end,
)
