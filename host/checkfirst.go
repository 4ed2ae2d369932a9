package host

import (
	"errors"
	"fmt"
	"strings"

	"windfall/host/internal/check"
	"windfall/host/internal/pack"
	"windfall/host/internal/text"
)

// checkFirstFlags are shared by export and pack, which write nothing unless a check passes.
type checkFirstFlags struct {
	Seeds   int  `placeholder:"N" default:"3" help:"How many seeds the check plays. Default: 3."`
	Ticks   int  `placeholder:"N" default:"12000" help:"End each of the check's runs after N steps. Default: 12000, which is 200 s."`
	NoCheck bool `help:"Skip the check."`
	JSON    bool `name:"json" help:"Print one line of JSON in place of the text."`
}

// checkFirstResult is what the JSON of both commands begins with.
type checkFirstResult struct {
	OK       bool            `json:"ok"`
	Findings []check.Finding `json:"findings"`
	LeftOut  []string        `json:"left_out"`
}

func (f *checkFirstFlags) asCheck() *checkCommand {
	return &checkCommand{Seed: 1, Seeds: f.Seeds, Ticks: f.Ticks}
}

// checkFirst reports what will be left out of some contents, and fails if the check finds anything.
func (f *checkFirstFlags) checkFirst(env *environment, reading pack.Reading, contents pack.Contents) (checkFirstResult, error) {
	const maxListLength = 300
	result := checkFirstResult{Findings: []check.Finding{}, LeftOut: append([]string{}, contents.LeftOut...)}
	if len(contents.LeftOut) > 0 {
		env.say(fmt.Sprintf("leaving out %s: %s", text.Count(len(contents.LeftOut), "file"), text.Shorten(strings.Join(contents.LeftOut, ", "), maxListLength)))
	}
	var err error
	if !f.NoCheck {
		c := f.asCheck()
		var report check.Report
		report, err = c.play(env, reading)
		if err != nil {
			return checkFirstResult{}, err
		}
		err = c.sayFindings(env, report)
		result.Findings = append(result.Findings, report.Findings...)
	}
	result.OK = len(result.Findings) == 0
	if result.OK {
		return result, nil
	}
	if f.JSON {
		err = errors.Join(err, env.printJSON(result))
	}
	return result, errors.Join(err, fmt.Errorf("the check has %s, so nothing was written", text.Count(len(result.Findings), "finding")))
}
