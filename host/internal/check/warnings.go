package check

import (
	"windfall/host/internal/rules"
	"windfall/host/internal/vm/proofread"
	"windfall/host/internal/vm/script"
)

// warningFindings is given the fault that came with the warnings, if any.
func warningFindings(program *script.Program, warnings []rules.Warning, fault error) (findings []Finding) {
	kinds := map[rules.Topic]Kind{
		rules.UnknownName:       UnknownName,
		rules.SnapshotChange:    Snapshot,
		rules.ColorRange:        Color,
		rules.ProofreadingLimit: Proofreading,
		rules.BadAsset:          Asset,
		rules.SoundLimit:        Sounds,
	}
	// The hint about proofreading may come on top of the findings.
	for _, warning := range warnings[:min(len(warnings), maxFindings+1)] {
		if warning.ShouldReport(fault) {
			findings = append(findings, Finding{Kind: kinds[warning.Topic], Err: warning.Fault(program), warning: warning.Identity()})
		}
	}
	return findings
}

// hintFinding places a message from game.hint at the line that sets the field which it begins with, if any.
func hintFinding(program *script.Program, message string) Finding {
	return Finding{Kind: ScriptHint, Err: program.FaultAt(proofread.AssignmentOf(program, message), message), warning: message}
}
