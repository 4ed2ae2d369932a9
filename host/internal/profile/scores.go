package profile

import (
	"cmp"
	"slices"
	"time"
)

// TableSize is how many scores a table keeps.
const TableSize = 10

// Table names the runs that can be compared.
type Table struct {
	// Rules is the scripts' fingerprint.
	Rules    string `json:"rules"`
	Mode     string `json:"mode"`
	Practice bool   `json:"practice"`
}

// Score is a finished run.
type Score struct {
	Table
	Points  float64   `json:"score"`
	Summary string    `json:"summary"`
	Seed    int64     `json:"seed"`
	Ticks   int       `json:"ticks"`
	At      time.Time `json:"at"`
}

// Is reports whether two scores are of the same run.
func (s Score) Is(other Score) bool {
	return s.Table == other.Table && s.Points == other.Points && s.Seed == other.Seed && s.At.Equal(other.At)
}

// Scores holds all the tables' scores, best first. Of equals, the older is first.
type Scores []Score

// In returns the scores of one table.
func (all Scores) In(table Table) (scores Scores) {
	for _, score := range all {
		if score.Table == table && len(scores) < TableSize {
			scores = append(scores, score)
		}
	}
	return scores
}

// Tables returns the tables that have a score, the most recently played first.
func (all Scores) Tables() []Table {
	newestFirst := slices.Clone(all)
	slices.SortStableFunc(newestFirst, func(a, b Score) int { return b.At.Compare(a.At) })
	var tables []Table
	seen := map[Table]bool{}
	for _, score := range newestFirst {
		if !seen[score.Table] {
			seen[score.Table] = true
			tables = append(tables, score.Table)
		}
	}
	return tables
}

type scoreList struct {
	Version int    `json:"version"`
	Scores  Scores `json:"scores"`
}

func noScores() scoreList { return scoreList{Version: 1, Scores: Scores{}} }

func (l scoreList) version() int { return l.Version }

func (l scoreList) normalized() scoreList {
	// A wrong value in the list is read as an empty score.
	l.Scores = slices.DeleteFunc(l.Scores, Score{}.Is)
	slices.SortStableFunc(l.Scores, bestFirst)
	return l
}

func bestFirst(a, b Score) int { return cmp.Or(cmp.Compare(b.Points, a.Points), a.At.Compare(b.At)) }

// add puts a score in its place, and cuts its table down to size.
func (l *scoreList) add(score Score) {
	sorted := append(slices.Clone(l.Scores), score)
	slices.SortStableFunc(sorted, bestFirst)
	l.Scores = nil
	place := 0
	for _, other := range sorted {
		if other.Table == score.Table {
			place++
			if place > TableSize {
				continue
			}
		}
		l.Scores = append(l.Scores, other)
	}
}

// Scores reads the scores afresh, since another copy of the game may have added some.
func (p *Profile) Scores() Scores {
	if damaged := p.scores.refresh(); damaged {
		p.requestSave()
	}
	return p.scores.get().Scores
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
