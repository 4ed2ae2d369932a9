package app

import (
	"windfall/host/internal/command"
	"windfall/host/internal/input"
	"windfall/host/internal/notice"
	"windfall/host/internal/profile"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/number"
)

const (
	raceBestCommand   = "Race your best"
	raceCommand       = "Race this replay"
	takeOverCommand   = "Take over this replay"
	watchGhostCommand = "Watch the ghost's run"
)

func ghostCommands(a *App) command.Table {
	keys := func(keys ...input.Key) []input.Key { return keys }
	entry := func(name, synonyms string, timelineKeys []input.Key, when func(*App) bool, run func(*App)) command.Command {
		return command.Command{
			Name: name, Synonyms: synonyms, TimelineKeys: timelineKeys, OnlyIfAvailable: true,
			When: func() bool { return when(a) }, Run: func() { run(a) },
		}
	}
	return command.Table{
		entry(raceBestCommand, "ghost today daily", nil, hasBestScore, raceBest),
		entry(raceCommand, "ghost", keys('R', input.PadX), isOnReplay, raceReplay),
		entry(takeOverCommand, "practice play on from here", keys('T', input.PadRT), isOnReplay, takeOverReplay),
		entry(watchGhostCommand, "replay race", nil, isOnPractice, func(a *App) { a.runs.practice.watchSource() }),
		entry("Hide or show the ghost", "race lead", nil, isOnPractice, toggleGhost),
	}
}

func raceBestRow(a *App) ui.Row {
	row := commandButton(a, raceBestCommand)
	if a.runs.chosenMode().Daily {
		row.Label = "Race today's best"
	}
	if best, found := bestScore(a); found {
		return row.WithNote("Against the ghost of your " + number.Format(best.Points))
	}
	return row.WithNote("There is no score to race yet")
}

// leavingRows returns a menu's ways out of the player's run.
func leavingRows(a *App) (rows []ui.Row) {
	if isPractising(a) {
		rows = append(rows, commandButton(a, watchGhostCommand).WithNote("You can take it over at any moment"))
	}
	if canShowTitle(a) {
		rows = append(rows, commandButton(a, titleCommand))
	}
	return rows
}

func isPractising(a *App) bool { return a.runs.practice != nil }

func isOnPractice(a *App) bool { return isPractising(a) && isOnPlayersRun(a) }

func isOnReplay(a *App) bool { return is[*replayScreen](a.screens.top()) }

// raceReplay starts a race against the replay on show.
func raceReplay(a *App) { practise(a, sourceOnShow(findReplay(a)), 0) }

// takeOverReplay gives the player the replay on show, at its tick.
func takeOverReplay(a *App) {
	watched := findReplay(a)
	history, tick := watched.session.Run().History(), watched.session.Playhead().Tick()
	if history.Finished && tick == history.End().Tick {
		a.notices.Add(notice.News, "The run is over here. Go back a little, and then take over")
		return
	}
	practise(a, sourceOnShow(watched), tick)
}

// bestScore returns the best of the table that the next run would go in, if it has any.
func bestScore(a *App) (profile.Score, bool) {
	if !hasRun(a) || isPractising(a) {
		return profile.Score{}, false
	}
	scores := a.profile.KnownScores().In(a.runs.scoreTable(a.runs.chosenMode().Name))
	if len(scores) == 0 {
		return profile.Score{}, false
	}
	return scores[0], true
}

func hasBestScore(a *App) bool {
	_, found := bestScore(a)
	return found
}

// raceBest starts a race against the run of bestScore. In a daily mode, that is today's.
func raceBest(a *App) {
	best, found := bestScore(a)
	if !found {
		a.notices.Add(notice.News, "Finish a run in this mode, and then you can race it")
		return
	}
	// The replay of a run that has just ended may still be on its way to the disk.
	a.waiter.await(a.profile.Flush)
	path := a.profile.ReplayOf(best)
	if path == "" {
		a.notices.Add(notice.News, "Your best score has no replay")
		return
	}
	history, err := loadReplay(a, path)
	if err != nil {
		a.notices.Add(notice.Warning, err.Error())
		return
	}
	practise(a, sourceIn(a, history, path), 0)
}
