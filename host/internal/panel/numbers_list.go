package panel

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"windfall/host/internal/literal"
	"windfall/host/internal/text"
	"windfall/host/internal/vm/script"
)

// commentColumns is about how many letters of a comment fit on a line.
const commentColumns = 45

// numberList has the rows of the numbers: each script, and under it its tables, values and comments.
type numberList struct {
	program *script.Program
	files   []*listedFile
	// open has the files and the colours that show what is in them.
	open  map[rowID]bool
	query []string
	rows  []numberRow
}

type listedFile struct {
	*script.File
	values     []literal.Literal
	isCutShort bool
}

type rowKind int

const (
	fileRow rowKind = iota
	valueRow
	tableRow
	commentRow
)

type numberRow struct {
	kind rowKind
	file *listedFile
	// value and channel are a valueRow's. A colour's own row is that of its hue.
	value   literal.Literal
	channel literal.Channel
	// words are those of a table or a comment.
	words string
}

// rowID identifies a row across versions of the scripts. A file's row has no path.
type rowID struct {
	file, path string
	channel    literal.Channel
}

func (r numberRow) id() rowID { return rowID{r.file.Path, r.value.Path, r.channel} }

func (r numberRow) canBeMarked() bool { return r.kind == fileRow || r.kind == valueRow }

func (r numberRow) isColor() bool { return r.value.Kind == literal.Color && r.channel == literal.Hue }

func (r numberRow) place() (place script.Place) {
	if r.file != nil {
		place = script.Place{File: r.file.Path, Line: max(r.value.Line, 1)}
	}
	return place
}

func (r numberRow) changeTo(text string) literal.Change {
	return literal.Change{File: r.file.Path, Source: r.file.Source, Old: r.value, New: text}
}

func newNumberList() numberList { return numberList{open: map[rowID]bool{}} }

// follow lists another program. It searches only the files that have changed.
func (l *numberList) follow(program *script.Program) {
	if program == l.program || program == nil {
		return
	}
	known := map[string]*listedFile{}
	for _, file := range l.files {
		known[file.Path] = file
	}
	l.program = program
	l.files = nil
	for _, file := range program.FilesNewestFirst() {
		if file.IsBuiltIn {
			continue // Nothing can change the host's own modules.
		}
		listed := known[file.Path]
		if listed == nil || listed.Source != file.Source {
			listed = &listedFile{File: file}
			listed.values, listed.isCutShort = literal.Find(file.Source)
		}
		l.files = append(l.files, listed)
	}
	l.openLikeliest()
	l.build()
}

// openLikeliest puts the top files before those in folders, and at first opens the fullest of them, such as tuning.lua.
func (l *numberList) openLikeliest() {
	rank := func(file *listedFile) int {
		switch {
		case file.Mod != "":
			return 0
		case !strings.Contains(file.Path, "/"):
			return 1
		}
		return 2
	}
	slices.SortStableFunc(l.files, func(a, b *listedFile) int { return cmp.Compare(rank(a), rank(b)) })
	if len(l.open) > 0 || len(l.files) == 0 {
		return
	}
	likeliest := slices.MaxFunc(l.files, func(a, b *listedFile) int {
		return cmp.Or(cmp.Compare(min(len(a.values), 1), min(len(b.values), 1)), cmp.Compare(rank(b), rank(a)), cmp.Compare(len(a.values), len(b.values)))
	})
	l.open[rowID{file: likeliest.Path}] = true
}

func (l *numberList) isOpen(row numberRow) bool {
	return l.open[rowID{file: row.file.Path, path: row.value.Path}] || (row.kind == fileRow && len(l.query) > 0)
}

// toggle opens or closes a file or a colour.
func (l *numberList) toggle(row numberRow) {
	l.open[rowID{file: row.file.Path, path: row.value.Path}] = !l.isOpen(row)
	l.build()
}

// setQuery reports whether the words are any different.
func (l *numberList) setQuery(words string) bool {
	query := strings.FieldsFunc(text.Fold(words), func(char rune) bool { return char == ' ' || char == '.' })
	if slices.Equal(query, l.query) {
		return false
	}
	l.query = query
	l.build()
	return true
}

