# The copies let an uninstalled libfovea find them.
foreach name : ['cardboard', 'cardboard-v1', 'cv1', 'dk2', 'psvr', 'rokid', 'viture', 'vive', 'xreal-air']
	configure_file(
		input: name + '.ini',
		output: name + '.ini',
		copy: true,
		install_dir: get_option('datadir') / 'fovea/headsets',
	)
endforeach
