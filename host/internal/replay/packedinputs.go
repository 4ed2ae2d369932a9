package replay

import (
	"encoding/binary"
	"slices"

	"windfall/host/internal/input"
)

// packedInputs are at most StepsPerHash inputs, in the bytes that the file has for them.
type packedInputs struct {
	count int
	bytes string
}

// packInputs takes the layouts of the history, which must include the layout of each step.
func packInputs(steps []input.Step, layouts []input.Layout) packedInputs {
	rows := make([]row, len(steps))
	// moreColumns has a bit for each column after the basic ones that is not 0 throughout.
	var moreColumns uint64
	for i, step := range steps {
		rows[i] = rowOf(step, slices.Index(layouts, step.Layout())+1)
		for bit, value := range rows[i][basicColumns:] {
			if value != 0 {
				moreColumns |= 1 << bit
			}
		}
	}
	if moreColumns != 0 {
		for i := range rows {
			rows[i][columnFlags] |= flagMoreColumns
		}
	}

	var bytes []byte
	for column := range basicColumns {
		bytes = appendColumn(bytes, rows, column)
	}
	if moreColumns != 0 {
		bytes = binary.AppendUvarint(bytes, moreColumns)
	}
	for bit := range allColumns - basicColumns {
		if moreColumns&(1<<bit) != 0 {
			bytes = appendColumn(bytes, rows, basicColumns+bit)
		}
	}
	return packedInputs{len(steps), string(bytes)}
}

// appendColumn writes an even number for twice a change of value, and an odd one for a run without any.
func appendColumn(bytes []byte, rows []row, column int) []byte {
	var last int64
	for len(rows) > 0 {
		repeats := 0
		for repeats < len(rows) && rows[repeats][column] == last {
			repeats++
		}
		if repeats > 0 {
			bytes = binary.AppendVarint(bytes, int64(2*repeats-1))
			rows = rows[repeats:]
			continue
		}
		value := rows[0][column]
		bytes = binary.AppendVarint(bytes, 2*(value-last))
		last = value
		rows = rows[1:]
	}
	return bytes
}

// unpack cannot fail, since the bytes were checked when they were read.
func (p packedInputs) unpack(layouts []input.Layout) []input.Step {
	var room [StepsPerHash]row
	rows := room[:p.count]
	d := decoder{tail: tail{version: version}, rest: []byte(p.bytes)}
	d.columns(rows, len(layouts))
	steps := make([]input.Step, p.count)
	for i := range rows {
		steps[i] = rows[i].input(layouts)
	}
	return steps
}

func (e *encoder) inputs(p packedInputs) {
	e.unpacked += stepCost * p.count
	e.out = append(e.out, p.bytes...)
}

// inputs checks count inputs, and leaves them packed.
func (d *decoder) inputs(count int) packedInputs {
	d.reserve(stepCost * count)
	before := d.rest
	var room [StepsPerHash]row
	d.columns(room[:count], len(d.history.Inputs.layouts))
	return packedInputs{count, string(before[:len(before)-len(d.rest)])}
}

func (d *decoder) columns(rows []row, layouts int) {
	for column := range basicColumns {
		d.column(rows, column, layouts)
	}
	if rows[0][columnFlags]&flagMoreColumns == 0 {
		return
	}
	d.require(!d.isEarly(), "an input is out of range")
	moreColumns := d.count(1, 1<<(allColumns-basicColumns)-1)
	for bit := range allColumns - basicColumns {
		if moreColumns&(1<<bit) != 0 {
			d.column(rows, basicColumns+bit, layouts)
		}
	}
}

// column is the inverse of appendColumn.
func (d *decoder) column(rows []row, column, layouts int) {
	low, high := rangeOf(column, layouts)
	var value int64
	for len(rows) > 0 {
		code := d.varint()
		repeats := int64(1)
		if code%2 == 0 {
			value += code / 2
			d.require(value >= low && value <= high, "an input is out of range")
		} else {
			repeats = code/2 + 1
			d.require(code > 0 && repeats <= int64(len(rows)), "a run of inputs is too long")
		}
		if d.err != nil {
			return
		}
		for i := range repeats {
			rows[i][column] = value
		}
		rows = rows[repeats:]
	}
}
