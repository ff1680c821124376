scanner = find_program(
	dependency('wayland-scanner', native: true).get_variable('wayland_scanner'),
	native: true,
)
wayland_protocols = dependency('wayland-protocols').get_variable('pkgdatadir')

protocol_files = {
	'fovea-control-v1': 'fovea-control-v1.xml',
	'fovea-tracker-v1': 'fovea-tracker-v1.xml',
	'xdg-shell': wayland_protocols / 'stable/xdg-shell/xdg-shell.xml',
}

# By name: the generated sources that a server or a client of the protocol needs.
server_protocols = {}
client_protocols = {}
foreach name, xml : protocol_files
	generated = {}
	foreach kind, suffix : {
		'private-code': '-protocol.c',
		'server-header': '-protocol.h',
		'client-header': '-client-protocol.h',
	}
		generated += {
			kind: custom_target(
				input: xml,
				output: '@BASENAME@' + suffix,
				command: [scanner, kind, '@INPUT@', '@OUTPUT@'],
			),
		}
	endforeach
	server_protocols += {name: [generated['private-code'], generated['server-header']]}
	client_protocols += {name: [generated['private-code'], generated['client-header']]}
endforeach
