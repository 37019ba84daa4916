package csvtable

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"
)

// ErrRowTooLarge is wrapped in a *RowError.
var ErrRowTooLarge = errors.New("the row is too large, or a quote in it is never closed")

// RowError is a row past which the file cannot be read.
type RowError struct {
	Line int
	Err  error
}

func (e *RowError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *RowError) Unwrap() error { return e.Err }

// Row is a row that is not empty.
type Row struct {
	Cells   []string // without the space round them
	Line    int      // where it begins
	Unended bool     // it is the last, and has no line end
}

// Filled returns the cells up to the last that is not empty.
func (r Row) Filled() []string {
	cells := r.Cells
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// Reader reads the rows below the headings.
type Reader struct {
	layout Layout
	lines  *lineFeed
	csv    *csv.Reader
}

// NewReader takes the whole text, from its first line.
func NewReader(text io.Reader, layout Layout, maxRowBytes int) *Reader {
	lines := &lineFeed{scanner: bufio.NewScanner(text), limit: maxRowBytes, skip: layout.HeadingLine}
	lines.scanner.Buffer(nil, maxRowBytes)
	lines.scanner.Split(splitLine)
	return &Reader{layout: layout, lines: lines, csv: newCSV(lines, layout.Separator)}
}

func newCSV(text io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(text)
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader
}

// Read returns io.EOF after the last row.
func (r *Reader) Read() (Row, error) {
	for {
		row, err := r.next()
		if err != nil || len(row.Filled()) > 0 {
			return row, err
		}
	}
}

func (r *Reader) next() (Row, error) {
	r.lines.row = r.lines.row[:0]
	cells, err := r.csv.Read()
	if errors.Is(err, csv.ErrBareQuote) {
		// A quote within a cell, as in 32" TV, is harmless. To be as lax with one that opens a cell would lose rows.
		lax := newCSV(bytes.NewReader(r.lines.row), r.layout.Separator)
		lax.LazyQuotes = true
		cells, err = lax.Read()
	}
	if bad, ok := errors.AsType[*csv.ParseError](err); ok {
		return Row{}, &RowError{r.lines.first, fmt.Errorf("%w; put a value that holds a quote in quotes, and double its own", bad.Err)}
	} else if err != nil {
		return Row{}, err
	}
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return Row{Cells: cells, Line: r.lines.first, Unended: r.lines.unended}, nil
}

// lineFeed gives at most one line in a read, ended by LF. So csv.Reader reads no further than its row, whose size is known.
type lineFeed struct {
	scanner       *bufio.Scanner
	limit, skip   int
	number, first int    // of the latest line, and of the row's first
	row, unread   []byte // the row so far, and the end of it that has not been given
	unended       bool
}

func (f *lineFeed) Read(into []byte) (int, error) {
	for len(f.unread) == 0 {
		if err := f.advance(); err != nil {
			return 0, err
		}
	}
	n := copy(into, f.unread)
	f.unread = f.unread[n:]
	return n, nil
}

func (f *lineFeed) advance() error {
	if len(f.row) == 0 {
		f.first = f.number + 1
	}
	more := f.scanner.Scan()
	switch err := f.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong), len(f.row) > f.limit:
		return &RowError{f.first, ErrRowTooLarge}
	case err != nil:
		return err
	case !more:
		return io.EOF
	}
	f.number++
	line := bytes.TrimRight(f.scanner.Bytes(), "\r\n")
	f.unended = len(line) == len(f.scanner.Bytes())
	line = bytes.TrimPrefix(line, []byte("\uFEFF"))
	if f.number > f.skip && len(line)+len(f.row) > 0 {
		from := len(f.row)
		f.row = append(append(f.row, line...), '\n')
		f.unread = f.row[from:]
	}
	return nil
}

// splitLine gives a line with its end, which is LF, CRLF or CR.
func splitLine(text []byte, atEOF bool) (length int, line []byte, err error) {
	length = bytes.IndexAny(text, "\r\n") + 1
	switch {
	case length == 0 && atEOF && len(text) > 0:
		length = len(text)
	case length == 0, length == len(text) && text[length-1] == '\r' && !atEOF:
		return 0, nil, nil
	case bytes.HasPrefix(text[length-1:], []byte("\r\n")):
		length++
	}
	return length, text[:length], nil
}
