package app

import (
	"fmt"
	"slices"
	"time"

	"windfall/host/internal/profile"
	"windfall/host/internal/replay"
	"windfall/host/internal/vm/number"
)

// retryDelay keeps a last, late press of an action key from skipping the score.
const retryDelay = 700 * time.Millisecond

// result is how a run ended.
type result struct {
	score profile.Score
	title string
	// standing says where the score stands in its table, and footnote why it is practice, or else its seed.
	standing, footnote string
	// cuts is how often the history had been cut. A run that is rewound may finish again, with another result.
	cuts int
}

// finalResult returns the result of the finished run. It records the score, the first time that it is asked.
func (r *runs) finalResult() *result {
	a := r.app
	run := a.session.Run()
	history, progress := run.History(), run.Progress()
	if r.result != nil && r.result.cuts == history.Cuts {
		return r.result
	}
	score := profile.Score{
		Table:   r.scoreTableOfDay(history.Setup.Mode, profile.DayOfSeed(history.Setup.Seed)),
		Mods:    run.Program().Mods(),
		Points:  progress.Score,
		Summary: progress.Summary,
		Seed:    history.Setup.Seed,
		Ticks:   progress.Tick,
		At:      a.platform.Now().UTC().Truncate(time.Millisecond),
	}
	score.Options = run.Rules().ChangedOptions()
	score.Practice = run.IsPractice() || r.practice != nil
	r.result = &result{score: score, title: progress.Title, footnote: footnote(run.ScoringNotes(), history.Edits, score), cuts: history.Cuts}
	if r.practice == nil || r.practice.isRace() {
		r.result.standing = r.record(score)
	} else {
		// A part of this score is another player's.
		r.result.footnote = "Taken over at " + clock(r.practice.from) + ", so the score is not kept"
	}

	a.input.ignoreKeysFor(retryDelay, a.input.isKeyOfButton)
	return r.result
}

// scoreTable returns where a mode's next run goes today, under the rules in force.
func (r *runs) scoreTable(mode string) profile.Table {
	table := r.scoreTableOfDay(mode, r.today())
	table.Options = r.app.choices.changed()
	return table
}

// scoreTableOfDay uses the day only in a daily mode.
func (r *runs) scoreTableOfDay(mode, day string) profile.Table {
	session := r.app.session
	table := profile.Table{Rules: session.Run().Program().CodeFingerprint(), Mode: mode}
	if declared, _ := session.Declared().FindMode(mode); declared.Daily {
		table.Day = day
	}
	return table
}

func (r *runs) today() string { return profile.DayOf(r.app.platform.Now()) }

// placeOldScores is for when other scripts have come into force. Scores that have no replay may be waiting for them.
func (r *runs) placeOldScores() {
	a := r.app
	a.profile.PlaceOldScores(a.session.Run().Program(), a.session.Declared())
}

// record returns a line on where the score stands.
func (r *runs) record(score profile.Score) string {
	a := r.app
	if a.options.Session.Bot || a.session.Run().History().Notes&replay.Bot != 0 {
		return "The bot's scores are not kept"
	}
	if a.options.Session.Scheduler.Rate == 0 {
		return "Scores need a fixed step"
	}
	a.recording.keepReplay(score)
	a.profile.Record(score)
	return standing(score, a.profile.Scores().In(score.Table), r.today())
}

func standing(score profile.Score, table profile.Scores, today string) string {
	best := "best"
	if score.Practice {
		best = "practice best"
	}
	if score.Day == today {
		best += " today"
	} else if score.Day != "" {
		best += " for " + dayName(score.Day)
	}
	switch place := slices.IndexFunc(table, score.Is); {
	case place == 0:
		return "A new " + best + "!"
	case place > 0:
		return fmt.Sprintf("Number %d. Your %s is %s", place+1, best, number.Format(table[0].Points))
	case len(table) > 0:
		return fmt.Sprintf("Your %s is %s", best, number.Format(table[0].Points))
	}
	return ""
}

func footnote(notes replay.Notes, edits []replay.Edit, score profile.Score) string {
	// The note of an edit outlasts a rewind that has cut the edit off, and does not say whether the edit was a reload or a statement.
	editsWereCut := len(edits) == 0 && notes&replay.Rewound != 0
	switch {
	case slices.ContainsFunc(edits, replay.Edit.IsStatement):
		return "Practice: the console changed the run"
	case notes&replay.Edited != 0 && !editsWereCut:
		return "Practice: the rules were edited midway"
	case notes&replay.Rewound != 0:
		return "Practice: the run was rewound"
	case notes&replay.Slowed != 0:
		return "Practice: the game was slowed"
	case score.Practice:
		return fmt.Sprint("Practice, on seed ", score.Seed)
	}
	return fmt.Sprint("Seed ", score.Seed)
}
