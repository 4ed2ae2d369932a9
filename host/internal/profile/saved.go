package profile

import (
	"fmt"
	"sync/atomic"

	"windfall/host/internal/savedata"
)

const savedFile = "saved.json"

// savedData is what the game and its mods have saved.
type savedData struct {
	Version int `json:"version"`
	valueSet
	// Runs are the latest that have changed the data, the newest first.
	Runs []runMarks `json:"runs"`
}

// valueSet is a savedata.Set that writes its empty parts too, which shows where values would go.
type valueSet struct {
	Game savedata.Values            `json:"game"`
	Mods map[string]savedata.Values `json:"mods"`
}

func valueSetOf(set savedata.Set) valueSet {
	if set.Game == nil {
		set.Game = savedata.Values{}
	}
	if set.Mods == nil {
		set.Mods = map[string]savedata.Values{}
	}
	return valueSet(set)
}

func (v valueSet) set() savedata.Set { return savedata.Set(v) }

func noSavedData() savedData {
	return savedData{Version: 1, valueSet: valueSetOf(savedata.Set{}), Runs: []runMarks{}}
}

func (d savedData) version() int { return d.Version }

func (d savedData) normalized() savedData {
	d.valueSet = valueSetOf(d.set().Normalized())
	for i := range d.Runs {
		d.Runs[i].Set = d.Runs[i].Normalized()
	}
	return d
}

func (savedData) takesAnyValue() {}

// RefreshSaved reads the saved data and the options afresh, since another copy of the game may have changed them.
func (p *Profile) RefreshSaved() {
	p.saved.refresh()
	p.options.refresh()
	p.requestSave()
}

// Saved returns the saved data as it is in memory.
func (p *Profile) Saved() savedata.Set { return p.saved.get().set() }

// SavingRun makes the saved data follow one run.
type SavingRun struct {
	profile *Profile
	name    string
	start   savedata.Set
	// stored has the writes that last reached the disk, or else the first that were given.
	stored         atomic.Pointer[savedata.Set]
	toldOfOtherRun atomic.Bool
}

// SaveFor is for a run that began with some saved data. The name must be the same when the run is continued, and no other run's.
func (p *Profile) SaveFor(name string, start savedata.Set) *SavingRun {
	return &SavingRun{profile: p, name: name, start: start}
}

// Keep takes all of the run's writes that are in force, and undoes those that it was given
// before and that are gone. The channel is closed once the disk has been tried.
func (r *SavingRun) Keep(writes savedata.Set) (tried <-chan struct{}) {
	p := r.profile
	done := make(chan struct{})
	r.stored.CompareAndSwap(nil, &writes)
	// Rules that save nothing get no file.
	if writes.IsEmpty() && p.saved.get().marksOf(r.name).IsEmpty() {
		close(done)
		return done
	}
	p.saved.change(change[savedData]{
		apply: func(data *savedData) {
			contested := data.follow(runWrites{name: r.name, start: r.start, before: *r.stored.Load(), now: writes})
			if contested != "" && r.toldOfOtherRun.CompareAndSwap(false, true) {
				message := fmt.Sprintf("%s: another run has changed %.60q since this one began. Where the two disagree, its progress stays.", savedFile, contested)
				p.problems.add(Problem{p.dir, message})
			}
		},
		afterSave: func(savedData) { r.stored.Store(&writes) },
		source:    r,
	})
	p.requestSave()
	p.writer.add(func() { close(done) })
	return done
}
