libv4l2 = dependency('libv4l2', include_type: 'system', required: get_option('webcam'))
if libv4l2.found()
	track_sources += declare_dependency(
		sources: files('camera.c', 'pose.c', 'webcam.c', 'y4m.c'),
		dependencies: [detector_dep, libv4l2],
	)
endif
