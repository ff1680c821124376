fragment_shaders = []
foreach level, flag : simd_levels
	fragment_shaders += static_library(
		'shaders-' + level,
		'merge.c',
		'solid.c',
		'surface.c',
		c_args: [flag, '-DSGL_LEVEL=' + level],
		kwargs: internal,
	)
endforeach

shaders = static_library(
	'shaders',
	'quad.c',
	'shaders.c',
	link_whole: fragment_shaders,
	link_with: softgl,
	kwargs: internal,
)
