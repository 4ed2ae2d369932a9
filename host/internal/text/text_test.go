package text

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
)

func TestDecodeGivesTheCleanText(t *testing.T) {
	for name, file := range map[string]string{
		"clean":            "a\né\n",
		"BOM":              "\xEF\xBB\xBFa\né\n",
		"CRLF":             "a\r\né\r\n",
		"CR":               "a\ré\r",
		"UTF-16LE":         "\xFF\xFEa\x00\r\x00\n\x00\xE9\x00\n\x00",
		"UTF-16BE":         "\xFE\xFF\x00a\x00\n\x00\xE9\x00\n",
		"UTF-16LE, no BOM": "a\x00\n\x00\xE9\x00\n\x00",
		"UTF-16BE, no BOM": "\x00a\x00\n\x00\xE9\x00\n",
	} {
		if got := Decode([]byte(file)); got != "a\né\n" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestPrintableDisarmsEscapes(t *testing.T) {
	got := Printable("\x1b[2J\ré\t%s\u009b\xff\n")
	if want := `\027[2J\013é` + "\t" + `%s\194\155\255` + "\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestShortenCountsCharacters(t *testing.T) {
	for s, want := range map[string]string{"ééé": "ééé", "éééé": "éé…", "": ""} {
		if got := Shorten(s, 3); got != want {
			t.Errorf("Shorten(%q) = %q, want %q", s, got, want)
		}
	}
}

func TestWrapPrefersSpaces(t *testing.T) {
	got := Wrap("one two three\nabcdefghijk", 8)
	if want := []string{"one two", "three", "abcdefgh", "ijk"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSuggestNamesTheLikelySlipOrElseTheChoices(t *testing.T) {
	known := []string{"speed", "dash", "width", "hit"}
	for name, want := range map[string]string{
		"sped": `"speed"`, "SPEED": `"speed"`, "widht": `"width"`, "hti": `"hit"`, "dsah": `"dash"`,
		"lives": "the choices are dash, hit, speed, width", "x": "the choices", "": "the choices",
	} {
		if got := Suggest(name, known); !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %s", name, got, want)
		}
	}
}

func TestCauseLeavesOutTheOperationAndThePath(t *testing.T) {
	for want, err := range map[string]error{
		syscall.ENOSPC.Error(): fmt.Errorf("saving: %w", &os.LinkError{Op: "rename", Old: "a", New: "b", Err: syscall.ENOSPC}),
		fs.ErrClosed.Error():   &fs.PathError{Op: "write", Path: "a: b", Err: fs.ErrClosed},
		"it is odd: very odd":  errors.New("it is odd: very odd"),
	} {
		if got := Cause(err); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
