package check

import (
	"fmt"
	"slices"
	"strings"

	"windfall/host/internal/rules"
	"windfall/host/internal/text"
	"windfall/host/internal/vm/proofread"
	"windfall/host/internal/vm/script"
)

func warningFindings(program *script.Program, warnings []rules.NameWarning, fault error) (findings []Finding) {
	for _, warning := range warnings[:min(len(warnings), maxFindings)] {
		if warning.ShouldReport(fault) {
			findings = append(findings, Finding{Kind: UnknownName, Err: warning.Fault(program)})
		}
	}
	return findings
}

// misspeltFields searches the source for wrong names in the host's tables.
// A run might never reach such a name, and reading one only gives nil.
func misspeltFields(program *script.Program) (findings []Finding) {
	for _, host := range rules.HostTables() {
		for _, field := range proofread.FieldsRead(program, strings.Split(host.Path, ".")) {
			if slices.Contains(host.Fields, field.Name) || len(findings) == maxFindings {
				continue
			}
			// A script may have a table of its own called game, but hardly one called input.pressed.
			if strings.Contains(host.Path, ".") || text.Nearest(field.Name, host.Fields) != "" {
				message := fmt.Sprintf("there is no field of %s called %.60q%s", host.Path, field.Name, text.Suggest(field.Name, host.Fields))
				findings = append(findings, Finding{Kind: UnknownName, Err: program.FaultAt(field.Place, message)})
			}
		}
	}
	return findings
}
