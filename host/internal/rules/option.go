package rules

import (
	"math"
	"slices"
	"strconv"

	"windfall/host/internal/savedata"
	"windfall/host/internal/vm/number"
)

// OptionKind is what sort of value an option has.
type OptionKind int

const (
	NumberOption OptionKind = iota
	SwitchOption
	ChoiceOption
)

// Option is something that the player chooses before a run.
type Option struct {
	// Mod is the one that declared it, or is empty for an option of the game.
	Mod                string
	Name, Title, About string
	Kind               OptionKind
	Default            savedata.Value
	// Choices are all the values of a choice or a switch.
	Choices []savedata.Value
	// The values of a number are its default, whole steps from that, and the two ends.
	Min, Max, Step float64
}

// optionDecimals is how finely a number can be chosen. Rounding to it makes three steps of 0.1 exactly 0.3.
const optionDecimals = 6

// Key returns where a set has the option's value.
func (o Option) Key() savedata.Key { return savedata.KeyFor(o.Mod, o.Name) }

// FullName is what the command line and the score tables call the option.
func (o Option) FullName() string {
	if o.Mod == "" {
		return o.Name
	}
	return o.Key().Mod + ":" + o.Name
}

// ValueIn returns the value that was chosen. If that does not fit the declaration,
// it returns the nearest number that does, or else the default.
func (o Option) ValueIn(chosen savedata.Set) savedata.Value {
	value := chosen.At(o.Key())
	if n, isNumber := value.Decode().(float64); isNumber && o.Kind == NumberOption {
		return o.Nearest(n)
	}
	if slices.Contains(o.Choices, value) {
		return value
	}
	return o.Default
}

// Nearest returns the value of a number option that is nearest to n.
func (o Option) Nearest(n float64) savedata.Value {
	n = min(max(n, o.Min), o.Max)
	nearest := o.stepsFromDefault(math.Round(o.stepsTo(n)))
	for _, end := range []float64{o.Min, o.Max} {
		if math.Abs(end-n) < math.Abs(nearest-n) {
			nearest = end
		}
	}
	return savedata.Encode(nearest)
}

// Next returns the value of a number option above (1) or below (-1) one that it has. It stops at the ends.
func (o Option) Next(value savedata.Value, direction int) savedata.Value {
	from := NumberOf(value)
	steps := math.Round(o.stepsTo(from))
	// An end may lie between two steps, and then the nearest step may be the next value already.
	if (o.stepsFromDefault(steps)-from)*float64(direction) <= 0 {
		steps += float64(direction)
	}
	return savedata.Encode(o.stepsFromDefault(steps))
}

func (o Option) stepsTo(n float64) float64 { return (n - NumberOf(o.Default)) / o.Step }

func (o Option) stepsFromDefault(steps float64) float64 {
	if steps == 0 {
		return NumberOf(o.Default)
	}
	// The conversion keeps a CPU from fusing the two operations.
	return min(max(roundDecimals(NumberOf(o.Default)+float64(steps*o.Step), optionDecimals), o.Min), o.Max)
}

func roundDecimals(n float64, decimals int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'f', decimals, 64), 64)
	if rounded == 0 {
		return 0 // Not -0.
	}
	return rounded
}

// NumberOf returns a value of a number option.
func NumberOf(value savedata.Value) float64 {
	n, _ := value.Decode().(float64)
	return n
}

// DescribeOption returns an option's value as the player reads and types it.
func DescribeOption(value savedata.Value) string {
	switch decoded := value.Decode().(type) {
	case string:
		return decoded
	case float64:
		return number.Format(decoded)
	case bool:
		if decoded {
			return "on"
		}
		return "off"
	}
	return string(value)
}

// ChangedOptions returns the options that have other values than their defaults, as an
// object keyed by their full names. It is empty if there are none.
func (d Declaration) ChangedOptions(chosen savedata.Set) savedata.Value {
	changed := savedata.Values{}
	for _, option := range d.Options {
		if value := option.ValueIn(chosen); value != option.Default {
			changed[option.FullName()] = value
		}
	}
	if len(changed) == 0 {
		return ""
	}
	return savedata.Encode(changed)
}

// ChangedOptions is Declaration.ChangedOptions for the run.
func (r *Rules) ChangedOptions() savedata.Value { return r.declared.ChangedOptions(r.start.options) }
