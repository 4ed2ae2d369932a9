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
	header := append([]string{"trace", "scheduler"}, counters...)
	header = append(header, "active s", "dropped s", "panics", "burst", "judder ms", "state")
	rows := [][]string{header}
	notes := []string{
		"",
		fmt.Sprintf("state: at tick %d, against a run with no scheduler", r.CommonTick),
		"judder: RMS of shown motion less true frame time",
	}
	for runs := range slices.Chunk(r.Runs, len(schedulers())) {
		rows = append(rows, nil)
		for _, run := range runs {
			rows = append(rows, run.cells(counters))
		}
		name := oneLine(runs[0].Trace)
		switch runs[0].TrueTimes {
		case onGrid:
			notes = append(notes, name+" fits a refresh rate, so its true frame times are taken to be whole refreshes")
		case asMeasured:
			notes = append(notes, name+" fits no refresh rate, so its frame times are taken to be true, and its judder says little")
		}
	}
	heading := fmt.Sprintf("Seed %d, mode %s, %s input. %s", r.Seed, oneLine(r.Mode), r.Player, r.describeSmoothing())
	return slices.Concat([]string{heading, ""}, align(rows), notes)
}

func (r Report) describeSmoothing() string {
	if r.Smoothing {
		return "Smoothing is on for capped and fixed"
	}
	return "Smoothing is off"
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
	judder := "-"
	if run.JudderMS != nil {
		judder = fmt.Sprintf("%.4f", *run.JudderMS)
	}
	state := "differs"
	if run.SameState {
		state = "same"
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
