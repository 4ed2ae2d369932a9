package check

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/savedata"
	"windfall/host/internal/timeline"
	"windfall/host/internal/vm/script"
)

const (
	// A state up to smallState bytes is saved after every step, and a larger one as often as a run does.
	smallState = 32 << 10
	// Only one run at a time may have a state above hugeState, since the limit on memory is the whole process's.
	hugeState = 1 << 20

	// meanRestoreGap is the mean number of steps between two restores.
	meanRestoreGap = 120
	// restoresPerReload says how often a restore comes with a reload.
	restoresPerReload = 6
	// twinSteps is how long a restored game is played beside the original.
	twinSteps = 20

	// A run ends after maxWork instructions, so that heavy rules get a shorter check and not a slower one.
	maxWork = 150_000_000
	// These count the host's own work in instructions.
	itemWork           = 30
	restoreWorkPerByte = 20
	// Restoring a huge state can take all of maxWork, and a check that plays nothing would find nothing.
	minSteps = timeline.StepsPerSecond
)

// playtest is one run, and what it has shown.
type playtest struct {
	program      *script.Program
	run          Run
	maxTicks     int
	random       *rand.Rand
	randomPlayer input.RandomPlayer
	// hugeStateLock is shared by all the playtests. Each holds it from when its state is huge until its end.
	hugeStateLock *sync.Mutex
	holdsLock     bool
	// isAskedFor is set if the run comes from the scripts' check_runs().
	isAskedFor bool

	game *rules.Game
	// saved is the latest checkpoint.
	saved  rules.Checkpoint
	inputs []input.Step
	work   int64
	out    rules.Output

	findings   []Finding
	warned     map[string]bool
	divergence *divergence
	used       usedNames
	costs      costs
	profile    rules.Profile
	// left is the saved data after the run, if that has changed it.
	left *savedata.Set
}

func newPlaytest(program *script.Program, run Run, maxTicks int, hugeStateLock *sync.Mutex) *playtest {
	return &playtest{
		program:       program,
		run:           run,
		maxTicks:      maxTicks,
		random:        rand.New(rand.NewPCG(uint64(run.Seed), uint64(len(run.Player)))),
		hugeStateLock: hugeStateLock,
		warned:        map[string]bool{},
		used:          usedNames{},
	}
}

// execute does the whole playtest, and then keeps only its results.
func (p *playtest) execute(ctx context.Context, profiles *sharedProfile) {
	p.play(ctx)
	profiles.add(&p.profile)
	p.profile = rules.Profile{}
	p.noteWhatWasSaved()
	p.findHiddenVariables(ctx)
	p.saved = rules.Checkpoint{}
	p.inputs = nil
	p.warned = nil
	if p.holdsLock {
		p.hugeStateLock.Unlock()
	}
}

func (p *playtest) lockIfStateIsHuge() {
	if p.saved.State.Size() > hugeState && !p.holdsLock {
		p.hugeStateLock.Lock()
		p.holdsLock = true
	}
}

// play plays as a player does, and now and then beside a game that was restored.
func (p *playtest) play(ctx context.Context) {
	p.lockIfStateIsHuge()
	var err error
	p.game, p.saved, err = rules.Start(p.program, p.run.fullSetup(), &p.out)
	if err != nil {
		p.addFinding(faultFinding(err))
		return
	}
	p.game.WatchEverySnapshot()
	p.takeOutput(nil)
	p.used.add(sound, p.game.Rules().Declared().Music)
	for restores := 0; p.canContinue(ctx); restores++ {
		p.work += restoreWorkPerByte * int64(p.saved.State.Size())
		p.tryHitboxes()
		if restores%restoresPerReload == 0 {
			p.tryReload()
			p.tryAutoplay()
		}
		if !p.playSteps(ctx, p.nextRestoreGap()) {
			return
		}
	}
}

func (p *playtest) nextRestoreGap() int { return 1 + p.random.IntN(2*meanRestoreGap) }

func (p *playtest) canContinue(ctx context.Context) bool {
	hasWorkLeft := p.work < maxWork || p.run.Ticks < minSteps
	return !p.game.Progress().Finished && p.run.Ticks < p.maxTicks && hasWorkLeft && ctx.Err() == nil
}

