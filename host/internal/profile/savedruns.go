package profile

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"windfall/host/internal/savedata"
)

// The saved data has a mark for each key that a run has changed. While the value matches the mark's checksum,
// it is that run's alone, and follows the run through a rewind or a Continue. Otherwise it is merged.

// runMarks has a checksum for each value that a run has written, or sharedMark once another run has written it too.
type runMarks struct {
	Run string `json:"run"`
	savedata.Set
}

const sharedMark = savedata.Value(`"shared"`)

func markOf(value savedata.Value) savedata.Value {
	return savedata.Encode(fmt.Sprintf("%.8x", sha256.Sum256([]byte(value))))
}

func (d savedData) marksOf(run string) savedata.Set {
	for _, marks := range d.Runs {
		if marks.Run == run {
			return marks.Set
		}
	}
	return savedata.Set{}
}

// isUnknown reports whether a key has no value, though no run has deleted it. That is so in a file that was begun afresh.
func (d savedData) isUnknown(key savedata.Key) bool {
	return d.set().At(key) == "" && !slices.ContainsFunc(d.Runs, func(marks runMarks) bool { return marks.At(key) != "" })
}

// runWrites is how a run has changed the saved data that it began with: now, and when it was last stored.
type runWrites struct {
	name               string
	start, before, now savedata.Set
}

// valueAfter returns a key's value in the run, after some writes.
func (r runWrites) valueAfter(writes savedata.Set, key savedata.Key) savedata.Value {
	if value, isWritten := writes.Get(key); isWritten {
		return value
	}
	return r.start.At(key)
}

// follow brings the data up to a run's writes. It returns a key that it had to merge, or "".
func (d *savedData) follow(run runWrites) (contested string) {
	oldMarks := d.marksOf(run.name)
	keys := maps.Collect(run.now.All())
	maps.Insert(keys, oldMarks.All())

	values, marks := map[savedata.Key]savedata.Value{}, map[savedata.Key]savedata.Value{}
	for key := range keys {
		stored, oldMark := d.set().At(key), oldMarks.At(key)
		value, mark := run.resolve(key, stored, oldMark, d.isUnknown(key))
		marks[key] = mark
		if value != stored || oldMark == "" {
			values[key] = value
		}
		if mark == sharedMark && stored != run.valueAfter(run.now, key) {
			contested = max(contested, key.Name)
		}
	}
	d.valueSet = valueSetOf(d.set().Changed(maps.All(values)))
	d.setMarks(runMarks{run.name, savedata.Set{}.Changed(maps.All(marks))}, values)
	return contested
}

// resolve returns the value that a key should have, and the run's mark for that.
func (r runWrites) resolve(key savedata.Key, stored, oldMark savedata.Value, isUnknown bool) (value, mark savedata.Value) {
	first, before, now := r.start.At(key), r.valueAfter(r.before, key), r.valueAfter(r.now, key)
	isOwn := isUnknown || oldMark == markOf(stored) || oldMark == "" && stored == first
	switch {
	case isOwn && now == first:
		return now, ""
	case isOwn:
		return now, markOf(now)
	case oldMark == "":
		return savedata.Merge(first, first, now, stored), sharedMark
	case now == before:
		return stored, sharedMark
	case stored == first && before == first:
		// The other run has spent this one's reward, and this one was rewound to earn it again.
		return stored, sharedMark
	}
	return savedata.Merge(first, before, now, stored), sharedMark
}

// setMarks puts a run first, and takes the keys that it has written from the others.
func (d *savedData) setMarks(latest runMarks, written map[savedata.Key]savedata.Value) {
	runs := []runMarks{}
	if !latest.IsEmpty() {
		runs = append(runs, latest)
	}
	for _, other := range d.Runs {
		// The game's own last run is never pruned, so it can be continued however many others come after it.
		isSpared := isUsualRun(other) && !slices.ContainsFunc(runs, isUsualRun)
		if other.Run == latest.Run || len(runs) >= KeptRuns && !isSpared {
			continue
		}
		shared := map[savedata.Key]savedata.Value{}
		for key := range written {
			if other.At(key) != "" {
				shared[key] = sharedMark
			}
		}
		runs = append(runs, runMarks{other.Run, other.Changed(maps.All(shared))})
	}
	d.Runs = runs
}

func isUsualRun(marks runMarks) bool {
	return strings.HasSuffix(marks.Run, "-"+string(UsualOrigin)+".replay")
}
