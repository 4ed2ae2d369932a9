package window

import (
	"fmt"
	"log"
	"slices"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/window"
)

// printEvents is a program that opens a window. Whenever End is pressed, it prints what it has heard since the last time.
func printEvents() {
	win, err := window.Open(nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("ready")
	var pressed []input.Key
	var places []string
	var wheel int
	isEnd := func(key input.Key) bool { return key == input.KeyEnd }
	for events := win.Poll(); !events.Close; events = win.Poll() {
		pressed = append(pressed, events.Pressed...)
		for _, at := range events.Clicks {
			places = append(places, fmt.Sprint(at.X, ",", at.Y))
		}
		wheel += events.Wheel
		if slices.Contains(pressed, input.KeyEnd) {
			fmt.Printf("pressed %v at %v, wheel %d, held %v\n", slices.DeleteFunc(pressed, isEnd), places, wheel, slices.DeleteFunc(events.Held, isEnd))
			pressed, places, wheel = nil, nil, 0
		}
		win.Wait(10 * time.Millisecond)
	}
}
