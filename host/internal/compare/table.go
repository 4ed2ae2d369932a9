package compare

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/number"
)

// Table returns the report as lines of text, with a row for each run.
func (r Report) Table() []string {
	counted := map[string]float64{}
	for _, run := range r.Runs {
		maps.Copy(counted, run.Counters)
	}
	counters := slices.Sorted(maps.Keys(counted))
	rows := [][]string{slices.Concat([]string{"trace", "scheduler"}, counters, []string{"active s", "dropped s", "panics", "burst", "judder ms", "state"})}
	for i, run := range r.Runs {
		row := run.cells(counters)
		if i%len(schedulers()) == 0 {
			rows = append(rows, nil)
		}
		rows = append(rows, row)
	}
	smoothing := map[bool]string{true: "on", false: "off"}[r.Smoothing]
	return slices.Concat(
		[]string{fmt.Sprintf("seed %d, mode %s, %s input, smoothing %s", r.Seed, r.Mode, r.Player, smoothing), ""},
		align(rows),
		[]string{"", fmt.Sprintf("state: at tick %d, against a run with no scheduler. judder: RMS of shown motion less true frame time", r.CommonTick)},
	)
}

func (run Run) cells(counters []string) []string {
	cells := []string{run.Trace, run.Scheduler}
	for _, name := range counters {
		if count, found := run.Counters[name]; found {
			cells = append(cells, number.Format(count))
		} else {
			cells = append(cells, "-")
		}
	}
	judder, state := "-", map[bool]string{true: "same", false: "differs"}[run.SameState]
	if run.JudderMS != nil {
		judder = fmt.Sprintf("%.4f", *run.JudderMS)
	}
	if run.Finished {
		state += " (game over)"
	}
	return append(cells, fmt.Sprintf("%.2f", run.ActiveSeconds), fmt.Sprintf("%.2f", run.DroppedSeconds),
		fmt.Sprint(run.Panics), fmt.Sprint(run.LongestBurst), judder, state)
}

// align puts the first two columns and the last to the left, and the numbers between them to the right.
func align(rows [][]string) (lines []string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i := range row {
			row[i] = oneLine(row[i])
			widths[i] = max(widths[i], utf8.RuneCountInString(row[i]))
		}
	}
	for _, row := range rows {
		for i := range row {
			if i < 2 || i == len(row)-1 {
				row[i] = fmt.Sprintf("%-*s", widths[i], row[i])
			} else {
				row[i] = fmt.Sprintf("%*s", widths[i], row[i])
			}
		}
		lines = append(lines, strings.TrimRight(strings.Join(row, "  "), " "))
	}
	return lines
}

// oneLine makes a name from a file or a script fit for a cell or a label.
func oneLine(name string) string {
	return text.Shorten(text.Printable(strings.Join(strings.Fields(name), " ")), 40)
}
