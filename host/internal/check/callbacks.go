package check

import "windfall/host/internal/rules"

// The host may call hitboxes(), reloaded() or autoplay() between two steps.
// These try that on copies of the latest checkpoint, and leave the run alone.

func (p *playtest) tryHitboxes() {
	if !p.game.HasHitboxes() {
		return
	}
	runner := rules.HitboxRunner{Out: &p.out}
	items, err := runner.Hitboxes(p.game.Rules(), p.saved)
	p.used.addFrom(items, &p.out)
	if err != nil {
		p.addFinding(faultFinding(err))
	}
}

func (p *playtest) tryReload() {
	if _, _, err := p.game.Rules().Reload(p.program, p.saved, &p.out); err != nil {
		p.addFinding(faultFinding(err))
	}
}

// tryAutoplay reports no fault, because the run itself will meet it.
func (p *playtest) tryAutoplay() {
	if p.run.Player != botPlayer {
		return
	}
	game, err := p.game.Rules().RestoreWithoutSnapshot(p.saved, nil)
	if err != nil {
		return
	}
	if _, err := game.Autoplay(nil); err == nil {
		p.findAutoplayChanges(game, false)
	}
}

// findAutoplayChanges is given a game that has only called autoplay() since it was at the latest checkpoint.
func (p *playtest) findAutoplayChanges(game *rules.Game, changedState bool) {
	changed := ""
	if changedState {
		changed = rules.StateName
	}
	if fresh, err := game.Rules().RestoreWithoutSnapshot(p.saved, nil); err == nil {
		for _, d := range game.Differences(fresh) {
			if isInState(d) || !changedState && !d.Extra {
				changed = describe(d)
				break
			}
		}
	}
	if changed != "" {
		message := "autoplay() changes " + changed + "; replays and rewinds do not call it, so it must only look"
		p.addFinding(Finding{Kind: Autoplay, Err: game.FaultAtFunction("autoplay", message)})
	}
}
