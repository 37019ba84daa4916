package worker

import (
	"strings"
	"testing"
)

func TestLongValuesAreCutAroundTheirDifference(t *testing.T) {
	long := func(n int) string { return strings.Repeat("é", n) }
	for _, c := range [][4]string{
		{long(99) + "a", long(99) + "b", long(99) + "a", long(99) + "b"},
		{long(500) + "a" + long(500), long(500) + "b", "…" + long(40) + "a" + long(259) + "…", "…" + long(40) + "b"},
		{long(500), long(501), "…" + long(40), "…" + long(41)},
		{"", long(301), "", long(300) + "…"},
	} {
		if shorten(&c[0], &c[1]); c[0] != c[2] || c[1] != c[3] {
			t.Errorf("got %q, want %q", c[:2], c[2:])
		}
	}
	alone := long(301)
	if shorten(nil, &alone); alone != long(300)+"…" {
		t.Errorf("beside NULL, got %q", alone)
	}
}