func (l *numberList) hasAllWords(in string) bool {
	in = text.Fold(in)
	return !slices.ContainsFunc(l.query, func(word string) bool { return !strings.Contains(in, word) })
}

func (l *numberList) matches(file *listedFile, value literal.Literal) bool {
	if len(l.query) == 0 {
		return true
	}
	words := []string{file.Path, value.Path, value.Comment, value.Text}
	if value.Table != nil {
		words = append(words, value.Table.Comment)
	}
	return l.hasAllWords(strings.Join(words, " "))
}

// bestMatch prefers a value whose name was typed to one whose comment has those words.
func (l *numberList) bestMatch() rowID {
	isValue := func(row numberRow) bool { return row.kind == valueRow }
	isNamed := func(row numberRow) bool { return isValue(row) && l.hasAllWords(row.file.Path+" "+row.value.Path) }
	for _, isGood := range []func(numberRow) bool{isNamed, isValue} {
		if i := slices.IndexFunc(l.rows, isGood); i >= 0 {
			return l.rows[i].id()
		}
	}
	return rowID{}
}

// reveal opens the file of a field, and returns the field's row. A mod comes before the rules, since its value wins.
func (l *numberList) reveal(field string) (rowID, bool) {
	isWithin := func(path string) bool {
		rest, hasPrefix := strings.CutPrefix(path, field)
		return hasPrefix && (rest == "" || strings.ContainsAny(rest[:1], ".[ "))
	}
	for _, file := range l.files {
		module := file.ModuleName()
		module = module[strings.LastIndexByte(module, '.')+1:]
		for _, value := range file.values {
			// The module's table may be returned as it is written, or be built in a variable of any name.
			_, inVariable, _ := strings.Cut(value.Path, ".")
			if isWithin(value.Path) || isWithin(module+"."+value.Path) || isWithin(module+value.Path) || isWithin(module+"."+inVariable) {
				l.open[rowID{file: file.Path}] = true
				l.build()
				return rowID{file: file.Path, path: value.Path}, true
			}
		}
	}
	return rowID{}, false
}

func (l *numberList) build() {
	l.rows = l.rows[:0]
	for _, file := range l.files {
		isMatch := func(value literal.Literal) bool { return l.matches(file, value) }
		if !slices.ContainsFunc(file.values, isMatch) {
			continue
		}
		heading := numberRow{kind: fileRow, file: file}
		l.rows = append(l.rows, heading)
		if l.isOpen(heading) {
			l.addValues(file, isMatch)
		}
	}
}

func (l *numberList) addValues(file *listedFile, isMatch func(literal.Literal) bool) {
	var table *literal.Field
	named := map[*literal.Field]bool{}
	for _, value := range file.values {
		if !isMatch(value) {
			continue
		}
		if value.Table != table {
			table = value.Table
			l.addHeading(table, named)
		}
		row := numberRow{kind: valueRow, file: file, value: value}
		l.rows = append(l.rows, row)
		for row.channel = literal.Red; l.isOpen(row) && row.channel <= literal.Opacity; row.channel++ {
			l.rows = append(l.rows, row)
		}
		l.addComment(value.Comment)
	}
	if file.isCutShort {
		l.addComment(fmt.Sprintf("Only the first %d values of a file are listed.", literal.MaxInFile))
	}
}

// addHeading names a table, after any table around it that has a comment. Each comment shows once.
func (l *numberList) addHeading(table *literal.Field, named map[*literal.Field]bool) {
	if table == nil || table.Path == "" {
		// A line without words parts the file's own values from the table before them.
		if l.rows[len(l.rows)-1].kind != fileRow {
			l.rows = append(l.rows, numberRow{kind: tableRow})
		}
		return
	}
	for outer := table.Table; outer != nil; outer = outer.Table {
		if outer.Comment != "" && !named[outer] {
			l.addHeading(outer, named)
		}
	}
	l.rows = append(l.rows, numberRow{kind: tableRow, words: table.Path})
	if !named[table] {
		l.addComment(table.Comment)
	}
	named[table] = true
}

func (l *numberList) addComment(comment string) {
	if comment == "" {
		return
	}
	for _, line := range text.Wrap(strings.ReplaceAll(comment, "`", ""), commentColumns) {
		l.rows = append(l.rows, numberRow{kind: commentRow, words: line})
	}
}
