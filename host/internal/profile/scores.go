package profile

import (
	"cmp"
	"os"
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
	var tables []Table
	seen := map[Table]bool{}
	for _, score := range slices.SortedStableFunc(slices.Values(all), func(a, b Score) int { return b.At.Compare(a.At) }) {
		if !seen[score.Table] {
			seen[score.Table], tables = true, append(tables, score.Table)
		}
	}
	return tables
}

type scoreList struct {
	Version int    `json:"version"`
	Scores  Scores `json:"scores"`
}

func noScores() scoreList { return scoreList{Version: 1, Scores: Scores{}} }

func (l scoreList) format() int { return l.Version }

func (l scoreList) tidied() scoreList {
	slices.SortStableFunc(l.Scores, func(a, b Score) int { return cmp.Or(cmp.Compare(b.Points, a.Points), a.At.Compare(b.At)) })
	return l
}

func (l *scoreList) add(score Score) {
	l.Scores = append(slices.Clone(l.Scores), score)
	*l = l.tidied()
	place := 0
	l.Scores = slices.DeleteFunc(l.Scores, func(other Score) bool {
		if other.Table == score.Table {
			place++
		}
		return other.Table == score.Table && place > TableSize
	})
}

// Scores reads the scores afresh, since another copy of the game may have added some.
func (p *Profile) Scores() Scores {
	p.scores.refresh()
	return p.scores.value.Scores
}

// Record stores a score, if it is among the best of its table. The replay of
// one that it pushes off goes too, and nothing else ever removes a replay.
func (p *Profile) Record(score Score) {
	rivals := append(p.Scores().In(score.Table), score)
	p.scores.change(func(list *scoreList) { list.add(score) })
	for _, rival := range rivals {
		if path := p.ReplayOf(rival); path != "" && len(p.scores.unsaved) == 0 && !slices.ContainsFunc(p.scores.value.Scores, rival.Is) {
			_ = os.Remove(path) // one that stays only takes room
		}
	}
}
