gles = static_library(
	'gles',
	'attachments.c',
	'attributes.c',
	'buffers.c',
	'context.c',
	'draw.c',
	'draw_state.c',
	'foveation.c',
	'get.c',
	'images.c',
	'objects.c',
	'pixels.c',
	'programs.c',
	'rectangles.c',
	'state.c',
	'surface.c',
	'textures.c',
	c_args: [per_draw_args, '-ftree-vectorize', cc.get_supported_arguments('-mprfchw')],
	dependencies: gles_headers,
	link_whole: pipeline,
	kwargs: internal,
)

libsoftgl = shared_library(
	'softgl',
	link_whole: gles,
	dependencies: [math, threads],
	version: meson.project_version(),
	install: true,
)
install_headers(
	'../box.h',
	'../builtins.h',
	'../foveation.h',
	'../fragment.h',
	'../gl.h',
	'../image.h',
	'../level.h',
	'../program.h',
	'../simd.h',
	subdir: 'softgl',
)
import('pkgconfig').generate(
	libsoftgl,
	description: 'OpenGL ES 2 in software, with shaders in C',
	requires_private: 'glesv2',
)
softgl_dep = declare_dependency(
	include_directories: '../..',
	link_with: libsoftgl,
	dependencies: gles_headers,
)
meson.override_dependency('softgl', softgl_dep)
