package guard

import "testing"

func TestDroppingALongRowRewritesNothing(t *testing.T) {
	old := []string{"Bar", "A deposit may be asked for on arrival, in cash or by card"}
	if !isSameProse(old, old[:1]) || isSameProse(old, []string{"Bar", "TEST"}) {
		t.Error("only the text that is replaced should count as rewritten")
	}
}
