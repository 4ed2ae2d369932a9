package profile

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"windfall/host/internal/savedata"
)

// TableSize is how many scores a table keeps.
const TableSize = 10

// Table names the runs that can be compared.
type Table struct {
	// Rules is the fingerprint of the scripts' code.
	Rules    string `json:"rules"`
	Mode     string `json:"mode"`
	Practice bool   `json:"practice"`
	// Day is set in a daily mode, if the run's seed is a date.
	Day string `json:"day,omitempty"`
	// Options is an object of those that were not at their defaults, if any.
	Options savedata.Value `json:"options,omitempty"`
}

// DayOf returns the UTC date of a time, such as "2026-12-25".
func DayOf(at time.Time) string { return at.UTC().Format(time.DateOnly) }

// DayOfSeed returns the day whose daily run has a seed, or "" if it is no date of this century.
func DayOfSeed(seed int64) string {
	date, err := time.Parse("20060102", strconv.FormatInt(seed, 10))
	if err != nil || date.Year()/100 != 20 {
		return ""
	}
	return DayOf(date)
}

// Score is a finished run.
type Score struct {
	Table
	Points  float64   `json:"score"`
	Summary string    `json:"summary"`
	Seed    int64     `json:"seed"`
	Ticks   int       `json:"ticks"`
	At      time.Time `json:"at"`
	// Mods are those that were on, in the order of loading.
	Mods []string `json:"mods,omitempty"`
	// ByText is set while Rules is still the fingerprint of the whole text, as version 1 stored it.
	ByText bool `json:"by_text,omitempty"`
}

// Is reports whether two scores are of the same run, even if one has since moved to another table.
func (s Score) Is(other Score) bool {
	return s.Mode == other.Mode && s.Practice == other.Practice && s.Points == other.Points && s.Seed == other.Seed && s.At.Equal(other.At)
}

// Scores holds all the tables' scores, best first. Of equals, the older is first.
type Scores []Score

// In returns the scores of one table.
func (all Scores) In(table Table) (scores Scores) {
	for _, score := range all {
		if score.Table == table {
			scores = append(scores, score)
		}
	}
	return scores
}

// ByTable returns the scores of each table that has any.
func (all Scores) ByTable() map[Table]Scores {
	tables := map[Table]Scores{}
	for _, score := range all {
		tables[score.Table] = append(tables[score.Table], score)
	}
	return tables
}

const scoresVersion = 2

type scoreList struct {
	Version int    `json:"version"`
	Scores  Scores `json:"scores"`
}

func noScores() scoreList { return scoreList{Version: scoresVersion, Scores: Scores{}} }

func (l scoreList) version() int { return l.Version }

func (l scoreList) normalized() scoreList {
	// A wrong value in the list is read as an empty score.
	l.Scores = slices.DeleteFunc(l.Scores, Score{}.Is)
	if l.Version == 1 {
		l = fromVersionOne(l)
	}
	slices.SortStableFunc(l.Scores, bestFirst)
	return l
}

func bestFirst(a, b Score) int { return cmp.Or(cmp.Compare(b.Points, a.Points), a.At.Compare(b.At)) }

// add puts a score in its place, if that is among the best of its table. In a full table it pushes off the last.
// A table that is more than full was joined from several of version 1, where each score had its place, and loses none.
func (l *scoreList) add(score Score) {
	table := l.Scores.In(score.Table)
	if len(table) >= TableSize && bestFirst(table[TableSize-1], score) <= 0 {
		return
	}
	all := slices.Clone(l.Scores)
	if len(table) == TableSize {
		last := slices.IndexFunc(all, func(other Score) bool { return other.Table == score.Table && other.Is(table[TableSize-1]) })
		all = slices.Delete(all, last, last+1)
	}
	l.Scores = append(all, score)
	slices.SortStableFunc(l.Scores, bestFirst)
}

// KnownScores returns the scores as they are in memory, and is cheap enough for every frame.
func (p *Profile) KnownScores() Scores { return p.scores.get().Scores }

// RefreshScores reads the scores afresh, since another copy of the game may have added some.
func (p *Profile) RefreshScores() {
	if damaged := p.scores.refresh(); damaged {
		p.requestSave()
	}
}

// Scores returns the scores, read afresh.
func (p *Profile) Scores() Scores {
	p.RefreshScores()
	return p.KnownScores()
}

// Record stores a score, if it is among the best of its table. Once that is saved, the replay
// of a score that it pushed off goes too. Nothing else ever removes a replay.
func (p *Profile) Record(score Score) {
	table := append(p.Scores().In(score.Table), score)
	p.scores.change(change[scoreList]{
		apply:     func(list *scoreList) { list.add(score) },
		afterSave: func(saved scoreList) { p.removeReplaysOfDropped(table, saved.Scores) },
	})
	p.requestSave()
}
