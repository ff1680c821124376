fovea-train(1)

# NAME

fovea-train - learn a face model for the webcam tracker

# SYNOPSIS

*fovea-train* [_option_]... *--output* _file_ _faces_ _scenery_

*fovea-train* *--find* [*--model* _file_] _picture_...

# DESCRIPTION

The webcam source of *fovea-track*(1) has a face model built in. *fovea-train*
learns another from two folders of pictures. Each picture in _faces_ is cropped
to one face, from forehead to chin. None in _scenery_ holds any face.

It reads the formats that gdk-pixbuf does, JPEG and PNG among them, and skips
other files with a warning. A folder may hold 4,000 files, and a picture 128
megapixels.

# OPTIONS

*-o*, *--output* _file_
	Where the model goes. An existing file is replaced once training is done.

*--photos*
	The _faces_ are whole photographs: find the face in each.

*--seed* _n_
	The same seed and pictures give the same model. The default is 1.

*--generations* _n_
	How long each stage of training runs, from 1 to 10000. The default is 10.

*--find*
	Do not train. Print a line for each face in the pictures, with tabs between
	its centre's x and y, its side in pixels, the margin by which it passed, and
	the picture's name.

*--model* _file_
	What *--photos* and *--find* use in place of the built-in model.

*--version*, *--help*
	Print the version or the usage, and exit.

# EXIT STATUS

0 on success, 1 if a file cannot be read or written, and 2 for a wrong command
line.

# EXAMPLES

```
fovea-train --photos --output me.model me/ room/
fovea-train --find --model me.model picture.jpg
fovea-track webcam --model me.model
```

# SEE ALSO

*fovea-track*(1)
