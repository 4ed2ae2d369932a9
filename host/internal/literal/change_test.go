package literal

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"windfall/host/internal/testkit"
	"windfall/host/internal/text"
)

func changeOf(t *testing.T, source, path, value string) Change {
	t.Helper()
	literals, _ := Find(source)
	index := slices.IndexFunc(literals, func(l Literal) bool { return l.Path == path })
	if index < 0 {
		t.Fatalf("there is no %s in %s", path, source)
	}
	return Change{Source: source, Old: literals[index], New: value}
}

func inUTF16(order binary.AppendByteOrder, mark string) func(string) []byte {
	return func(source string) (file []byte) {
		for _, unit := range utf16.Encode([]rune(mark + source)) {
			if unit == '§' {
				unit = 0xD800 // This is half a character, as a careless editor may leave.
			}
			file = order.AppendUint16(file, unit)
		}
		return file
	}
}

func TestWritingBackChangesNoOtherByteInAnyFormOfFile(t *testing.T) {
	// In UTF-16, each of the bytes of U+3520 is a printable ASCII character.
	const template = "-- café 🍎 㔠 § 520\n\nreturn {\n\ttitle = \"é 520\",\tspeed = %s, -- 520 \n  ink = '%s', on = %s }"
	encodings := map[string]func(string) []byte{
		"UTF-8":                func(s string) []byte { return []byte(s) },
		"UTF-8 with a mark":    func(s string) []byte { return []byte("\uFEFF" + s) },
		"UTF-8 with two marks": func(s string) []byte { return []byte("\uFEFF\uFEFF" + s) },
		"Windows-1252":         func(s string) []byte { return []byte(strings.ReplaceAll(s, "é", "\xe9")) },
		"with a shebang":       func(s string) []byte { return []byte("#!/usr/bin/env lua " + s) },
		"UTF-16LE":             inUTF16(binary.LittleEndian, "\uFEFF"),
		"UTF-16BE":             inUTF16(binary.BigEndian, "\uFEFF"),
		"UTF-16LE, no mark":    inUTF16(binary.LittleEndian, ""),
		"UTF-16BE, no mark":    inUTF16(binary.BigEndian, ""),
	}
	endings := map[string]func(string) string{
		"LF":    func(s string) string { return s + "\n" },
		"none":  func(s string) string { return s },
		"CRLF":  func(s string) string { return strings.ReplaceAll(s+"\n", "\n", "\r\n") },
		"CR":    func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"mixed": func(s string) string { return strings.Replace(strings.Replace(s, "\n", "\r\r\n", 1), "{\n", "{\r", 1) },
	}
	for encoding, encode := range encodings {
		for ending, end := range endings {
			save := func(values ...any) []byte { return encode(end(fmt.Sprintf(template, values...))) }
			original := save("520", "#fff", "true")
			for path, c := range map[string]struct {
				value string
				want  []byte
			}{
				"speed": {"-7.25", save("-7.25", "#fff", "true")},
				"ink":   {"#10203040", save("520", "#10203040", "true")},
				"on":    {"false", save("520", "#fff", "false")},
			} {
				changed, made, err := changeOf(t, text.Decode(original), path, c.value).Apply(original)
				if err != nil || !bytes.Equal(changed, c.want) {
					t.Fatalf("%s, %s, %s: got %q, %v", encoding, ending, path, changed, err)
				}
				if undone, _, err := made.Inverse().Apply(changed); err != nil || !bytes.Equal(undone, original) {
					t.Fatalf("%s, %s, %s: undoing gives %q, %v", encoding, ending, path, undone, err)
				}
			}
		}
	}
}

func TestAChangeFindsItsLiteralInAFileThatWasEditedMeanwhile(t *testing.T) {
	const (
		basket = "basket = {\n speed = 5,\n width = 6,\n}\n"
		first  = " { speed = 5, gap = 1 },\n"
		second = " { speed = 5, gap = 2 },\n"
		source = basket + "waves = {\n" + first + second + "}\nlast = 1\n"
	)
	edit := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(source) }
	around := func(pairs ...string) string { return "-- top\n" + edit(pairs...) + "more = 2\n" }
	// In each edited file, @ stands for the 5 that should become 9.
	for name, c := range map[string]struct{ path, edited string }{
		"lines before":            {"basket.speed", "-- new\n" + edit(" speed = 5,\n", " speed = @,\n")},
		"a broken line after":     {"basket.speed", edit(" speed = 5,\n", " speed = @,\n", "last = 1", `last = "`)},
		"a renamed table":         {"basket.speed", around("basket", "bucket", " speed = 5,\n", " speed = @,\n")},
		"put on one line":         {"basket.speed", around(basket, "basket = { width = 7, speed = @ }\n")},
		"an entry before it":      {"waves[2].speed", around(first, " { speed = 5, gap = 0 },\n"+first, second, " { speed = @, gap = 2 },\n")},
		"entries in a new order":  {"waves[2].speed", around(first, " { speed = @, gap = 2 },\n", second, first)},
		"its neighbour on a line": {"waves[2].speed", around(second, " { speed = @, gap = 30 },\n")},
	} {
		changed, _, err := changeOf(t, source, c.path, "9").Apply([]byte(strings.Replace(c.edited, "@", "5", 1)))
		if want := strings.Replace(c.edited, "@", "9", 1); err != nil || string(changed) != want {
			t.Errorf("%s: got %q, %v; want %q", name, changed, err, want)
		}
	}

	for name, edited := range map[string]string{"emptied": "", "its entry removed": edit(second, ""), "no number now": edit(second, " { speed = fast },\n")} {
		if changed, _, err := changeOf(t, source, "waves[2].speed", "9").Apply([]byte(edited)); !errors.Is(err, ErrGone) {
			t.Errorf("%s: got %q, %v", name, changed, err)
		}
	}

	theirs := []byte(edit(second, " { speed = 50, gap = 2 },\n"))
	_, _, err := changeOf(t, source, "waves[2].speed", "9").Apply(theirs)
	conflict, isConflict := errors.AsType[*Conflict](err)
	if !isConflict {
		t.Fatalf("changing the same literal gives %v", err)
	}
	changed, _, err := conflict.Over.Apply(theirs)
	testkit.Must(t, err)
	if string(changed) != edit(second, " { speed = 9, gap = 2 },\n") {
		t.Errorf("writing over theirs gives %q", changed)
	}
}
