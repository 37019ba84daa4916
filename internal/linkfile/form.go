package linkfile

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hotelsync/internal/catalogue"
	"hotelsync/internal/csvtable"
)

// afterName is what may follow a supplier's name in the heading of its ids.
var afterName = []string{"", "id", "code", "hotelid", "hotelcode", "propertyid"}

// refLike is a cell that is meant as SUPPLIER:ID, unlike a URL, a time or a note.
var refLike = regexp.MustCompile(`^[A-Za-z][\w-]*:[^\s/]`)

// form is how a file gives its hotels: in columns that are headed by suppliers' names, or else as SUPPLIER:ID in any column.
type form struct {
	layout    csvtable.Layout
	suppliers []string
	columns   []column
}

type column struct {
	supplier string
	index    int
}

// findForm looks for the first line that has suppliers' names as headings, or a link. What is above it is a title.
func findForm(content []byte, suppliers []string) (form, error) {
	for skipped := range csvtable.HeadingLines {
		best, mostRefs := form{}, 0
		for _, separator := range csvtable.Separators {
			f := form{layout: csvtable.Layout{Separator: separator, HeadingLine: skipped}, suppliers: suppliers}
			row, err := csvtable.NewReader(bytes.NewReader(content), f.layout, maxBytes+1).Read()
			if err != nil {
				continue
			}
			columns := headedColumns(row.Cells, suppliers)
			if len(columns) > 1 {
				f.columns, f.layout.Headings = columns, row.Cells
				f.layout.HeadingLine = row.Line + strings.Count(strings.Join(row.Cells, ""), "\n")
				return f, nil
			}
			refs := f.countRefs(row.Cells)
			if refs > mostRefs {
				best, mostRefs = f, refs
			}
		}
		if mostRefs > 0 {
			return best, nil
		}
	}
	return form{}, fmt.Errorf("it has neither rows of two SUPPLIER:ID, nor two columns that are headed by suppliers' names; HOTELSYNC_SUPPLIERS has %s", strings.Join(suppliers, ", "))
}

func headedColumns(headings, suppliers []string) (columns []column) {
	for i, heading := range headings {
		for _, supplier := range suppliers {
			rest, found := strings.CutPrefix(csvtable.Fold(heading), csvtable.Fold(supplier))
			if found && slices.Contains(afterName, rest) {
				columns = append(columns, column{supplier, i})
				break
			}
		}
	}
	return columns
}

// countRefs counts misspelt suppliers too if there are two, so that a first row with such is reported and not taken for a title.
func (f form) countRefs(cells []string) int {
	known, misspelt := 0, 0
	for _, cell := range cells {
		if _, ok := f.ref(cell); ok {
			known++
		} else if refLike.MatchString(cell) {
			misspelt++
		}
	}
	if known == 0 && misspelt < 2 {
		return 0
	}
	return known + misspelt
}

func (f form) ref(cell string) (catalogue.Ref, bool) {
	ref, err := catalogue.ParseRef(cell)
	return ref, err == nil && slices.Contains(f.suppliers, ref.Supplier)
}

func (f form) hotels(row csvtable.Row) ([]catalogue.Ref, error) {
	if f.columns == nil {
		return f.refsIn(row)
	}
	var hotels []catalogue.Ref
	for _, c := range f.columns {
		cell := row.Cell(c.index)
		if cell == "" {
			continue
		}
		f.layout.IDColumn = c.index
		if err := f.layout.CheckID(row); err != nil {
			return nil, err
		}
		ref, ok := f.ref(cell)
		if !ok || ref.Supplier != c.supplier {
			ref = catalogue.Ref{Supplier: c.supplier, HotelID: cell}
		}
		hotels = append(hotels, ref)
	}
	return hotels, nil
}

func (f form) refsIn(row csvtable.Row) (hotels []catalogue.Ref, err error) {
	for _, cell := range row.Cells {
		if ref, ok := f.ref(cell); ok {
			hotels = append(hotels, ref)
		} else if refLike.MatchString(cell) {
			return nil, fmt.Errorf("%.80q names no supplier of HOTELSYNC_SUPPLIERS, which has %s", cell, strings.Join(f.suppliers, ", "))
		}
	}
	if len(hotels) < 2 {
		return nil, fmt.Errorf("it needs two hotels, each as SUPPLIER:ID in a column of its own, and has %d; complete or delete the row", len(hotels))
	}
	return hotels, nil
}
