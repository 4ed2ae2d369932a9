package app

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"windfall/host/internal/profile"
	"windfall/host/internal/rules"
	"windfall/host/internal/text"
)

const dateLayout = "2 Jan 2006"

// namedTable is a score table as the player knows it.
type namedTable struct {
	profile.Table
	scores profile.Scores
	// first and last are when the oldest and the newest of the scores were made, in local time.
	first, last time.Time
	// title says when the table was played, and circumstances with which rules, options and mods.
	title, circumstances string
	// distinction is empty unless another table of the mode has the same title and circumstances.
	distinction string
}

func (t namedTable) details() string { return joinWithCommas(t.distinction, t.circumstances) }

func (t namedTable) name() string { return joinWithCommas(t.title, t.details()) }

// tableLister orders and names the tables of one mode.
type tableLister struct {
	// current is where the mode's runs go now, and mods names the mods that are on.
	current profile.Table
	mods    []string
	today   string
	// declared has the titles of the options.
	declared rules.Declaration
}

// list returns the current table, and then the others that have a score.
func (l tableLister) list(byTable map[profile.Table]profile.Scores) []namedTable {
	var tables []namedTable
	if byTable[l.current] == nil {
		tables = append(tables, namedTable{Table: l.current})
	}
	for table, scores := range byTable {
		if table.Mode == l.current.Mode {
			byTime := func(a, b profile.Score) int { return a.At.Compare(b.At) }
			first, last := slices.MinFunc(scores, byTime).At.Local(), slices.MaxFunc(scores, byTime).At.Local()
			tables = append(tables, namedTable{Table: table, scores: scores, first: first, last: last})
		}
	}
	slices.SortFunc(tables, l.compare)

	for i, table := range tables {
		tables[i].title = l.titleOf(table)
		tables[i].circumstances = l.circumstancesOf(table)
	}
	tellApart(tables, func(t namedTable, _ int) string { return "until " + t.last.Format("15:04") })
	tellApart(tables, func(t namedTable, number int) string { return fmt.Sprintf("%s (%d)", t.distinction, number) })
	return tables
}

// compare puts today first, and then the other days from the latest. Within a day, the rules in force come first.
// Each edit in mid-run makes a practice table, so those of other rules go last.
func (l tableLister) compare(a, b namedTable) int {
	return cmp.Or(
		trueFirst(a.Table == l.current, b.Table == l.current),
		trueFirst(a.Day == l.today, b.Day == l.today),
		cmp.Compare(b.Day, a.Day),
		trueFirst(a.Rules == l.current.Rules, b.Rules == l.current.Rules),
		trueFirst(a.Options == l.current.Options, b.Options == l.current.Options),
		trueFirst(!a.Practice, !b.Practice),
		b.last.Compare(a.last),
		cmp.Compare(a.Rules, b.Rules),
		cmp.Compare(a.Options, b.Options),
	)
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// isOfOtherSeeds reports whether a table has the runs of a daily mode whose seeds were no dates.
func (l tableLister) isOfOtherSeeds(t namedTable) bool { return l.current.Day != "" && t.Day == "" }

func (l tableLister) titleOf(t namedTable) string {
	switch {
	case t.Day == l.today:
		return "Today, " + dayName(t.Day)
	case t.Day != "":
		return dayName(t.Day)
	case l.isOfOtherSeeds(t):
		return "Other seeds, " + dateRange(t.first, t.last)
	case t.Rules == l.current.Rules:
		return "These rules"
	}
	return dateRange(t.first, t.last)
}

func (l tableLister) circumstancesOf(t namedTable) string {
	var practice, otherRules string
	if t.Practice {
		practice = "practice"
	}
	// Outside a daily mode, the title tells this already.
	if t.Rules != l.current.Rules && (t.Day != "" || l.isOfOtherSeeds(t)) {
		otherRules = "other rules"
	}
	mods := l.mods
	if len(t.scores) > 0 {
		mods = t.scores[0].Mods
	}
	return joinWithCommas(practice, otherRules, describeOptions(l.declared, t.Options), withMods(mods))
}

// tellApart gives a new distinction to each table that shares its name. The tables of one name are numbered from 1.
func tellApart(tables []namedTable, distinction func(t namedTable, number int) string) {
	byName := map[string][]int{}
	for i, table := range tables {
		byName[table.name()] = append(byName[table.name()], i)
	}
	for _, alike := range byName {
		if len(alike) == 1 {
			continue
		}
		for n, i := range alike {
			tables[i].distinction = distinction(tables[i], n+1)
		}
	}
}

// dayName leaves a day that was mistyped in the file as it is.
func dayName(day string) string {
	date, err := time.Parse(time.DateOnly, day)
	if err != nil {
		return day
	}
	return date.Format(dateLayout)
}

// dateRange gives a month or a year only once if both dates have it, as in "12 to 19 Dec 2026".
func dateRange(first, last time.Time) string {
	end := last.Format(dateLayout)
	switch {
	case first.Year() != last.Year():
		return first.Format(dateLayout) + " to " + end
	case first.Month() != last.Month():
		return first.Format("2 Jan") + " to " + end
	case first.Day() != last.Day():
		return first.Format("2") + " to " + end
	}
	return end
}

// withMods returns words such as "with crow and plums", or "" if there are no mods. It only counts the mods that would not fit.
func withMods(mods []string) string {
	const maxNameLength, maxLength = 40, 70
	var names []string
	length := 0
	for i, mod := range mods {
		name := text.Shorten(mod, maxNameLength)
		length += utf8.RuneCountInString(name + ", ")
		if length > maxLength {
			names = append(names, fmt.Sprint(len(mods)-i, " more"))
			break
		}
		names = append(names, name)
	}
	switch last := len(names) - 1; last {
	case -1:
		return ""
	case 0:
		return "with " + names[0]
	default:
		return "with " + strings.Join(names[:last], ", ") + " and " + names[last]
	}
}

func joinWithCommas(parts ...string) string { return joinNonEmpty(parts, ", ") }
