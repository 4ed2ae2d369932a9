package profile

import "sync"

// Problem is something that the player should know about a file.
type Problem struct{ Dir, Message string }

func (p Problem) Error() string { return p.Dir + ": " + p.Message }

// problemList carries problems from the writer to the frame.
type problemList struct {
	mutex sync.Mutex
	list  []Problem
}

func (l *problemList) add(problem Problem) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.list = append(l.list, problem)
}

func (l *problemList) take() []Problem {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	taken := l.list
	l.list = nil
	return taken
}
