package check

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"windfall/host/internal/input"
	"windfall/host/internal/replay"
	"windfall/host/internal/share"
	"windfall/host/internal/timeline"
	"windfall/host/internal/vm/inspect"
	"windfall/host/internal/vm/script"
)

// Kind is what sort of thing was found. The values are part of the command line's contract.
type Kind string

const (
	Unreadable   Kind = "unreadable"
	Fault        Kind = "fault"
	Unsavable    Kind = "unsavable"
	HiddenState  Kind = "hidden_state"
	Autoplay     Kind = "autoplay"
	Snapshot     Kind = "snapshot"
	Asset        Kind = "asset"
	UnknownName  Kind = "unknown_name"
	Costly       Kind = "cost"
	Color        Kind = "color"
	Proofreading Kind = "proofreading"
	Sounds       Kind = "sounds"
	ScriptHint   Kind = "script"
)

func (k Kind) isHint() bool { return k == Color || k == Proofreading || k == Sounds || k == ScriptHint }

// maxFindings is more than anyone fixes at once.
const maxFindings = 100

// Finding is one thing that is wrong.
type Finding struct {
	Kind Kind
	Err  error
	// Run is where it showed, up to the last good step, or nil.
	Run *Run
	// Replay is the file that Record wrote.
	Replay string

	// mod is the one that supplied a bad asset. It counts only if Err names no mod.
	mod string
	// variable is the one that hides state, if any.
	variable inspect.Variable
	// warning is the identity of the warning that the finding comes from, if any.
	warning string
	steps   *failingSteps
	// sources give the replay of those steps its assets.
	sources share.Sources
}

// failingSteps lead to a fault: in the last of them, or in the autoplay() after it.
type failingSteps struct {
	program    *script.Program
	inputs     []input.Step
	inAutoplay bool
}

func faultFinding(err error) Finding {
	if fault, ok := errors.AsType[*script.Fault](err); ok && fault.Unsavable {
		return Finding{Kind: Unsavable, Err: err}
	}
	return Finding{Kind: Fault, Err: err}
}

func (f Finding) fault() *script.Fault {
	if fault, ok := errors.AsType[*script.Fault](f.Err); ok {
		return fault
	}
	return &script.Fault{Message: f.Err.Error()}
}

// identity is the same for one mistake, in whichever run it shows.
func (f Finding) identity() string {
	fault := f.fault()
	switch {
	case f.warning != "":
		return f.warning
	case f.variable != inspect.Variable{}:
		return fmt.Sprint(f.Kind, f.variable.Name, fault.Place)
	case fault.File == "" || f.Kind == Asset:
		return fmt.Sprint(f.Kind, fault.Message)
	default:
		return fmt.Sprint(f.Kind, fault.Place)
	}
}

func (r *Report) add(findings ...Finding) {
	for _, f := range findings {
		list := &r.Findings
		if f.Kind.isHint() {
			list = &r.Hints
		}
		identity := f.identity()
		isKnown := slices.ContainsFunc(*list, func(other Finding) bool { return other.identity() == identity })
		if !isKnown && len(*list) < maxFindings {
			*list = append(*list, f)
		}
	}
}

// IsFull reports whether there are as many findings as a report holds, so that others may be left out.
func (r Report) IsFull() bool { return len(r.Findings) == maxFindings }

// CanRecord reports whether the finding is a fault in the course of a run.
func (f Finding) CanRecord() bool { return f.steps != nil }

// Record writes a replay that ends on the fault.
func (f *Finding) Record(path string) error {
	if err := replay.CheckTarget(path); err != nil {
		return err
	}
	run, err := timeline.Start(f.steps.program, f.Run.fullSetup(), true, nil)
	if err != nil {
		return err
	}
	recording, err := share.Record(run, f.sources, path)
	if err != nil {
		return err
	}
	var fault error
	for i := 0; i < len(f.steps.inputs) && fault == nil; i++ {
		fault = run.Step(timeline.Step{Input: f.steps.inputs[i], DT: timeline.FixedDT}, nil)
	}
	_, saveFault := run.Checkpoint()
	if fault == nil && saveFault == nil && f.steps.inAutoplay {
		_, _ = run.Autoplay(nil) // The history records the fault.
	}
	if _, err := recording.Close(); err != nil {
		return err
	}
	f.Replay = path
	return nil
}

// MarshalJSON gives every field but the locals, as null if it does not apply. The names are part of the command line's contract.
func (f Finding) MarshalJSON() ([]byte, error) {
	fault := f.fault()
	mod, file := script.SplitModFile(fault.File)
	return json.Marshal(struct {
		Kind    Kind           `json:"kind"`
		Message string         `json:"message"`
		Mod     *string        `json:"mod"`
		File    *string        `json:"file"`
		Line    *int           `json:"line"`
		Run     *Run           `json:"run"`
		Replay  *string        `json:"replay"`
		Text    string         `json:"text"`
		Locals  []script.Local `json:"locals,omitempty"`
	}{
		Kind:    f.Kind,
		Message: fault.Message,
		Mod:     orNull(cmp.Or(mod, fault.Mod(), f.mod)),
		File:    orNull(file),
		Line:    orNull(fault.Line),
		Locals:  fault.Locals,
		Run:     f.Run,
		Replay:  orNull(f.Replay),
		Text:    f.Err.Error(),
	})
}

func orNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
