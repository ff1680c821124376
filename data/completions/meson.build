# The manual is tested against the programs, so the settings to offer come from it.
custom_target(
	input: ['settings.awk', '../../docs/man/fovea.ini.5.scd'],
	output: 'settings',
	command: ['awk', '-f', '@INPUT@'],
	capture: true,
	install: true,
	install_dir: datadir / 'fovea',
)
configure_file(
	input: 'complete.sh',
	output: 'complete',
	configuration: places,
	install_dir: helpers,
	install_mode: 'rwxr-xr-x',
)

configure_file(
	input: 'fovea.zsh',
	output: '_fovea',
	configuration: places,
	install_dir: datadir / 'zsh/site-functions',
)
# bash and fish load a file by the name of its command.
foreach name : commands
	configure_file(
		input: 'fovea.bash',
		output: name,
		configuration: places,
		install_dir: datadir / 'bash-completion/completions',
	)
	configure_file(
		input: 'fovea.fish',
		output: name + '.fish',
		configuration: places,
		install_dir: datadir / 'fish/vendor_completions.d',
	)
endforeach
