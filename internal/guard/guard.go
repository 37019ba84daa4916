// Package guard keeps a bad night from going live. Look finds the drastic changes in one hotel's
// diff, its signs, and a Judge says by their counts which are findings. All of it is pure.
package guard

import (
	"cmp"
	"fmt"
)

const (
	// FreeHotels may show a sign, whatever share they are.
	FreeHotels       = 10
	minFailureBudget = 1000
)

// tooMany reports whether a part is more than both a few hotels and a share of the whole.
func tooMany(part, whole int, maxPercent float64) bool {
	return part > FreeHotels && float64(part) > float64(whole)*maxPercent/100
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
