package timeline

import (
	"errors"
	"testing"

	"windfall/host/internal/rules"
)

func TestAskNamesTheEarliestFailureWhicheverStretchEndsFirst(t *testing.T) {
	early, late := errors.New("early"), errors.New("late")
	s := &scan[readings]{stop: func() {}, ended: make(chan struct{})}
	toCome := []readings{{from: 0, values: make([]rules.Reading, 30)}, {from: 30, err: early}}
	s.report(readings{from: 600, err: late})
	_, err := gatherChanges(t.Context(), s, func(int) {
		s.report(toCome[0])
		toCome = toCome[1:]
	})
	if err != early {
		t.Errorf("got the error %v", err)
	}
}
