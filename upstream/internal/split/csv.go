package split

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-faster/jx"

	"hotelsync/internal/csvtable"
	"hotelsync/upstream/internal/spool"
)

const (
	// RowsMember is where a hotel from CSV has all its rows.
	RowsMember = "rows"

	headingBytes, sortedRunBytes = 256 << 10, 16 << 20
)

// Columns is what a profile reads of a CSV file.
type Columns struct {
	ID    string
	Names []string // all that its paths spell out
}

// Table makes one hotel of the rows that share an id. As they may be far apart, no hotel is whole before the last row.
type Table struct {
	columns Columns
	limit   int
	layout  csvtable.Layout
	members []string // for each column; "" if it has no heading
	numbers decimalSigns
	rows    spool.Sorter[tableRow]
	// Rows counts those that have been read.
	Rows int
}

type tableRow struct {
	Line    int
	Member  string
	JSON    []byte
	Problem string
}

// NewTable takes the limit of a row's bytes, and of a hotel's. The caller closes it.
func NewTable(columns Columns, limit int) *Table {
	return &Table{columns: columns, limit: limit, rows: spool.Sorter[tableRow]{RunBytes: sortedRunBytes}}
}

// Close frees the room on disk.
func (t *Table) Close() { t.rows.Close() }

// Add reads a file, or a member of an archive. One without headings goes on with the columns of the one before.
func (t *Table) Add(text io.Reader, member string) error {
	start, text := Peek(text, headingBytes, nil)
	if err := t.findHeadings(start); err != nil {
		return err
	}
	for reader := csvtable.NewReader(text, t.layout, t.limit); ; {
		row, err := reader.Read()
		if err == io.EOF { //nolint:errorlint // a wrapped one is a source cut short
			return nil
		} else if errors.Is(err, csvtable.ErrRowTooLarge) {
			return fmt.Errorf("%w; HOTELSYNC_MAX_REPLY_MB sets the limit", err)
		} else if err != nil {
			return err
		}
		if err := t.addRow(row, member); err != nil {
			return &csvtable.RowError{Line: row.Line, Err: err}
		}
	}
}

var errNotUTF8 = errors.New("it is not UTF-8; save the file as UTF-8, or give the profile its charset, such as charset: windows-1252")

func (t *Table) findHeadings(start []byte) error {
	layout := csvtable.FindLayout(start, t.columns.ID)
	switch {
	case layout.Headings == nil && t.members != nil:
		t.layout.HeadingLine = 0
		return nil
	case layout.Headings == nil:
		return &NoHeadingError{Name: t.columns.ID, Start: start}
	case !allUTF8(layout.Headings):
		return &csvtable.RowError{Line: layout.HeadingLine, Err: errNotUTF8}
	}
	layout.Headings = csvtable.Row{Cells: layout.Headings}.Filled()
	t.layout, t.members = layout, make([]string, len(layout.Headings))
	for i, heading := range layout.Headings {
		name := t.memberFor(heading)
		if slices.Contains(t.members[:i], name) && slices.Contains(t.columns.Names, name) {
			return &csvtable.RowError{Line: layout.HeadingLine, Err: fmt.Errorf("two columns are headed %q; rename one", name)}
		}
		t.members[i] = name
	}
	return nil
}

// NoHeadingError is a file without the id's column.
type NoHeadingError struct {
	Name  string
	Start []byte // of the file
}

func (e *NoHeadingError) Error() string {
	return fmt.Sprintf("no column is headed %q, bulk's id, in its first %d lines", e.Name, csvtable.HeadingLines)
}

// memberFor returns the heading as the profile spells it.
func (t *Table) memberFor(heading string) string {
	if slices.Contains(t.columns.Names, heading) {
		return heading
	}
	for _, name := range t.columns.Names {
		if csvtable.Fold(name) == csvtable.Fold(heading) && !slices.Contains(t.layout.Headings, name) {
			return name
		}
	}
	return heading
}

func allUTF8(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return !utf8.ValidString(cell) })
}

func (t *Table) addRow(row csvtable.Row, member string) error {
	short := len(row.Cells) < len(t.members)
	switch {
	case slices.Equal(row.Filled(), t.layout.Headings): // as where files were joined
		return nil
	case short && row.Unended && len(row.Cells) > 1:
		return errors.New("the file is cut short within this row")
	case !allUTF8(row.Cells):
		return errNotUTF8
	}
	t.Rows++
	kept := tableRow{Line: row.Line, Member: member}
	if err := t.layout.CheckID(row); err != nil {
		kept.Problem = err.Error()
	} else if short {
		kept.Problem = fmt.Sprintf("it has %d of the header's %d columns; quote a value that holds a line break, and delete a note", len(row.Cells), len(t.members))
	} else {
		kept.JSON = t.encode(row)
	}
	return t.rows.Add(strings.Clone(row.Cell(t.layout.IDColumn)), kept, cap(kept.JSON)+len(kept.Problem))
}

func (t *Table) encode(row csvtable.Row) []byte {
	e := jx.GetEncoder()
	defer jx.PutEncoder(e)
	e.ObjStart()
	for i, name := range t.members {
		if name != "" {
			t.numbers.note(row.Cells[i])
			e.FieldStart(name)
			e.Str(row.Cells[i])
		}
	}
	e.ObjEnd()
	return slices.Clone(e.Bytes())
}

// Hotels yields them in the order of their ids. A hotel with a bad row is left out, lest it lose what that row held.
// Each call of yield is told how many rows have been used.
func (t *Table) Hotels(yield func(e Entry, rowsUsed int) error) error {
	h := tableHotel{text: bounded{limit: t.limit}}
	used, numbers := 0, t.numbers.style(t.layout.Separator)
	finish := func() error {
		if h.first.JSON == nil || h.damaged {
			return nil
		}
		h.text.add([]byte("],"))
		h.text.add(h.first.JSON[len("{"):])
		return yield(Entry{Text: h.text.text, Number: h.first.Line, Member: h.first.Member, TooLarge: h.text.over, Numbers: numbers}, used)
	}
	err := t.rows.Each(func(id string, row tableRow) error {
		if id != h.id {
			if err := finish(); err != nil {
				return err
			}
			h.text.reset()
			h = tableHotel{id: id, text: h.text}
		}
		used++
		if row.Problem == "" {
			h.add(row)
			return nil
		}
		h.damaged = true
		return yield(Entry{Number: row.Line, Member: row.Member, Problem: "is left out, with any other rows of its id: " + row.Problem}, used)
	})
	if err != nil {
		return err
	}
	return finish()
}

type tableHotel struct {
	id      string
	first   tableRow
	text    bounded
	damaged bool
}

func (h *tableHotel) add(row tableRow) {
	if h.first.JSON == nil {
		h.first = row
		h.text.add([]byte(`{"` + RowsMember + `":[`))
	} else {
		h.text.add([]byte(","))
	}
	h.text.add(row.JSON)
}
