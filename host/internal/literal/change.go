package literal

import (
	"errors"
	"regexp"
	"strings"

	"windfall/host/internal/scene"
	"windfall/host/internal/text"
	"windfall/host/internal/vm/number"
)

// ErrGone means that a file no longer has the literal of a change, or has several that it could be.
var ErrGone = errors.New("the file has changed, and that value cannot be found in it")

// Conflict means that someone else has changed the very literal of a change.
type Conflict struct {
	// Over is the change as it would replace theirs.
	Over Change
}

func (c *Conflict) Error() string { return "the file has " + c.Over.Old.Text + " there now" }

// Change gives one literal another text.
type Change struct {
	// File is what the program calls the script, and Source is the text in which Old was found.
	File, Source string
	Old          Literal
	New          string
}

// Result returns the literal as the change leaves it.
func (c Change) Result() Literal {
	result := c.Old
	result.Text = c.New
	return result
}

// Inverse returns the change that takes this one back.
func (c Change) Inverse() Change {
	return Change{File: c.File, Source: c.Source[:c.Old.Offset] + c.New + c.Source[c.Old.End():], Old: c.Result(), New: c.Old.Text}
}

// Apply makes the change in a file's bytes, which may have been edited since Source. It also returns the change as it was made.
func (c Change) Apply(content []byte) (changed []byte, made Change, err error) {
	made, err = c.In(text.Decode(content))
	switch {
	case err != nil:
		return nil, c, err
	case made.Old.Text != c.Old.Text && made.Old.Text != c.New:
		return nil, c, &Conflict{Over: made}
	}
	changed, err = text.ReplaceASCII(content, made.Old.Offset, made.Old.Text, c.New)
	return changed, made, err
}

// In returns the change for a later version of its source, whatever text the literal has there.
func (c Change) In(source string) (Change, error) {
	if source == c.Source {
		return c, nil
	}
	now, found := follow(c.Old, c.Source, source)
	if !found || now.Check(c.New) != nil {
		return c, ErrGone
	}
	return Change{File: c.File, Source: source, Old: now, New: c.New}, nil
}

var numeralForm = regexp.MustCompile(`^(- *)?(0[xX][[:xdigit:]]+([pP]\d+)?|(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?)$`)

// Check says why a text cannot take the literal's place. What it lets pass changes nothing else about the script.
func (l Literal) Check(candidate string) error {
	switch l.Kind {
	case Switch:
		if candidate != "true" && candidate != "false" {
			return errors.New("a switch is true or false")
		}
	case Color:
		if _, isColor := scene.ParseColor(candidate); !isColor || (candidate[0] != '#' && !namesColor(l.Field)) {
			return errors.New("a colour is such as #ffd04a")
		}
	case Number:
		if _, isNumber := number.Parse(strings.ReplaceAll(candidate, " ", "")); !isNumber || !numeralForm.MatchString(candidate) {
			return errors.New("a number is such as 12 or -0.5")
		}
		if l.isUnsigned && candidate[0] == '-' {
			return errors.New("a minus here would change the formula")
		}
	}
	return nil
}
