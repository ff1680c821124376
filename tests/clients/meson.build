protocol_code = []
foreach name, generated : client_protocols
	protocol_code += generated[0]
endforeach

puppet = executable('puppet', 'puppet.c', protocol_code, dependencies: wayland_client)
