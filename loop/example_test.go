package loop_test

import (
	"fmt"
	"log"
	"time"

	"windfall/loop"
)

// ball rolls 600 units a second.
type ball struct{ previous, current float64 }

func (b *ball) Update(dt float64) {
	b.previous = b.current
	b.current += 600 * dt
}

func (b *ball) Render(frame loop.Frame) {
	x := b.previous + (b.current-b.previous)*frame.Alpha
	fmt.Printf("%d steps, drawn at %.0f\n", frame.Steps, x)
}

// On a 40 Hz display the ball takes one step or two a frame, yet is drawn 15
// units further each time. With a real window, call Tick(time.Now()) once a
// frame in place of Advance.
func Example() {
	scheduler, err := loop.New(loop.Fixed(), &ball{})
	if err != nil {
		log.Fatal(err)
	}
	scheduler.Start()
	for range 4 {
		scheduler.Advance(25 * time.Millisecond)
	}

	scheduler.Advance(2 * time.Second)
	stats := scheduler.Stats()
	fmt.Println("panics:", stats.Panics, "dropped:", stats.Dropped.Round(time.Millisecond))
	// Output:
	// 1 steps, drawn at 5
	// 2 steps, drawn at 20
	// 1 steps, drawn at 35
	// 2 steps, drawn at 50
	// 8 steps, drawn at 130
	// panics: 1 dropped: 1.867s
}
