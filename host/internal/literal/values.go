package literal

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"windfall/host/internal/text"
)

// Key names a literal in any version of the scripts.
type Key struct{ File, Path string }

// Key returns that of the literal which is changed.
func (c Change) Key() Key { return Key{c.File, c.Old.Path} }

// Values are new texts for literals whose files cannot be written, such as the built-in ones.
type Values map[Key]string

// Keys returns them in order.
func (v Values) Keys() []Key {
	return slices.SortedFunc(maps.Keys(v), func(a, b Key) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Path, b.Path)) })
}

// ErrNoFile is the problem of a value whose script is not there.
var ErrNoFile = errors.New("there is no such script")

// Apply puts the values into some files, by replacing their entries in the map. It leaves out those that have a problem.
func (v Values) Apply(files map[string][]byte) (problems map[Key]error) {
	problems = map[Key]error{}
	byFile := map[string][]Key{}
	for _, key := range v.Keys() {
		byFile[key.File] = append(byFile[key.File], key)
	}
	for file, keys := range byFile {
		content, exists := files[file]
		if !exists {
			for _, key := range keys {
				problems[key] = ErrNoFile
			}
			continue
		}
		files[file] = v.applyToSource(text.Decode(content), keys, problems)
	}
	return problems
}

// applyToSource may give up a file's encoding, since the result is never written.
func (v Values) applyToSource(source string, keys []Key, problems map[Key]error) (changed []byte) {
	for _, key := range keys {
		problems[key] = errors.New("no such value is written there")
	}
	literals, _ := Find(source)
	copied := 0
	for _, literal := range literals {
		key := Key{keys[0].File, literal.Path}
		value, isChanged := v[key]
		if !isChanged {
			continue
		}
		if err := literal.Check(value); err != nil {
			problems[key] = fmt.Errorf("%w, and this is %.40q", err, value)
			continue
		}
		delete(problems, key)
		changed = append(changed, source[copied:literal.Offset]...)
		changed = append(changed, value...)
		copied = literal.End()
	}
	return append(changed, source[copied:]...)
}

// DropUnchanged forgets the values that some files have already.
func (v Values) DropUnchanged(files map[string][]byte) {
	searched := map[string]bool{}
	for _, key := range v.Keys() {
		if searched[key.File] {
			continue
		}
		searched[key.File] = true
		literals, _ := Find(text.Decode(files[key.File]))
		for _, literal := range literals {
			if its := (Key{key.File, literal.Path}); v[its] == literal.Text {
				delete(v, its)
			}
		}
	}
}
