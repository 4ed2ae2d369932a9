package app

import (
	"errors"
	"fmt"

	"windfall/host/internal/ghost"
	"windfall/host/internal/notice"
	"windfall/host/internal/pack"
	"windfall/host/internal/replay"
	"windfall/host/internal/session"
	"windfall/host/internal/share"
	"windfall/host/internal/vm"
)

// practice is a run of the player's that comes from a replay: a race from its start, or a takeover at one of its ticks.
// It has the replay's rules and starting data, and the replay plays beside it as a ghost. It never writes saved data.
type practice struct {
	app    *App
	source practiceSource
	// from is the tick at which the player takes over. It is 0 for a race.
	from int
	// scripts take the place of the player's own. They are the replay's until the player saves a script.
	scripts scripts
	// art is the replay's too. From the player's first save on, their own assets lie over it.
	art *replayArt

	race          *ghost.Race
	hidesGhost    bool
	toldOfProblem bool
}

// practiceSource is a replay. Its history is the ghost's, and the player's run gets another.
type practiceSource struct {
	history *replay.History
	path    string
	art     *replayArt
}

func sourceIn(a *App, history *replay.History, path string) practiceSource {
	return practiceSource{history, path, loadArt(a, history, path).toPlayOn(a, history)}
}

func sourceOnShow(watched *replayScreen) practiceSource {
	history := watched.session.Run().History().Copy()
	return practiceSource{history, watched.path, watched.art.toPlayOn(watched.app, history)}
}

func (p *practice) isRace() bool { return p.from == 0 }

// startPractice replaces the player's run. If it fails, that run is untouched.
func (r *runs) startPractice(source practiceSource, from int) error {
	a := r.app
	if a.options.Session.Scheduler.Rate != session.StepsPerSecond {
		return errors.New("a race needs a fixed step")
	}
	p := &practice{app: a, source: source, from: from, art: source.art}
	err := p.begin()
	if err == nil {
		r.showNewRun(false)
		r.practice = p
		p.afterBeginning()
	}
	a.stepper.deliver(a.session.TakeEvents())
	return err
}

// begin gives the session the run.
func (p *practice) begin() (err error) {
	a, history := p.app, p.source.history
	a.waiter.await(func() {
		p.race, err = ghost.NewRace(history)
		if err == nil {
			p.scripts.lastGood = vm.Recompile(p.race.Ghost().Program(), history.Scripts(history.At(p.from).Edits))
		}
	})
	switch {
	case err != nil:
	case p.isRace():
		err = a.session.Start(p.scripts.lastGood, history.Setup)
	default:
		err = a.session.Open(history.Copy(), p.from)
	}
	if err != nil {
		return fmt.Errorf("the replay's scripts cannot start: %w", err)
	}
	return nil
}

func (p *practice) afterBeginning() {
	a, history := p.app, p.source.history
	a.recording.startPractice()
	if !p.isRace() {
		// The player needs a moment to find the keys.
		openStandby(a)
	}
	if later := history.Edits[history.At(p.from).Edits:]; len(later) > 0 {
		a.notices.Add(notice.News, "The ghost's run is edited at "+clock(later[0].Tick)+", and yours will not be")
	}
}

// practise is startPractice for a player, who is told of a failure.
func practise(a *App, source practiceSource, from int) {
	if err := a.runs.startPractice(source, from); err != nil {
		a.notices.Add(notice.Warning, err.Error())
	}
}

// restart begins the same practice again.
func (p *practice) restart() {
	practise(p.app, p.source, p.from)
	p.app.runs.practice.hidesGhost = p.hidesGhost
}

// takeScripts lets the player's own scripts into the run, as a save does in any run.
func (p *practice) takeScripts(own scripts) {
	if p.scripts.newest == nil && own.newest != nil {
		p.app.notices.Add(notice.News, "Your run now follows your own scripts. The ghost keeps the replay's")
	}
	p.scripts.update(own.newest, own.refusal)
}

// takeAssets comes after any save, so that the player sees what they have changed.
func (p *practice) takeAssets(own pack.Assets) {
	p.art = &replayArt{p.source.art.assets.WithOwnOf(own), p.source.art.warn}
}

// sources returns what the run's own replay should name, in place of the player's game and mods.
func (p *practice) sources(own share.Sources) share.Sources {
	sources := share.Sources{Game: own.Game, Assets: p.art.assets}
	if credits := p.source.history.Credits; credits != nil {
		sources.Game = credits.Game
	}
	for _, mod := range share.ModsOf(p.source.history) {
		sources.Mods = append(sources.Mods, pack.Mod{Manifest: pack.Manifest{Name: mod.Name, Version: mod.Version}, On: true})
	}
	if p.art != p.source.art {
		sources.Mods = append(sources.Mods, own.Mods...)
	}
	return sources
}

// watchSource opens the replay over the run, which waits.
func (p *practice) watchSource() { watchReplay(p.app, p.source.history.Copy(), p.source.path) }
