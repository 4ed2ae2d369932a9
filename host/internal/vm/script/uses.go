package script

import (
	"slices"
	"strings"

	"windfall/host/internal/vm/compile"
)

// Use is a place where a script may call a function of game.
type Use struct {
	Function string
	// Name covers each string that the first argument may be.
	Name NamePattern
	Line int
	// FromAnyFile is set if the function itself is stored or passed on. Any file may then call it.
	FromAnyFile bool
	// IsProtected is set if it is called through pcall.
	IsProtected bool
}

// Uses are what the tokens of one file tell of some functions of game.
type Uses struct {
	Certain []Use
	// Possible are fields of other tables that have those functions' names. They count if GameEscapes is set for any file.
	Possible []Use
	// GameEscapes is set if the table game is stored or passed on.
	GameEscapes bool
	// Words has every name and string of a file that has any use.
	Words map[string]bool
}

// FindUses looks for some functions of game in a source, which need not compile.
func FindUses(source string, functions []string) Uses {
	f := useFinder{words: compile.WordsBeforeFault(source), functions: functions, games: map[string]bool{"game": true}, aliases: map[string]string{}}
	for i := range f.words {
		f.see(i)
	}
	if f.indexesGame {
		f.addSpelledFunctions()
	}
	if len(f.Certain)+len(f.Possible) > 0 {
		f.Words = map[string]bool{}
		for _, word := range f.words {
			f.Words[PlainPath(word.Text)] = true
		}
	}
	return f.Uses
}

type useFinder struct {
	Uses
	words     tokens
	functions []string
	// games has game, and the locals that were given its value.
	games map[string]bool
	// aliases maps a local to the function that it was given.
	aliases map[string]string
	// indexesGame is set if a field of game is looked up by a computed name.
	indexesGame bool
}

func (f *useFinder) see(i int) {
	w := f.words
	word := w[i]
	isField := w.is(i-1, ".") || w.is(i-1, ":")
	switch {
	case word.IsString:
		f.GameEscapes = f.GameEscapes || word.Text == "game" && w.is(i-2, "_G")
	case w.is(i+1, "="), w.is(i-1, "function"):
		// It is being defined, and not used.
	case f.games[word.Text] && !isField:
		f.seeGame(i, i)
	case word.Text == "game" && w.is(i-2, "_G"):
		f.seeGame(i-2, i)
	case f.aliases[word.Text] != "" && !isField:
		f.Certain = append(f.Certain, f.usesOf(f.aliases[word.Text], i, i)...)
	case w.is(i-1, ".") && slices.Contains(f.functions, word.Text) && !w.is(i-3, "function") && !f.isGame(i-2):
		// Any table may have a field called sprite or font, so those count only where they are called.
		if w.argumentsAfter(i-2, i) != nil || strings.Contains(word.Text, "_") {
			f.Possible = append(f.Possible, f.usesOf(word.Text, i-2, i)...)
		}
	}
}

func (f *useFinder) isGame(i int) bool { return f.games[f.words.text(i)] && !f.words.is(i-1, ".") }

// seeGame takes the first and last token of an expression whose value is game.
func (f *useFinder) seeGame(first, last int) {
	w := f.words
	switch {
	case w.is(last+1, "."), w.is(last+1, ":"):
		f.seeField(w.text(last+2), first, last+2)
	case w.is(last+1, "[") && w.is(last+3, "]") && w[last+2].IsString:
		f.seeField(w.text(last+2), first, last+3)
	case w.is(last+1, "["):
		f.indexesGame = true
	case w.localGiven(first) != "":
		f.games[w.localGiven(first)] = true
	default:
		f.GameEscapes = true
	}
}

func (f *useFinder) seeField(name string, first, last int) {
	if !slices.Contains(f.functions, name) || f.words.is(last+1, "=") {
		return
	}
	if local := f.words.localGiven(first); local != "" && f.words.argumentsAfter(first, last) == nil {
		f.aliases[local] = name
		return
	}
	f.Certain = append(f.Certain, f.usesOf(name, first, last)...)
}

// usesOf takes the first and last token of an expression whose value is the function.
func (f *useFinder) usesOf(function string, first, last int) (uses []Use) {
	line := f.words[last].Line
	arguments := f.words.argumentsAfter(first, last)
	if arguments == nil {
		return []Use{{Function: function, Line: line, FromAnyFile: true}}
	}
	patterns := patternsOf(arguments.firstExpression())
	if arguments.is(0, ")") {
		patterns = []NamePattern{{IsLiteral: true}}
	}
	for _, pattern := range patterns {
		uses = append(uses, Use{Function: function, Name: pattern, Line: line, IsProtected: f.words.is(first-2, "pcall")})
	}
	return uses
}

func (f *useFinder) addSpelledFunctions() {
	for _, word := range f.words {
		if word.IsString && slices.Contains(f.functions, word.Text) {
			f.Certain = append(f.Certain, Use{Function: word.Text, Line: word.Line, FromAnyFile: true})
		}
	}
}
