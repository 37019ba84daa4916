// Package idfile reads hotel ids from a file as people and spreadsheets save it:
// one id on each line, or a CSV file with an id column.
package idfile

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"hotelsync/internal/model"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxBytes = 128 << 20
	// headerLines is how far down a header is looked for, past titles and notes.
	headerLines = 20
	separators  = ",;\t|"
)

// idHeaders are the names of the id column, the most telling first.
var idHeaders = []string{"hotelid", "hotelids", "propertyid", "hotelcode", "id", "ids"}

var (
	headerNoise = strings.NewReplacer(" ", "", "_", "", "-", "", "\u00a0", "")
	lineEnds    = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	rounded     = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+\d+$`)
	decimal     = regexp.MustCompile(`^\d+[.,]0+$`)
)

// Read returns the ids in the order of the file.
func Read(r io.Reader) ([]string, error) {
	content, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(content) > maxBytes {
		return nil, fmt.Errorf("it is larger than %d MB; split it, or run a full sync", maxBytes>>20)
	}
	ids, err := findLayout(lineEnds.Replace(string(content))).read()
	switch {
	case err != nil && bytes.IndexByte(content, 0) >= 0:
		return nil, errors.New("it is no text file; save it as CSV in UTF-8")
	case err == nil && len(ids) == 0:
		return nil, errors.New("it holds no ids")
	}
	return ids, err
}

// layout is the part of a file that holds ids, and where in its rows they stand.
type layout struct {
	body      string
	skipped   int // lines before the body
	separator rune
	column    int
	columns   int // of the header; 0 without one
}

func findLayout(text string) layout {
	rest := text
	widest := map[rune]int{} // the most filled cells in a line so far
	for skipped := 1; skipped <= headerLines && rest != ""; skipped++ {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		for _, separator := range separators {
			cells, _ := newReader(line, separator).Read() // a line that is no CSV is no header
			for i := range cells {
				cells[i] = strings.ToLower(headerNoise.Replace(cells[i]))
			}
			filled := countFilled(cells)
			for _, name := range idHeaders {
				// Below a line as wide as its own, ID is a value: Indonesia, or Idaho.
				isValue := name == "id" && filled > 1 && filled <= widest[separator]
				if column := slices.Index(cells, name); column >= 0 && !isValue {
					return layout{rest, skipped, separator, column, len(cells)}
				}
			}
			widest[separator] = max(widest[separator], filled)
		}
	}
	first := ','
	if at := strings.IndexAny(text, separators); at >= 0 {
		first = rune(text[at])
	}
	return layout{body: text, separator: first}
}

func countFilled(cells []string) (filled int) {
	for _, cell := range cells {
		if cell != "" {
			filled++
		}
	}
	return filled
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader
}

func (l layout) read() (ids []string, err error) {
	for reader := newReader(l.body, l.separator); ; {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return ids, nil
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, fmt.Errorf("line %d: %w; put a value that holds a quote in quotes, and double its own", l.skipped+bad.StartLine, bad.Err)
		}
		id, err := l.idIn(cells)
		if err != nil {
			line, _ := reader.FieldPos(0)
			return nil, fmt.Errorf("line %d: %w", l.skipped+line, err)
		}
		if id != "" {
			ids = append(ids, id)
		}
	}
}

// idIn returns "" for a blank row, and for the fence round a list pasted from a chat or ticket.
func (l layout) idIn(cells []string) (string, error) {
	for len(cells) > 0 && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	switch {
	case len(cells) == 0 || strings.HasPrefix(cells[0], "```"):
		return "", nil
	case l.columns == 0 && len(cells) > 1:
		return "", errors.New("there are several columns and none is headed id or hotel_id; add that header, or quote an id that holds a separator")
	case l.columns > 0 && len(cells) > l.columns:
		return "", errors.New("it has more columns than the header; quote a value that holds a separator")
	case l.column >= len(cells) || strings.TrimSpace(cells[l.column]) == "":
		return "", errors.New("its id is empty; fill it in or delete the row")
	}
	id := strings.TrimSpace(cells[l.column])
	if isTotalsRow(cells, id) {
		return "", fmt.Errorf("it looks like a row of totals; delete the row, and if %.80q is a hotel's id, give it as an argument", id)
	}
	if rounded.MatchString(id) {
		return "", fmt.Errorf("%s is a long id that a spreadsheet has rounded; format the column as text and save it again", id)
	}
	if decimal.MatchString(id) {
		return "", fmt.Errorf("%s is an id that was saved as a decimal number; format the column as text and save it again", id)
	}
	if err := model.CheckID(id); err != nil {
		return "", fmt.Errorf("%w; save the file as CSV in UTF-8", err)
	}
	return id, nil
}
