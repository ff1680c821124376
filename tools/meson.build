fovea_run = executable(
	'fovea-run',
	'fovea-run.c',
	include_directories: plugin_includes,
	link_with: [preload, settings],
	install: true,
	install_rpath: libdir_from_bindir / 'fovea',
)

foveactl = executable(
	'foveactl',
	'foveactl/connection.c',
	'foveactl/main.c',
	'foveactl/stats.c',
	client_protocols['fovea-control-v1'],
	dependencies: [dependency('json-c', include_type: 'system'), math, wayland_client],
	install: true,
)
