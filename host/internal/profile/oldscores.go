package profile

import (
	"slices"

	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

// Version 1 named a score's rules by the fingerprint of their whole text, and knew no mods or days.
// Only the scripts can tell those. So such a score keeps its table, marked ByText,
// until its scripts turn up: in a replay, or as the ones in force.

func fromVersionOne(list scoreList) scoreList {
	list.Version = scoresVersion
	for i := range list.Scores {
		list.Scores[i].ByText = true
	}
	return list
}

// PlaceOldScores moves the scores of version 1 that were played under a program to its tables.
// Those whose scripts are still unknown get their day, if the program declares their mode as daily.
func (p *Profile) PlaceOldScores(program *script.Program, declared rules.Declaration) {
	place := scoreMover(program, declared)
	p.moveOldScores(func(score Score) Score { return place(withDay(score, declared)) })
}

// scoreMover returns a function that gives a score its table, if it was played under the program.
// The function lasts until the scores are saved, so it must not keep the whole program in memory.
func scoreMover(program *script.Program, declared rules.Declaration) func(Score) Score {
	text, code, mods := program.Fingerprint(), program.CodeFingerprint(), program.Mods()
	return func(score Score) Score {
		if score.Rules != text {
			return score
		}
		score.Rules = code
		score.Mods = mods
		score.ByText = false
		return withDay(score, declared)
	}
}

func withDay(score Score, declared rules.Declaration) Score {
	if mode, _ := declared.FindMode(score.Mode); mode.Daily {
		score.Day = DayOfSeed(score.Seed)
	}
	return score
}

// moveOldScores passes each score that is ByText through move. It saves only if that changes a table.
func (p *Profile) moveOldScores(move func(Score) Score) {
	wouldMove := func(score Score) bool { return score.ByText && move(score).Table != score.Table }
	if !slices.ContainsFunc(p.KnownScores(), wouldMove) {
		return
	}
	p.scores.change(change[scoreList]{apply: func(list *scoreList) {
		list.Scores = slices.Clone(list.Scores)
		for i, score := range list.Scores {
			if score.ByText {
				list.Scores[i] = move(score)
			}
		}
	}})
	p.requestSave()
}

// placeOldScoresByReplays has the writer read one replay for each text that old scores name.
func (p *Profile) placeOldScoresByReplays() {
	byText := map[string]Scores{}
	for _, score := range p.KnownScores() {
		if score.ByText {
			byText[score.Rules] = append(byText[score.Rules], score)
		}
	}
	if len(byText) == 0 {
		return
	}
	p.writer.add(func() {
		earlier := &script.Program{}
		for _, scores := range byText {
			if program := p.findProgram(scores, earlier); program != nil {
				p.moveOldScores(scoreMover(program, declaredFor(scores, program)))
				earlier = program
			}
		}
	})
}

// findProgram returns the scripts that some scores share, from the first of their replays that has them, or nil.
func (p *Profile) findProgram(scores Scores, earlier *script.Program) *script.Program {
	for _, score := range scores {
		history, err := replay.Load(p.replayPath(score), "")
		if err != nil {
			continue
		}
		program := vm.Recompile(earlier, history.Scripts(len(history.Edits)))
		if program.Fingerprint() == score.Rules {
			return program
		}
	}
	return nil
}

// declaredFor runs a program to learn its modes, but only if one of the scores may be a daily one.
func declaredFor(scores Scores, program *script.Program) rules.Declaration {
	for _, score := range scores {
		if DayOfSeed(score.Seed) == "" {
			continue
		}
		if game, _, err := rules.StartWithSetup(program, rules.Setup{Seed: score.Seed, Mode: score.Mode}, nil); err == nil {
			return game.Rules().Declared()
		}
	}
	return rules.Declaration{}
}
