foreach name : ['startup']
	test(name, pytest, args: files(f'test_@name@.py'), suite: 'desktop', kwargs: end_to_end)
endforeach
