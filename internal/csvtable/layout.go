// Package csvtable reads CSV as people and spreadsheets save it: with any usual separator and
// line end, a title above the headings, and empty rows. It holds one row at a time.
package csvtable

import (
	"bufio"
	"bytes"
	"slices"
	"strings"
)

const (
	// HeadingLines is how far down the headings are looked for, past titles and notes.
	HeadingLines = 20
	// Separators are those that a file may have.
	Separators = ",;\t|"
)

// Layout says where a file's rows are.
type Layout struct {
	Separator rune
	// Headings is nil if the file has none.
	Headings []string
	IDColumn int
	// HeadingLine is the number of the headings' last line, or 0.
	HeadingLine int
}

var headingNoise = strings.NewReplacer(" ", "", "_", "", "-", "", "\u00a0", "", "\n", "", "\t", "")

// Fold returns what the spellings of a heading have in common, such as Hotel ID and hotel_id.
func Fold(heading string) string { return strings.ToLower(headingNoise.Replace(heading)) }

// FindLayout takes the first row that has one of the id column's names for the headings. The most telling name comes first.
func FindLayout(start []byte, idHeadings ...string) Layout {
	rest := start
	widest := map[rune]int{} // the most filled cells in a line so far
	for skipped := 0; skipped < HeadingLines && len(rest) > 0; skipped++ {
		var best Layout
		for _, separator := range Separators {
			r := NewReader(bytes.NewReader(rest), Layout{Separator: separator}, len(rest)+bufio.MaxScanTokenSize)
			row, _ := r.next() // a line that is no CSV has no headings
			filled := countFilled(row.Cells)
			for _, name := range idHeadings {
				// Below a line as wide as its own, ID is a value: Indonesia, or Idaho.
				isValue := name == "id" && filled > 1 && filled <= widest[separator] && !slices.Contains(row.Cells, name)
				column := columnOf(row.Cells, name)
				if column >= 0 && !isValue && len(row.Cells) > len(best.Headings) {
					best = Layout{separator, row.Cells, column, skipped + r.lines.number}
				}
			}
			widest[separator] = max(widest[separator], filled)
		}
		if best.Headings != nil {
			return best
		}
		length, _, _ := splitLine(rest, true)
		rest = rest[length:]
	}
	if at := bytes.IndexAny(start, Separators); at >= 0 {
		return Layout{Separator: rune(start[at])}
	}
	return Layout{Separator: ','}
}

// columnOf prefers the exact spelling, and returns -1 if there is none.
func columnOf(cells []string, name string) int {
	if exact := slices.Index(cells, name); exact >= 0 {
		return exact
	}
	return slices.IndexFunc(cells, func(cell string) bool { return Fold(cell) == Fold(name) })
}

func countFilled(cells []string) (filled int) {
	for _, cell := range cells {
		if cell != "" {
			filled++
		}
	}
	return filled
}
