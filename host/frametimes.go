package host

import (
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"time"

	"windfall/host/internal/pack"
	"windfall/host/internal/text"
	"windfall/loop"
)

// maxFrameFileBytes holds over ten hours of a frame log at 240 Hz.
const maxFrameFileBytes = 256 << 20

func readFrameTimes(path string) ([]time.Duration, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the frame times: %w", err)
	}
	defer file.Close()
	content, err := pack.ReadAtMost(file, path, maxFrameFileBytes)
	if err != nil {
		return nil, err
	}
	return parseFrameTimes(path, text.Decode(content))
}

// parseFrameTimes reads the first column, in milliseconds. It takes the file as
// a spreadsheet may have saved it: with a title, empty rows, quotes, or
// semicolons and decimal commas.
func parseFrameTimes(path, content string) (times []time.Duration, err error) {
	separator := separatorOf(content)
	hasColumns := false
	lineNumber := 0
	for line := range strings.Lines(content) {
		lineNumber++
		cell, rest := firstCell(line, separator)
		if strings.HasPrefix(cell, "# ") || (cell == "" && rest == "") {
			continue
		}
		milliseconds, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
		isNumber := err == nil || errors.Is(err, strconv.ErrRange)
		isHeader := !isNumber && len(times) == 0 && !startsLikeNumber(cell) && !startsLikeNumber(rest)
		switch {
		case isHeader:
			if err := checkHeader(cell, rest); err != nil {
				return nil, fmt.Errorf("%s:%d: %w", path, lineNumber, err)
			}
			hasColumns = rest != ""
		case !isNumber, math.IsNaN(milliseconds), math.IsInf(milliseconds, 0):
			return nil, fmt.Errorf("%s:%d: %.40q is not a number of milliseconds", path, lineNumber, cell)
		case !hasColumns && separator == "," && isDigits(cell) && isDigits(rest):
			return nil, fmt.Errorf("%s:%d: is %s,%s one number or two columns? Use a decimal point, or add a header", path, lineNumber, cell, rest)
		default:
			times = append(times, loop.Seconds(milliseconds/1000))
		}
	}
	if len(times) == 0 {
		return nil, fmt.Errorf("%s holds no frame times; it needs milliseconds, one a line", path)
	}
	return times, nil
}

// separatorOf judges by the last row, because the first may be a title.
func separatorOf(content string) string {
	content = strings.TrimSpace(content)
	lastRow := content[strings.LastIndexByte(content, '\n')+1:]
	for _, separator := range []string{";", "\t", "|"} {
		if strings.Contains(lastRow, separator) {
			return separator
		}
	}
	return ","
}

// firstCell also returns the rest of the row, which is empty if its cells are.
func firstCell(line, separator string) (cell, rest string) {
	if quoted, ok := strings.CutPrefix(strings.TrimSpace(line), `"`); ok {
		cell, rest, _ = strings.Cut(quoted, `"`)
	} else {
		cell, rest, _ = strings.Cut(line, separator)
	}
	return strings.TrimSpace(cell), strings.Trim(rest, separator+"\" \t\n")
}

// checkHeader refuses a log whose columns were moved, which would read wrongly.
func checkHeader(first, rest string) error {
	if strings.Contains(strings.ToLower(rest), "elapsed_ms") {
		return fmt.Errorf("elapsed_ms must be the first column, but that is %.40q", first)
	}
	return nil
}

func startsLikeNumber(s string) bool { return s != "" && strings.Contains("0123456789+-.", s[:1]) }

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }
