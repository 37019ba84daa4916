package schedule

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

var weekdayNames = []string{"sun", "mon", "tue", "wed", "thu", "fri", "sat"}

// withSundayAsZero rewrites the weekdays for the cron library, whose week ends at 6.
func withSundayAsZero(expression string) string {
	fields := strings.Fields(expression)
	if len(fields) != 5 {
		return expression
	}
	spans := strings.Split(fields[4], ",")
	for i, span := range spans {
		spans[i] = spellOutSunday(span)
	}
	fields[4] = strings.Join(spans, ",")
	return strings.Join(fields, " ")
}

// spellOutSunday turns 5-7 into 5,6,0. It leaves a span that does not end the week, or is malformed, to the library.
func spellOutSunday(span string) string {
	days, stepText, _ := strings.Cut(strings.ToLower(span), "/")
	from, to, _ := strings.Cut(days, "-")
	first, err := strconv.Atoi(from)
	if err != nil {
		first = slices.Index(weekdayNames, from)
	}
	step, _ := strconv.Atoi(cmp.Or(stepText, "1"))
	endsWeek := days == "7" || to == "7" || to == "sun" && first > 0
	if !endsWeek || first < 0 || first > 7 || step < 1 {
		return span
	}
	var list []string
	for day := first; day <= 7; day += min(step, 8) {
		list = append(list, strconv.Itoa(day%7))
	}
	return strings.Join(list, ",")
}
