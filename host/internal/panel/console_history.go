package panel

import "slices"

// maxTypedLines is how many the console remembers. docs/console.md states it.
const maxTypedLines = 500

// typedLines are those that were entered, oldest first, and the place among them that the arrows have reached.
type typedLines struct {
	lines []string
	// stepsBack is 0 on the new line, and unfinished is what stood there when the arrows left it.
	stepsBack  int
	unfinished string
}

// add moves a line that was typed before to the end, so that the arrows meet each line once.
func (t *typedLines) add(line string) {
	t.lines = slices.DeleteFunc(t.lines, func(other string) bool { return other == line })
	t.lines = append(t.lines, line)
	t.lines = t.lines[max(len(t.lines)-maxTypedLines, 0):]
	t.stepsBack = 0
}

// step goes so many lines back, or forward if that is negative. It returns what the prompt should hold in place of current.
func (t *typedLines) step(back int, current string) string {
	if t.stepsBack == 0 {
		t.unfinished = current
	}
	t.stepsBack = min(max(t.stepsBack+back, 0), len(t.lines))
	if t.stepsBack == 0 {
		return t.unfinished
	}
	return t.lines[len(t.lines)-t.stepsBack]
}
