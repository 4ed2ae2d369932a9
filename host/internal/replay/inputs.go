package replay

import (
	"slices"
	"sort"

	"windfall/host/internal/input"
)

// Inputs are those of a history's steps. They stay packed as in the file, so what the rules do not declare takes no memory.
type Inputs struct {
	length int
	// A batch lasts until the next one begins. That is sooner than its end if the run was rewound into it.
	batches []batch
	// layouts are all that a step has had, void steps too.
	layouts []input.Layout

	// unpacked are the steps of the batch that was used last, which begins at unpackedFrom.
	unpacked     []input.Step
	unpackedFrom int
}

type batch struct {
	packedInputs
	first int
}

// Len returns the number of steps.
func (in *Inputs) Len() int { return in.length }

// At returns the input that leads from a tick to the next. The tick must be less than Len.
func (in *Inputs) At(tick int) input.Step {
	if tick < in.unpackedFrom || tick >= in.unpackedFrom+len(in.unpacked) {
		next := sort.Search(len(in.batches), func(i int) bool { return in.batches[i].first > tick })
		end := in.length
		if next < len(in.batches) {
			end = in.batches[next].first
		}
		found := in.batches[next-1]
		in.unpacked, in.unpackedFrom = found.unpack(in.layouts)[:end-found.first], found.first
	}
	return in.unpacked[tick-in.unpackedFrom]
}

// Between returns the inputs that lead from one tick to another, as far as there are any.
func (in *Inputs) Between(from, to int) (steps []input.Step) {
	for tick := max(from, 0); tick < min(to, in.length); tick++ {
		steps = append(steps, in.At(tick))
	}
	return steps
}

// All returns every input.
func (in *Inputs) All() []input.Step { return in.Between(0, in.length) }

func (in *Inputs) add(packed packedInputs) {
	in.batches = append(in.batches, batch{packed, in.length})
	in.length += packed.count
}

func (in *Inputs) cut(length int) {
	in.batches = dropLater(in.batches, func(b batch) bool { return b.first >= length })
	in.length = length
	in.unpacked = nil
}

func (in *Inputs) clone() Inputs {
	return Inputs{length: in.length, batches: slices.Clone(in.batches), layouts: slices.Clone(in.layouts)}
}

// pack first adds a record for each layout that is new to the history.
func (h *History) pack(steps ...input.Step) packedInputs {
	for _, step := range steps {
		if layout := step.Layout(); layout != "" && !slices.Contains(h.Inputs.layouts, layout) {
			h.add(layoutRecord(layout))
		}
	}
	return packInputs(steps, h.Inputs.layouts)
}

// layoutRecord names the declared buttons, for the later inputs that give its number.
type layoutRecord input.Layout

func (r layoutRecord) applyTo(h *History) {
	h.Inputs.layouts = append(h.Inputs.layouts, input.Layout(r))
}

func (r layoutRecord) encode(e *encoder) kind {
	e.text(string(r))
	return kindLayout
}

func (d *decoder) layout() layoutRecord {
	layout := input.Layout(d.text())
	d.require(!d.isEarly() && layout.IsValid(), "the names of the buttons are wrong")
	return layoutRecord(layout)
}
