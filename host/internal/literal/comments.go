package literal

import (
	"strings"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/compile"
)

const maxCommentLength = 500

// commentsByLine returns, for each line of code, the comment right over it and the one at its end, as one text.
func commentsByLine(source string, words []compile.Word) map[int]string {
	comments := map[int]string{}
	add := func(line int, comment []string) {
		if joined := strings.Join(strings.Fields(comments[line]+" "+strings.Join(comment, " ")), " "); joined != "" {
			comments[line] = text.Shorten(joined, maxCommentLength)
		}
	}
	// Between two tokens there is nothing but space and comments.
	for i := range len(words) + 1 {
		from, to := 0, len(source)
		if i > 0 {
			from = words[i-1].End
		}
		if i < len(words) {
			to = words[i].Offset
		}
		if !strings.Contains(source[from:to], "--") {
			continue
		}
		lines := strings.Split(source[from:to], "\n")
		if i > 0 {
			add(words[i-1].Line, []string{prose(lines[0])})
			lines = lines[1:]
		}
		if i < len(words) && len(lines) > 0 {
			add(words[i].Line, lastParagraph(lines))
		}
	}
	return comments
}

// lastParagraph returns the prose after the last empty line. The very last line is the code's own.
func lastParagraph(lines []string) (paragraph []string) {
	for i, line := range lines {
		if strings.TrimSpace(line) == "" && i < len(lines)-1 {
			paragraph = nil
		}
		paragraph = append(paragraph, prose(line))
	}
	return paragraph
}

// prose drops a comment's marks, and an annotation for the language server.
func prose(line string) string {
	line = strings.TrimSpace(line)
	if strings.HasPrefix(line, "---@") {
		return ""
	}
	if long, isLong := strings.CutPrefix(line, "--[["); isLong {
		line = long
	}
	return strings.Trim(strings.TrimSuffix(line, "]]"), "-")
}
