# Another project, which takes fovea from subprojects/fovea.wrap. check-clone.sh adds that and minimal.c.
project('user', 'c')

executable('minimal', 'minimal.c', c_args: '-DWLR_USE_UNSTABLE', dependencies: dependency('fovea'))
executable('softgl', 'softgl.c', dependencies: dependency('softgl'))
