package savedata

import "maps"

// Merge brings a run's change to a value that another run has changed too. The run began with
// first, and has just gone from before to after. Stored is the value as the other run left it.
//
// It undoes nothing of the other run's, and makes up no value that neither run had.
func Merge(first, before, after, stored Value) Value {
	return Encode(merge(first.Decode(), before.Decode(), after.Decode(), stored.Decode()))
}

func merge(first, before, after, stored any) any {
	isSame := func(a, b any) bool { return Encode(a) == Encode(b) }
	// A value that is back where it began may have been rewound, and the other run may have built on it.
	if isSame(after, before) || isSame(after, first) {
		return stored
	}
	if fieldsOf(after) != nil && fieldsOf(stored) != nil {
		return mergeFields(fieldsOf(first), fieldsOf(before), fieldsOf(after), fieldsOf(stored))
	}
	from, wasNumber := before.(float64)
	to, isNumber := after.(float64)
	other, otherIsNumber := stored.(float64)
	if !wasNumber || !isNumber || !otherIsNumber {
		if isSame(stored, before) {
			return after
		}
		return stored
	}
	origin, _ := first.(float64)
	goesFurtherUp := origin <= from && from <= other && other < to
	goesFurtherDown := origin >= from && from >= other && other > to
	if goesFurtherUp || goesFurtherDown {
		return after
	}
	return stored
}

func mergeFields(first, before, after, stored map[string]any) map[string]any {
	merged := maps.Clone(stored)
	for _, fields := range []map[string]any{before, after} {
		for name := range fields {
			merged[name] = merge(first[name], before[name], after[name], stored[name])
			if merged[name] == nil {
				delete(merged, name)
			}
		}
	}
	return merged
}

// fieldsOf returns nil for all but an object that stands for a table.
func fieldsOf(decoded any) map[string]any {
	if _, isText := TextOf(decoded); isText {
		return nil
	}
	fields, _ := decoded.(map[string]any)
	return fields
}
