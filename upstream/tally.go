package upstream

import "fmt"

// tally compares what pages held with the total that they state.
type tally struct {
	held, total int
}

// add counts a page. The highest total counts: some suppliers state only what is left, and
// a hotel that leaves meanwhile pushes another onto a page that has been read.
func (t *tally) add(held, stated int) {
	t.held, t.total = t.held+held, max(t.total, stated)
}

// shortfall is a sentence with both numbers, or "" if the pages held their total.
func (t *tally) shortfall(label, things string) string {
	if t.held >= t.total {
		return ""
	}
	return fmt.Sprintf("the pages of the %s held %d %s, but their total is %d", label, t.held, things, t.total)
}
