package share

import (
	"windfall/host/internal/replay"
	"windfall/host/internal/timeline"
)

// Recording writes a run to a file that is whole.
type Recording struct {
	*Collector
	sharer   *replay.Sharer
	recorder *replay.Recorder
}

// Record begins the file of a run that has taken no step.
func Record(run *timeline.Run, sources Sources, path string) (*Recording, error) {
	r := &Recording{Collector: NewCollector(run, nil)}
	r.sharer = r.Sharer()
	var err error
	r.recorder, err = run.History().ShareIn(path, r.sharer)
	if err != nil {
		return nil, err
	}
	r.Use(sources)
	r.CatchUp()
	return r, nil
}

// Close finishes the file. It says of each asset that the file does not carry why that is.
func (r *Recording) Close() (leftOut []error, err error) {
	r.CatchUp()
	err = r.recorder.Close()
	return r.sharer.LeftOut(), err
}
