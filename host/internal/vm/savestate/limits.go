package savestate

import (
	"fmt"

	"windfall/host/internal/vm"
)

// docs/lua.md states these limits. A reload holds a state several times over,
// and that must fit in the memory that scripts may use.
const (
	maxTables = 250_000
	maxValues = 2_000_000
	maxText   = 32 << 20
)

// shortString is how much of each string is not counted as text. The limit on values bounds that part.
const shortString = 32

// size is how much a state holds, apart from its host objects.
type size struct{ tables, values, text int }

func (s *size) addText(length int) { s.text += max(length-shortString, 0) }

// exceededLimit names the limit that the size is over, or returns "".
func (s size) exceededLimit() string {
	switch {
	case s.tables > maxTables:
		return fmt.Sprintf("%d tables", maxTables)
	case s.values > maxValues:
		return fmt.Sprintf("%d values", maxValues)
	case s.text > maxText:
		return fmt.Sprintf("%d MiB of text", maxText>>20)
	}
	return ""
}

// objectCount is how much a state holds of one kind of host object.
type objectCount struct{ objects, entries int }

// exceededLimit names the limit of a kind that the count is over, or returns "".
func (c objectCount) exceededLimit(kind *vm.ObjectKind) string {
	switch {
	case c.objects > kind.MaxObjects:
		return fmt.Sprintf("%d %s", kind.MaxObjects, kind.Plural)
	case c.entries > kind.MaxEntries:
		return fmt.Sprintf("%d %s in %s", kind.MaxEntries, kind.EntriesName, kind.Plural)
	}
	return ""
}
