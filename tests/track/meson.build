executable('simulate', 'simulate.c', dependencies: support_dep)
