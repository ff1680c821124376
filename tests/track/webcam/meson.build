shared_module('probe', 'probe.c', dependencies: detector_dep)

test(
	'detector',
	executable('test_detector', 'test_detector.c', include_directories: '../..', dependencies: detector_dep),
)
foreach name : ['train', 'webcam']
	test(name, pytest, args: files(f'test_@name@.py'), suite: 'track', kwargs: end_to_end)
endforeach
shared_module('unlinked-camera', 'unlinked_camera.c', name_prefix: '', dependencies: libv4l2.partial_dependency(compile_args: true))
test('camera', pytest, args: files('../../vm/test_webcam_v4l2.py'), suite: 'rigs', kwargs: end_to_end)
if host_machine.cpu_family() == 'x86_64' and not sanitized
	test(
		'detector-neon',
		find_program('check-neon.sh'),
		args: [meson.project_source_root(), meson.project_build_root()],
		suite: 'rigs',
		timeout: 300,
	)
endif
