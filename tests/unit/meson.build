foreach name : ['cores', 'governor', 'planner']
	test(name, executable(f'test_@name@', f'test_@name@.c', dependencies: support_dep))
endforeach
