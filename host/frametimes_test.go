package host

import (
	"slices"
	"testing"
	"time"

	"windfall/host/internal/testkit"
)

func TestFrameTimesAsPeopleSaveThem(t *testing.T) {
	want := []time.Duration{16500 * time.Microsecond, 7 * time.Millisecond}
	for name, content := range map[string]string{
		"bare":              "16.5\n7",
		"a log":             "elapsed_ms,steps,alpha\n16.5,1,0.1\n7,0,0.5\n",
		"two whole columns": "ms,steps\n16.5,1\n7,0\n",
		"a title and gaps":  "My laptop,,\n,,\nELAPSED_MS,steps\n\n 16.5 ,1\n# a note\n7,0\n,,\n",
		"quoted":            "\"elapsed_ms\",\"steps\"\n\"16,5\",\"1\"\n\"7\",\"0\"\n",
		"decimal commas":    "elapsed_ms;steps;alpha\n16,5;1;0,1\n7;0;0,5\n",
		"tabs":              "elapsed_ms\tsteps\n1.65e1\t1\n7\t0\n",
	} {
		if got, err := parseFrameTimes("f", content); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestFrameTimesThatCouldBeMisreadAreRefused(t *testing.T) {
	for content, want := range map[string]string{
		"":                              "f holds no frame times",
		"elapsed_ms\n":                  "f holds no frame times",
		"16.5\nfast\n":                  `f:2: "fast" is not a number`,
		"16 ms\n17\n":                   `f:1: "16 ms" is not a number`,
		"elapsed_ms,steps\n,1\n16.5,1":  `f:2: "" is not a number`,
		"16.5\n#DIV/0!\n":               `f:2: "#DIV/0!" is not a number`,
		"16.5\nNaN\n":                   `f:2: "NaN" is not a number`,
		"nan\n16.5\n":                   `f:1: "nan" is not a number`,
		"ms,steps\n-Infinity,1\n":       `f:2: "-Infinity" is not a number`,
		"16.5\ninf\n":                   `f:2: "inf" is not a number`,
		"16.5\n1e999\n":                 `f:2: "1e999" is not a number`,
		"16,5\n":                        "f:1: is 16,5 one number or two columns?",
		"steps,elapsed_ms\n1,16.5\n":    "f:1: elapsed_ms must be the first column",
		",elapsed_ms,steps\n0,16.5,1\n": "f:1: elapsed_ms must be the first column",
	} {
		_, err := parseFrameTimes("f", content)
		testkit.WantError(t, err, want)
	}
}

func TestHeadlessFramesAreOneStepEach(t *testing.T) {
	var frames int64
	var total time.Duration
	for elapsed := range oneStepAFrame {
		frames++
		total += elapsed
		if steps := int64(total) * 60 / int64(time.Second); steps != frames {
			t.Fatalf("%d steps after %d frames", steps, frames)
		}
		if frames == 600 {
			break
		}
	}
	if total != 10*time.Second {
		t.Errorf("600 frames took %v", total)
	}
}
