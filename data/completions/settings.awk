# Lists the settings of fovea.ini(5): SECTION.KEY on each line, and then its choices if it has any.
/^#/ { section = $2 ~ /^\[/ ? substr($2, 2, length($2) - 2) : "" }
section && /^\*[a-z-]+\* =/ {
	choices = ""
	for (i = 3; /\|/ && i <= NF; i += 2) {
		choices = choices " " $i
	}
	print section "." substr($1, 2, length($1) - 2) choices
}
