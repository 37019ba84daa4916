package idfile

import (
	"regexp"
	"strings"
)

// totalsWords are what spreadsheets and people call a row of totals. Sum and Count keep their case, as SUM could be a code.
const totalsWords = `(?i:(?:grand |sub[ -]?)?totals?|total g[eé]n[eé]ral|totale(?: complessivo)?|(?:eind)?totaal|gesamt(?:ergebnis|summe)?|ergebnis|summe|итого|合计|总计|合計|総計)|Sum|Count`

var (
	totalsLabel  = regexp.MustCompile(`^(?:` + totalsWords + `) ?:?$`)
	totalsPhrase = regexp.MustCompile(`(?:^| )(?:` + totalsWords + `)(?:$|:? |:$)`)
)

// isTotalsRow looks at the id, and at the row's first value, beside which the id column may hold a count.
// That value must be the bare label, since a hotel's name can hold such a word.
func isTotalsRow(cells []string, id string) bool {
	for _, cell := range cells {
		cell = strings.TrimSpace(cell)
		if cell != "" {
			return totalsLabel.MatchString(cell) || totalsPhrase.MatchString(id)
		}
	}
	return false
}
