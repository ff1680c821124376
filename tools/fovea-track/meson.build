glib = dependency('glib-2.0', include_type: 'system')
track_dep = declare_dependency(
	include_directories: '.',
	dependencies: [dependency('cglm', include_type: 'system'), glib, tool_dep],
)

track_wires = {}
foreach name, libraries : {
	'gazepoint': ['expat'],
	'openxr': ['openxr'],
	'osc': ['liblo'],
	'pupil': ['libzmq', 'msgpack-c'],
}
	found = []
	foreach library : libraries
		found += dependency(library, include_type: 'system', required: get_option(name), disabler: true)
	endforeach
	source = declare_dependency(
		sources: [files(f'sources/@name@.c'), name == 'pupil' ? files('sources/pupil_surface.c') : []],
		dependencies: found,
	)
	if not is_disabler(source)
		track_wires += {name: source}
	endif
endforeach
track_sources = []
foreach name, source : track_wires
	track_sources += source
endforeach
subdir('sources/webcam')

# What needs neither a compositor nor a network, which the fuzz targets link too.
track_parsers_dep = declare_dependency(
	dependencies: track_dep,
	link_with: static_library(
		'track-parsers',
		'clock.c',
		'correction.c',
		'lines.c',
		'options.c',
		'sample.c',
		'sources/opentrack.c',
		'sources/recording.c',
		'sources/stdin.c',
		'sources/table.c',
		'text_file.c',
		dependencies: [cc.find_library('csv', has_headers: 'csv.h'), track_dep],
	),
)

fovea_track = executable(
	'fovea-track',
	'calibration.c',
	'desktop.c',
	'feed.c',
	'main.c',
	'network.c',
	'recorder.c',
	'sender.c',
	'sources.c',
	'sources/replay.c',
	'tally.c',
	'target.c',
	client_protocols['fovea-tracker-v1'],
	client_protocols['xdg-output'],
	client_protocols['xdg-shell'],
	dependencies: [dependency('cairo', include_type: 'system'), track_parsers_dep, track_sources],
	install: true,
)
