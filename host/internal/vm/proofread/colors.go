package proofread

import (
	"math"

	"windfall/host/internal/vm/flow"
	"windfall/host/internal/vm/script"
)

// numberList is a constructor that may make a colour.
type numberList struct {
	place script.Place
	// numbers has NaN for each entry that is computed.
	numbers []float64
	// isColor is set if the list may end up in a field that holds a colour.
	isColor bool
}

func (s *search) numberLists() (lists []numberList) {
	isColor := map[*flow.Value]bool{}
	for _, table := range s.graph.Tables {
		for _, name := range s.Items.Colors {
			for _, value := range table.Field(name).Values() {
				isColor[value] = true
			}
		}
	}
	for _, table := range s.graph.Tables {
		if made := table.Constructor; isColor[table] || len(made.Numbers) >= 3 {
			lists = append(lists, numberList{script.Place{File: table.File, Line: made.Line}, made.Numbers, isColor[table]})
		}
	}
	return lists
}

// PlaceOfColor returns the constructor that most likely made a list of numbers, or the zero place.
func (r *Report) PlaceOfColor(channels []float64) (place script.Place) {
	best := 0
	for _, list := range r.lists {
		if score := list.likeness(channels); score > best {
			best = score
			place = list.place
		}
	}
	return place
}

// likeness is 0 if nothing speaks for the list.
func (l numberList) likeness(channels []float64) int {
	const usedAsColor, sameNumber, otherNumber = 10, 2, -3
	score := usedAsColor * oneIf(l.isColor)
	for i, n := range l.numbers[:min(len(l.numbers), len(channels))] {
		if n == channels[i] {
			score += sameNumber
		} else if !math.IsNaN(n) {
			score += otherNumber // The script may have changed the entry since.
		}
	}
	return score
}
