executable('bench', 'main.c', 'scenes.c', '../race.c', dependencies: twins_dep)
