# Completes one of fovea's commands in fish: the one that this file is named after.
function __fovea_complete
	set -l words (commandline -opc)
	set -l partial (commandline -ct)
	set -l answer ('@helpers@/complete' $words "$partial")
	switch "$answer[1]"
		case :files
			__fish_complete_path "$partial"
		case ':command *'
			set -e words[1..(string split ' ' $answer[1])[2]]
			complete --do-complete (string join -- ' ' (string escape -- $words) "$partial")
		case '*'
			string join \n -- $answer
	end
end
complete --command (basename (status filename) .fish) --no-files --arguments '(__fovea_complete)'
