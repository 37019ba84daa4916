// Package guard holds the rules that stop a run from doing harm: counts in, verdict out.
package guard

import (
	"cmp"
	"fmt"
)

const (
	// This many hotels may be removed, or lose a whole list, whatever share they are.
	freeRemovals  = 10
	freeEmptyings = 100

	minFailureBudget = 1000
)

func tooMany(part, whole, free int, maxPercent float64) bool {
	return part > free && float64(part) > float64(whole)*maxPercent/100
}

// Emptying says why the run must pause if so many of the hotels compared so far
// lose all their rows in a table. It returns "" if the run may go on.
func Emptying(table string, emptied, compared int, maxPercent float64) (reason string) {
	// The caller counts settled hotels, which leaves out those in other workers' hands or reopened by a resume.
	compared = max(compared, emptied)
	if !tooMany(emptied, compared, freeEmptyings, maxPercent) {
		return ""
	}
	return fmt.Sprintf("the emptying guard stopped it: %d of the %d hotels compared so far would lose all their rows in %s",
		emptied, compared, table)
}

// Failures says why the run must pause if so many of its hotels have failed, or
// returns "". A budget of 0 stands for a hundredth of the hotels, and at least 1,000.
func Failures(failed, hotels, budget int) (reason string) {
	budget = cmp.Or(budget, max(minFailureBudget, hotels/100))
	if failed <= budget {
		return ""
	}
	return fmt.Sprintf("%d hotels failed, more than the failure budget of %d (HOTELSYNC_FAILURE_BUDGET)", failed, budget)
}
