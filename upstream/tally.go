package upstream

import "fmt"

// tally compares what pages held with the total that they state.
type tally struct {
	held, total int
}

// add counts a page. Some suppliers state only what is left, or no total on an empty page.
func (t *tally) add(held, stated int) {
	if t.held += held; stated >= t.held && held > 0 || t.total == 0 {
		t.total = stated
	}
}

// shortfall is a sentence with both numbers, or "" if the pages held their total.
func (t *tally) shortfall(label, things string) string {
	if t.held >= t.total {
		return ""
	}
	return fmt.Sprintf("the pages of the %s held %d %s, but their total is %d", label, t.held, things, t.total)
}
