glib = dependency('glib-2.0', include_type: 'system')
track_dep = declare_dependency(
	include_directories: '.',
	dependencies: [dependency('cglm', include_type: 'system'), glib, tool_dep],
)

track_sources = []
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
	source = declare_dependency(sources: files(f'sources/@name@.c'), dependencies: found)
	if not is_disabler(source)
		track_sources += source
	endif
endforeach
subdir('sources/webcam')

fovea_track = executable(
	'fovea-track',
	'calibration.c',
	'correction.c',
	'desktop.c',
	'feed.c',
	'lines.c',
	'main.c',
	'network.c',
	'options.c',
	'recorder.c',
	'sample.c',
	'sender.c',
	'sources.c',
	'sources/opentrack.c',
	'sources/recording.c',
	'sources/replay.c',
	'sources/stdin.c',
	'sources/table.c',
	'tally.c',
	'target.c',
	'text_file.c',
	client_protocols['fovea-tracker-v1'],
	client_protocols['xdg-output'],
	client_protocols['xdg-shell'],
	dependencies: [
		cc.find_library('csv', has_headers: 'csv.h'),
		dependency('cairo', include_type: 'system'),
		track_dep,
		track_sources,
	],
	install: true,
)
