package app

import (
	"windfall/host/internal/notice"
	"windfall/host/internal/pack"
	"windfall/host/internal/replay"
	"windfall/host/internal/share"
)

// art gives the window the assets of whatever is on show: those on disk, or a replay's own.
type art struct {
	app *App
	// borrowed is the replay's art that the window has, or nil if it has the assets on disk.
	borrowed *replayArt
}

// replayArt is a replay's assets, and the function that reports the warnings about them.
type replayArt struct {
	assets pack.Assets
	warn   func(error)
}

// loadArt finds a replay's assets, and tells the player if any are lacking. Path is the replay's file, or is empty.
func loadArt(a *App, history *replay.History, path string) *replayArt {
	var found share.Art
	a.waiter.await(func() { found = share.ArtOf(history, path, a.edits.assets) })
	warn := func(err error) { a.notices.Add(notice.Warning, err.Error()) }
	return &replayArt{found.Assets, found.Warner(warn)}
}

// toPlayOn returns the art for a run that the player takes beyond the replay.
func (r *replayArt) toPlayOn(a *App, history *replay.History) *replayArt {
	found := share.ArtToPlayOn(history, r.assets, share.Sources{Game: a.games.current, Assets: a.edits.assets})
	return &replayArt{found.Assets, found.Warner(r.warn)}
}

// wanted returns the art of the replay that is watched or practised on, or nil.
func (r *art) wanted() *replayArt {
	if watched := findReplay(r.app); watched != nil {
		return watched.art
	}
	if p := r.app.runs.practice; p != nil {
		return p.art
	}
	return nil
}

// shown returns the assets of what the field shows.
func (r *art) shown() pack.Assets {
	if wanted := r.wanted(); wanted != nil {
		return wanted.assets
	}
	return r.app.edits.assets
}

// update comes before each drawing.
func (r *art) update() {
	if r.wanted() != r.borrowed {
		r.give()
	}
}

// give hands the window the assets on show. Call it after each change to the assets on disk, too.
func (r *art) give() {
	a := r.app
	r.borrowed = r.wanted()
	warn := func(err error) { a.notices.Add(notice.ScriptWarning, err.Error()) }
	if r.borrowed != nil {
		warn = r.borrowed.warn
	}
	a.platform.UseAssets(r.shown(), warn)
}
