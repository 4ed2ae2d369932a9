package pack

// changeSignal holds a value once anything has changed. A burst of changes leaves only one.
type changeSignal chan struct{}

func newChangeSignal() changeSignal { return make(changeSignal, 1) }

func (s changeSignal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

func (s changeSignal) clear() {
	select {
	case <-s:
	default:
	}
}
