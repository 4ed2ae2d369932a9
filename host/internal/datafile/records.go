package datafile

import (
	"slices"
	"strings"

	"windfall/host/internal/text"
)

// CellOptions say what the text of cells becomes.
type CellOptions struct {
	// AllText keeps every cell as text, and TextColumns those under some names.
	AllText     bool
	TextColumns []string
	// Decimal is "." or ",", or is empty if the script has not said.
	Decimal string
}

// Lists returns each row as a list of its cells.
func (c CSV) Lists(options CellOptions) (rows []any, err error) {
	for _, row := range c.Rows {
		cells := make([]any, len(row.Cells))
		for i, cell := range row.Cells {
			cells[i] = cell
			if !options.AllText {
				cells[i], err = c.valueOf(cell, row.Line, options.Decimal)
			}
			if err != nil {
				return nil, err
			}
		}
		rows = append(rows, cells)
	}
	return rows, nil
}

// Records returns the names in the first row, and each later row keyed by them. It leaves out rows with nothing in them.
func (c CSV) Records(options CellOptions) (records, names []any, err error) {
	rows := slices.DeleteFunc(slices.Clone(c.Rows), func(row Row) bool { return !slices.ContainsFunc(row.Cells, isFilled) })
	if len(rows) == 0 {
		return nil, nil, errorAt(1, "the file is empty, and needs a first row that names the columns")
	}
	columns, err := columnsOf(rows[0], options)
	if err != nil {
		return nil, nil, err
	}
	for _, column := range columns {
		if column.name != "" {
			names = append(names, column.name)
		}
	}
	for _, row := range rows[1:] {
		record, err := c.record(row, columns, options.Decimal)
		if err != nil {
			return nil, nil, err
		}
		records = append(records, record)
	}
	return records, names, nil
}

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }

type column struct {
	name   string
	isText bool
}

func columnsOf(header Row, options CellOptions) (columns []column, err error) {
	var names []string
	seen := map[string]bool{}
	for _, cell := range header.Cells {
		name := strings.TrimSpace(cell)
		if name != "" && seen[name] {
			return nil, errorAt(header.Line, "two columns are called %.60q; rename one, or give header = false if this row holds no names", name)
		}
		seen[name] = true
		names = append(names, name)
		columns = append(columns, column{name, options.AllText || slices.Contains(options.TextColumns, name)})
	}
	for _, name := range options.TextColumns {
		if !seen[name] {
			return nil, errorAt(header.Line, "the option text names the column %.60q, which is not here%s", name, text.Suggest(name, names))
		}
	}
	return columns, nil
}

func (c CSV) record(row Row, columns []column, decimal string) (record map[string]any, err error) {
	record = make(map[string]any, len(row.Cells))
	for i, cell := range row.Cells {
		hasName := i < len(columns) && columns[i].name != ""
		switch {
		case !hasName && isFilled(cell):
			return nil, errorAt(row.Line, "%.40q is in column %d, which has no name; the first row must name the columns, "+
				"and a cell with a %q in it must be in quotes", cell, i+1, c.Separator)
		case !hasName:
		case columns[i].isText:
			record[columns[i].name] = cell
		case isFilled(cell):
			record[columns[i].name], err = c.valueOf(cell, row.Line, decimal)
		}
		if err != nil {
			return nil, err
		}
	}
	return record, nil
}
