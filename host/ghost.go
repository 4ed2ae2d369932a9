package host

import (
	"errors"
	"fmt"
	"os"

	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
)

func (c *playCommand) validateGhost() error {
	switch {
	case c.Ghost == "":
		return nil
	case c.Seed != nil || c.Mode != rules.DefaultMode || len(c.Option) > 0:
		return errors.New("--ghost takes the seed, the mode and the options from its replay, so leave out --seed, --mode and --option")
	case c.Scheduler == "variable":
		return errors.New("--ghost needs a fixed step, and --scheduler variable has none")
	}
	return nil
}

// loadGhost returns nil if there is no run to race.
func (c *playCommand) loadGhost() (*replay.History, error) {
	if c.Ghost == "" {
		return nil, nil
	}
	ghost, ghostErr := os.Stat(c.Ghost)
	record, recordErr := os.Stat(c.Record)
	if ghostErr == nil && recordErr == nil && os.SameFile(ghost, record) {
		return nil, fmt.Errorf("--record would replace the ghost's own file, %s; record the race in another", c.Ghost)
	}
	return replay.LoadToContinue(c.Ghost, c.Ghost)
}
