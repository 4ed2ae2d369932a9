package profile

import "windfall/host/internal/savedata"

// optionList has the options that the player has set to other values than their defaults.
type optionList struct {
	Version int `json:"version"`
	valueSet
}

func noOptions() optionList { return optionList{Version: 1, valueSet: valueSetOf(savedata.Set{})} }

func (l optionList) version() int { return l.Version }

func (l optionList) normalized() optionList {
	l.valueSet = valueSetOf(l.set().Normalized())
	return l
}

func (optionList) takesAnyValue() {}

// Options returns the options that the player has chosen, as they are in memory. They need not fit the rules.
func (p *Profile) Options() savedata.Set { return p.options.get().set() }

// ChooseOption stores the value of an option or, with the empty one, forgets it.
func (p *Profile) ChooseOption(key savedata.Key, value savedata.Value) {
	apply := func(list *optionList) { list.valueSet = valueSetOf(list.set().ChangedAt(key, value)) }
	p.options.change(change[optionList]{apply: apply, source: key})
	p.requestSave()
}
