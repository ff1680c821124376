if host_machine.cpu_family() == 'x86_64'
	simd_levels = {'sse2': '-march=x86-64', 'avx2': '-march=x86-64-v3', 'avx512': '-march=x86-64-v4'}
	if cc.get_id() == 'gcc' and get_option('b_sanitize').contains('address')
		# GCC 14 aligns the frames that it moves to the heap for this check too little for AVX-512.
		simd_levels += {'avx512': ['-march=x86-64-v4', '--param=asan-use-after-return=0']}
	endif
else
	simd_levels = {'neon': '-march=armv8-a'}
endif

# GCC's generic tuning zeroes and copies structs with `rep stos` and `rep movs`, which are slow to
# start. That shows in the code that runs once for each draw. Without errno, rounding is one instruction.
per_draw_args = ['-fno-math-errno', cc.get_supported_arguments('-mtune=skylake')]

softgl_kernels = []
foreach level, flag : simd_levels
	softgl_kernels += static_library(
		'softgl-' + level,
		'kernels/bilinear.c',
		'kernels/columns.c',
		'kernels/convert.c',
		'kernels/copy.c',
		'kernels/double.c',
		'kernels/fade.c',
		'kernels/fill.c',
		'kernels/merge.c',
		'kernels/mipmap.c',
		'kernels/nearest.c',
		'kernels/reduce.c',
		'kernels/sample.c',
		'kernels/table.c',
		'kernels/turn.c',
		c_args: [flag, '-DSGL_LEVEL=' + level, '-fno-math-errno'],
		kwargs: internal,
	)
endforeach

softgl = static_library(
	'softgl-core',
	'array.c',
	'run/cgroup.c',
	'rect/compose.c',
	'run/cores.c',
	'rect/cost.c',
	'format.c',
	'foveation/cells.c',
	'foveation/disc.c',
	'foveation/painter.c',
	'foveation/sources.c',
	'rect/frame.c',
	'rect/layer.c',
	'level.c',
	'opaque.c',
	'run/pool.c',
	'run/queue.c',
	'run/thread.c',
	'rect/tiles.c',
	'rect/reduced.c',
	'rect/visibility.c',
	c_args: per_draw_args,
	dependencies: [math, threads],
	link_whole: softgl_kernels,
	kwargs: internal,
)

# libsoftgl takes Khronos's types and constants, and links to no other GL.
gles_headers = dependency('glesv2').partial_dependency(compile_args: true, includes: true)
subdir('tri')
subdir('api')
