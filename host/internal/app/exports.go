package app

import (
	"windfall/host/internal/notice"
)

// exports are the files that the player has asked for, such as screenshots. They are written on other goroutines.
type exports struct {
	app *App
	// pending has the outcomes to come, oldest first.
	pending []chan exported
}

// exported is how the writing of a file went.
type exported struct {
	// what is a word such as "screenshot".
	what, path string
	warnings   []error
	err        error
}

// maxExports bounds the files in memory, however fast a key is pressed.
const maxExports = 8

func (e *exports) start(write func() exported) {
	if len(e.pending) == maxExports {
		e.awaitOldest()
	}
	outcome := make(chan exported, 1)
	e.pending = append(e.pending, outcome)
	go func() { outcome <- write() }()
}

// reportDone reports the oldest file, if it has been written. It never waits.
func (e *exports) reportDone() {
	if len(e.pending) > 0 && len(e.pending[0]) > 0 {
		e.awaitOldest()
	}
}

func (e *exports) awaitAll() {
	for len(e.pending) > 0 {
		e.awaitOldest()
	}
}

func (e *exports) awaitOldest() {
	outcome := <-e.pending[0]
	e.pending = e.pending[1:]
	e.report(outcome)
}

func (e *exports) report(outcome exported) {
	notices := &e.app.notices
	if outcome.err != nil {
		notices.Add(notice.Warning, "cannot save the "+outcome.what+": "+outcome.err.Error())
		return
	}
	for _, warning := range outcome.warnings {
		notices.Add(notice.Warning, warning.Error())
	}
	notices.Add(notice.News, "Saved "+outcome.path)
}
