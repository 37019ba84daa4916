package guard

import "testing"

func TestWhenFailuresPauseARun(t *testing.T) {
	for _, c := range []struct{ hotels, budget, allowed int }{{50, 0, 1000}, {500_000, 0, 5000}, {500_000, 3, 3}} {
		if Failures(c.allowed, c.hotels, c.budget) != "" || Failures(c.allowed+1, c.hotels, c.budget) == "" {
			t.Errorf("%+v: the limit is elsewhere", c)
		}
	}
}
