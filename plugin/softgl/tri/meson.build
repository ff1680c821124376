tile_kernels = []
foreach level, flag : simd_levels
	tile_kernels += static_library(
		'tile-' + level,
		'tile/look_up.c',
		'tile/owners.c',
		'tile/planes.c',
		'tile/raster.c',
		'tile/span.c',
		'tile/tile.c',
		c_args: [flag, '-ffp-contract=fast'],
		dependencies: gles_headers,
		kwargs: internal,
	)
endforeach

pipeline = static_library(
	'pipeline',
	'../foveation/triangles.c',
	'../setup/assemble.c',
	'../setup/clip.c',
	'scene.c',
	'slice.c',
	'tiled.c',
	'../setup/rectangles.c',
	'../setup/vertices.c',
	'widen.c',
	c_args: [per_draw_args, cc.get_supported_arguments('-mprfchw')],
	dependencies: gles_headers,
	link_whole: tile_kernels,
	link_with: softgl,
	kwargs: internal,
)
