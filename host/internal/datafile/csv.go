package datafile

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

// CSV is the text of the cells of a CSV file.
type CSV struct {
	Separator rune
	// Rows leaves out empty lines.
	Rows []Row
}

// Row is one record.
type Row struct {
	// Line is the one on which it begins.
	Line  int
	Cells []string
}

// IsSeparator reports whether a character can stand between cells.
func IsSeparator(r rune) bool {
	return r != 0 && r != '"' && r != '\r' && r != '\n' && r != utf8.RuneError
}

// ParseCSV reads CSV as RFC 4180 defines it, but with any separator. If none is given, it takes
// that of a first line such as "sep=;", or else the one that is most common in the first row.
func ParseCSV(content []byte, separator rune) (CSV, error) {
	source, stated := cutSeparatorLine(string(content))
	parsed := CSV{Separator: cmp.Or(separator, stated, likeliestSeparator(source))}
	if strings.Count(source, string(parsed.Separator)) > MaxCells {
		return CSV{}, errorAt(1, "the file has more than %d cells", MaxCells)
	}
	reader := csv.NewReader(strings.NewReader(source))
	reader.Comma = parsed.Separator
	reader.FieldsPerRecord = -1
	// To the library, a separator that is a tab or a space is leading space too.
	reader.TrimLeadingSpace = parsed.Separator != '\t' && parsed.Separator != ' '
	for len(parsed.Rows) <= MaxTables {
		cells, err := reader.Read()
		if err == io.EOF {
			return parsed, nil
		}
		if err != nil && parsed.Separator == '\t' {
			return splitAtTabs(source)
		}
		if err != nil {
			return CSV{}, explainQuote(err)
		}
		line, _ := reader.FieldPos(0)
		parsed.Rows = append(parsed.Rows, Row{line, cells})
	}
	return CSV{}, tooManyRows()
}

func tooManyRows() error { return errorAt(1, "the file has more than %d rows", MaxTables) }

// cutSeparatorLine empties the line by which Excel is told the separator. The other lines keep their numbers.
func cutSeparatorLine(source string) (rest string, separator rune) {
	first, _, _ := strings.Cut(source, "\n")
	stated, found := strings.CutPrefix(strings.ToLower(strings.Trim(first, `"`)), "sep=")
	separator, size := utf8.DecodeRuneInString(stated)
	if !found || !IsSeparator(separator) || strings.Trim(stated[size:], string(separator)) != "" {
		return source, 0
	}
	return source[len(first):], separator
}

func likeliestSeparator(source string) rune {
	counts := map[rune]int{}
	inQuotes := false
	for _, r := range strings.TrimLeft(source, " \n") {
		if r == '\n' && !inQuotes {
			break
		}
		inQuotes = inQuotes != (r == '"')
		if !inQuotes {
			counts[r]++
		}
	}
	// Of equal counts the first wins.
	return slices.MaxFunc([]rune{',', '\t', ';'}, func(a, b rune) int { return cmp.Compare(counts[a], counts[b]) })
}

// splitAtTabs is for tab-separated text that gives quotes no meaning, as the media type for it defines.
func splitAtTabs(source string) (CSV, error) {
	if strings.Count(source, "\n") > MaxTables {
		return CSV{}, tooManyRows()
	}
	parsed := CSV{Separator: '\t'}
	for i, line := range strings.Split(source, "\n") {
		if line != "" {
			parsed.Rows = append(parsed.Rows, Row{i + 1, strings.Split(line, "\t")})
		}
	}
	return parsed, nil
}

func explainQuote(err error) error {
	failure, ok := errors.AsType[*csv.ParseError](err)
	if !ok {
		return err
	}
	if errors.Is(err, csv.ErrBareQuote) {
		return errorAt(failure.Line, `a cell with a quote in it must be in quotes itself, with that quote doubled, as in "5"" nail"`)
	}
	return errorAt(failure.StartLine, "a quote in this row is not closed, or more text follows the closing quote")
}