// playSteps plays the first of the steps beside a restored game. It reports whether the run can go on.
func (p *playtest) playSteps(ctx context.Context, steps int) bool {
	twin := p.newTwin(p.game, p.saved, true)
	for i := 0; i < steps && p.canContinue(ctx); i++ {
		in, ok := p.nextInput()
		if !ok || !p.step(in) {
			return false
		}
		if twin == nil {
			continue
		}
		alike := twin.follow(in)
		isLastForTwin := i+1 == min(steps, twinSteps) || !p.canContinue(ctx)
		if !alike || isLastForTwin {
			twin.finish()
			twin = nil
		}
	}
	return p.save()
}

func (p *playtest) nextInput() (in input.Step, ok bool) {
	if p.run.Player == randomPlayer {
		return p.randomPlayer.Next(p.random, p.game.Rules().Declared().Input), true
	}
	in, err := p.game.Autoplay(&p.out)
	if err != nil {
		p.addStepFault(err, true)
		return in, false
	}
	if p.saved.Tick == p.run.Ticks {
		after, err := p.game.Save()
		if err != nil || !after.State.Equal(p.saved.State) {
			p.findAutoplayChanges(p.game, true)
			return in, false
		}
	}
	return in, true
}

// step reports whether the run can go on.
func (p *playtest) step(in input.Step) bool {
	p.inputs = append(p.inputs, in)
	if !p.costs.nextIsTimed() {
		p.game.Profile(&p.profile, p.profile.Steps()+1)
	}
	began := time.Now()
	instructionsBefore := p.game.Instructions()
	if err := p.game.Step(in, timeline.FixedDT, &p.out); err != nil {
		p.addStepFault(err, false)
		return false
	}
	cost := stepCost{instructions: p.game.Instructions() - instructionsBefore, inUpdate: p.game.UpdateInstructions()}
	p.costs.add(cost, time.Since(began))
	p.work += cost.instructions + itemWork*int64(len(p.game.Items()))
	p.takeOutput(nil)
	shouldSave := p.saved.State.Size() <= smallState || len(p.inputs)%replay.StepsPerHash == 0
	if shouldSave && !p.save() {
		return false
	}
	p.run.Ticks++
	return p.checkSpeed()
}

// save reports whether the run can go on.
func (p *playtest) save() bool {
	if p.saved.Tick == p.game.Progress().Tick {
		return true
	}
	saved, err := p.game.Save()
	if err != nil {
		p.addStepFault(err, false)
		return false
	}
	p.saved = saved
	p.work += int64(saved.State.Size())
	p.lockIfStateIsHuge()
	return true
}

// addFinding notes how far the run has come.
func (p *playtest) addFinding(f Finding) {
	f.Run = new(p.run)
	p.findings = append(p.findings, f)
}

// addStepFault keeps the inputs too, so that the fault can be recorded as a replay.
func (p *playtest) addStepFault(fault error, inAutoplay bool) {
	f := faultFinding(fault)
	f.steps = &failingSteps{p.program, p.inputs, inAutoplay}
	p.addFinding(f)
	p.takeOutput(fault)
}

// takeOutput collects the names that a step used or warned of. It is given the step's fault, if any.
func (p *playtest) takeOutput(fault error) {
	p.used.addFrom(p.game.Items(), &p.out)
	p.used.addCues(p.game.Cues())
	for _, warning := range p.out.Warnings {
		if p.admit(warning.Identity()) {
			p.findings = append(p.findings, warningFindings(p.program, []rules.Warning{warning}, fault)...)
		}
	}
	for _, hint := range p.out.Hints {
		if p.admit(hint) {
			p.findings = append(p.findings, hintFinding(p.program, hint))
		}
	}
	p.out = rules.Output{}
}

// admit reports whether a warning or a hint is new to this run, and there is room for it.
func (p *playtest) admit(identity string) bool {
	if p.warned[identity] || len(p.warned) >= maxNames || len(p.findings) >= maxFindings {
		return false
	}
	p.warned[identity] = true
	return true
}
