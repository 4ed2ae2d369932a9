package manual

import (
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// WantLimit fails the test unless the manual states a limit, and states it rightly in each place.
// A limit is the last number before its mark, as in "up to 4,096 bytes<!-- limit: text-bytes -->".
func WantLimit(t testing.TB, name string, value any) {
	t.Helper()
	mark := "<!-- limit: " + name + " -->"
	want := message.NewPrinter(language.English).Sprint(value)
	pages := pagesWith(t, mark)
	if len(pages) == 0 {
		t.Errorf("the manual should state the limit %s, which is %s", mark, want)
	}
	number := regexp.MustCompile(`\d+(?:[,.]\d+)*`)
	for _, page := range pages {
		pieces := strings.Split(string(page.source), mark)
		for _, before := range pieces[:len(pieces)-1] {
			numbers := number.FindAllString(before, -1)
			if len(numbers) == 0 || numbers[len(numbers)-1] != want {
				t.Errorf("%s should have %s before %s", page.Path, want, mark)
			}
		}
	}
}
