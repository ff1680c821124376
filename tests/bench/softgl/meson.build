executable('bench', 'main.c', 'scenes.c', '../race.c', dependencies: programs_dep)
