package text

import "strings"

// LineAt returns the number of the line that holds an offset. A negative offset counts as the first line.
func LineAt(source string, offset int) int { return 1 + strings.Count(source[:max(offset, 0)], "\n") }
