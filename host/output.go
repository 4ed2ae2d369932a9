package host

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"

	"windfall/host/internal/session"
	"windfall/host/internal/text"
)

// fail reports the error that ends a command. After a double click, it shows a message box too.
func (env *environment) fail(err error) {
	env.report(err)
	if env.doubleClicked {
		alert(env.title(), text.Printable(err.Error()))
	}
}

func (env *environment) report(err error) { env.say(err.Error()) }

func (env *environment) warn(message string) { env.say("warning: " + message) }

// say writes a line to standard error.
func (env *environment) say(message string) {
	fmt.Fprintln(env.stderr, env.programName()+":", text.Printable(message))
}

// print writes a line to standard output.
func (env *environment) print(line string) { fmt.Fprintln(env.stdout, text.Printable(line)) }

func describeSummary(s session.Summary) string {
	outcome := "not finished"
	if s.Finished {
		outcome = fmt.Sprintf("finished with a score of %.14g", *s.Score)
	}
	pacing := ""
	if s.Pacing != nil {
		pacing = fmt.Sprintf(" (%d frames, %d panics)", s.Frames, s.Panics)
	}
	return fmt.Sprintf("seed %d: %s after %d ticks%s, hash %s", s.Seed, outcome, s.Ticks, pacing, s.Hash)
}

func (env *environment) printJSON(value any) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// JSON leaves the controls from DEL upwards raw, and a terminal may act on them.
	var line strings.Builder
	for _, r := range encoded.String() {
		if r != '\n' && unicode.IsControl(r) {
			fmt.Fprintf(&line, `\u%04x`, r)
		} else {
			line.WriteRune(r)
		}
	}
	_, err := fmt.Fprint(env.stdout, line.String())
	return err
}
