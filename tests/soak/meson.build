foreach name : ['limits', 'soak', 'walls', 'xwayland']
	test(name, pytest, args: files(f'test_@name@.py'), suite: 'soak', kwargs: end_to_end)
endforeach
