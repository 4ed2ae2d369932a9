package script

import "testing"

func TestAnAttachmentKeepsOnlySoManyResults(t *testing.T) {
	var attachment Attachment
	parses := 0
	for key := range 10 * maxParsed {
		for range 2 {
			got, _ := Parsed(&attachment, key, func([]byte) (int, error) {
				parses++
				return key, nil
			})
			if got != key {
				t.Fatalf("the key %d gave %d", key, got)
			}
		}
	}
	if parses != 10*maxParsed || len(attachment.parsed) > maxParsed {
		t.Errorf("it parsed %d times, and keeps %d results", parses, len(attachment.parsed))
	}
}
