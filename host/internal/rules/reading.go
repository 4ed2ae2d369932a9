package rules

import (
	"encoding/json"
	"errors"
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/text"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/inspect"
	"windfall/host/internal/vm/number"
	"windfall/host/internal/vm/script"
)

// ReadingKind says what an expression gave.
type ReadingKind uint8

const (
	// Unread is the kind of the zero Reading.
	Unread ReadingKind = iota
	Failed
	NilValue
	BooleanValue
	// NumberValue is a finite number.
	NumberValue
	OtherValue
)

// maxReadingText is the length of a Reading's Text, unless that is of a fault.
const maxReadingText = 40

// Reading is the value of an expression at one tick. Two are equal if their values are, tables by what they hold.
type Reading struct {
	Kind ReadingKind
	// Number is 1 for true, and 0 for false.
	Number float64
	// Text is the fault, or the start of any other value than a number, a boolean or nil. JSON is all of such a value.
	Text, JSON string
}

// IsTrue reports whether an if would take the value for true.
func (r Reading) IsTrue() bool {
	return r.Kind == NumberValue || r.Kind == OtherValue || (r.Kind == BooleanValue && r.Number != 0)
}

func (r Reading) String() string {
	switch r.Kind {
	case NilValue:
		return "nil"
	case BooleanValue:
		return lua.LBool(r.IsTrue()).String()
	case NumberValue:
		return number.Format(r.Number)
	}
	return r.Text
}

// Export returns the value for encoding/json. That of a fault is nil.
func (r Reading) Export() any {
	switch r.Kind {
	case BooleanValue:
		return r.IsTrue()
	case NumberValue:
		return r.Number
	case OtherValue:
		return json.RawMessage(r.JSON)
	}
	return nil
}

// Read evaluates an expression in this very game, which is changed if the expression has effects.
// A fault is a Reading too, since a field may be missing for a while. Only reaching a limit is an error.
func (g *Game) Read(expression *Line) (reading Reading, err error) {
	defer g.vm.SetRandom(g.vm.Random())
	g.out = nil
	err = g.callTyped(expression, func(values []lua.LValue) {
		reading = g.readingOf(append(values, lua.LNil)[0])
	})
	if err != nil && !g.vm.ReachedLimit() {
		return Reading{Kind: Failed, Text: briefFault(err)}, nil
	}
	return reading, err
}

// briefFault leaves out a place that is the expression itself.
func briefFault(err error) string {
	if fault, ok := errors.AsType[*script.Fault](err); ok && fault.File == ConsoleFile {
		return text.FirstLine(fault.Message)
	}
	return text.FirstLine(err.Error())
}

func (g *Game) readingOf(value lua.LValue) Reading {
	switch v := value.(type) {
	case *lua.LNilType:
		return Reading{Kind: NilValue}
	case lua.LBool:
		if v {
			return Reading{Kind: BooleanValue, Number: 1}
		}
		return Reading{Kind: BooleanValue}
	case lua.LNumber:
		if n := float64(v); math.Abs(n) <= math.MaxFloat64 {
			return Reading{Kind: NumberValue, Number: n}
		}
	}
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(inspect.Export(g.vm, value)) // Export gives nothing that JSON cannot hold.
	short := vm.Describe(value)
	if vm.HasIdentity(value) {
		short = strings.Join(strings.Fields(inspect.Format(g.vm, value, 1)), " ")
	}
	return Reading{Kind: OtherValue, Text: strings.Clone(text.Shorten(short, maxReadingText)), JSON: strings.TrimSpace(encoded.String())}
}
