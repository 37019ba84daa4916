package csvtable

import (
	"errors"
	"fmt"
	"regexp"
)

// totalsWords are what spreadsheets and people call a row of totals. Sum and Count keep their case, as SUM could be a code.
const totalsWords = `(?i:(?:grand |sub[ -]?)?totals?|total g[eé]n[eé]ral|totale(?: complessivo)?|(?:eind)?totaal|gesamt(?:ergebnis|summe)?|ergebnis|summe|итого|合计|总计|合計|総計)|Sum|Count`

var (
	totalsLabel  = regexp.MustCompile(`^(?:` + totalsWords + `) ?:?$`)
	totalsPhrase = regexp.MustCompile(`(?:^| )(?:` + totalsWords + `)(?:$|:? |:$)`)
	rounded      = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+\d+$`)
	decimal      = regexp.MustCompile(`^\d+[.,]0+$`)
)

// ErrTotals is a row that a spreadsheet has added below the hotels.
var ErrTotals = errors.New("it looks like a row of totals; delete the row")

// Cell returns "" beyond the row's end.
func (r Row) Cell(column int) string {
	if column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// CheckID says why the row's id cannot be taken for a hotel's.
func (l Layout) CheckID(row Row) error {
	switch id := row.Cell(l.IDColumn); {
	case l.Headings != nil && len(row.Filled()) > len(l.Headings):
		return errors.New("it has more columns than the header; quote a value that holds a separator")
	case id == "":
		return errors.New("its id is empty; fill it in or delete the row")
	case isTotalsRow(row.Cells, id):
		return ErrTotals
	case rounded.MatchString(id):
		return fmt.Errorf("%.80s is a long id that a spreadsheet has rounded; format the column as text and save it again", id)
	case decimal.MatchString(id):
		return fmt.Errorf("%.80s is an id that was saved as a decimal number; format the column as text and save it again", id)
	}
	return nil
}

// isTotalsRow looks at the id, and at the row's first value, beside which the id column may hold a count.
// That value must be the bare label, since a hotel's name can hold such a word.
func isTotalsRow(cells []string, id string) bool {
	for _, cell := range cells {
		if cell != "" {
			return totalsLabel.MatchString(cell) || totalsPhrase.MatchString(id)
		}
	}
	return false
}
