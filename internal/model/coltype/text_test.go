package coltype

import (
	"strings"
	"testing"
)

func TestCleanTextFindsAFaultAtAnyPlace(t *testing.T) {
	t.Parallel()
	for odd, clean := range map[string]string{"\x00": "", "\x80": "\uFFFD", "\xff": "\uFFFD", "\x01": "\x01", "é": "é"} {
		for before := range 40 {
			for after := range 40 {
				left, right := strings.Repeat("a", before), strings.Repeat("z", after)
				if got := string(CleanText([]byte(left + odd + right))); got != left+clean+right {
					t.Fatalf("%q became %q", left+odd+right, got)
				}
			}
		}
	}
}
