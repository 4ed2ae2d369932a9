package app

// waitingScreen is the empty field before any scripts have started a run.
type waitingScreen struct {
	screenDefaults
	app        *App
	wantsTitle bool
}

// update opens the mods page if a mod may be to blame, or a broken mod would lock its player out.
func (s *waitingScreen) update() {
	if s.app.mods.anyIsOn() {
		openMods(s.app)
	}
}

func (s *waitingScreen) takeScripts() bool {
	s.app.runs.start(s.wantsTitle)
	return true
}
