executable('simulate', 'simulate.c', dependencies: support_dep)
test('head', executable('test_head', 'test_head.c', dependencies: support_dep), suite: 'track')
shared_module('commit-probe', 'commit_probe.c', name_prefix: '', dependencies: [pixman, wayland_server, wlroots])

openxr_headers = dependency('openxr', required: get_option('openxr')).partial_dependency(compile_args: true)
if openxr_headers.found()
	shared_module('openxr-eyes', 'openxr_eyes.c', name_prefix: '', dependencies: openxr_headers)
	shared_module('openxr-quit', 'openxr_quit.c', name_prefix: '', dependencies: openxr_headers)
endif

foreach name : ['calibrate', 'files', 'filter', 'inset', 'network', 'openxr']
	test(name, pytest, args: files(f'test_@name@.py'), suite: 'track', kwargs: end_to_end)
endforeach

if libv4l2.found()
	subdir('webcam')
endif
