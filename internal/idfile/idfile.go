// Package idfile reads hotel ids from a file as people and spreadsheets save it:
// one id on each line, or a CSV file with an id column.
package idfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"hotelsync/internal/csvtable"
	"hotelsync/internal/model"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxBytes = 128 << 20

// idHeaders are the names of the id column, the most telling first.
var idHeaders = []string{"hotelid", "hotelids", "propertyid", "hotelcode", "id", "ids"}

// Read returns the ids in the order of the file.
func Read(r io.Reader) ([]string, error) {
	content, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(content) > maxBytes {
		return nil, fmt.Errorf("it is larger than %d MB; split it, or run a full sync", maxBytes>>20)
	}
	ids, err := readIDs(content)
	switch {
	case err != nil && bytes.IndexByte(content, 0) >= 0:
		return nil, errors.New("it is no text file; save it as CSV in UTF-8")
	case err == nil && len(ids) == 0:
		return nil, errors.New("it holds no ids")
	}
	return ids, err
}

func readIDs(content []byte) (ids []string, err error) {
	layout := csvtable.FindLayout(content, idHeaders...)
	for reader := csvtable.NewReader(bytes.NewReader(content), layout, maxBytes+1); ; {
		row, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return ids, nil
		} else if err != nil {
			return nil, err
		}
		if strings.HasPrefix(row.Cells[0], "```") { // the fence round a list pasted from a chat or ticket
			continue
		}
		if err := checkRow(layout, row); err != nil {
			return nil, fmt.Errorf("line %d: %w", row.Line, err)
		}
		ids = append(ids, row.Cells[layout.IDColumn])
	}
}

func checkRow(layout csvtable.Layout, row csvtable.Row) error {
	if layout.Headings == nil && len(row.Filled()) > 1 {
		return errors.New("there are several columns and none is headed id or hotel_id; add that header, or quote an id that holds a separator")
	}
	id := row.Cell(layout.IDColumn)
	if err := layout.CheckID(row); errors.Is(err, csvtable.ErrTotals) {
		return fmt.Errorf("%w, and if %.80q is a hotel's id, give it as an argument", err, id)
	} else if err != nil {
		return err
	}
	if err := model.CheckID(id); err != nil {
		return fmt.Errorf("%w; save the file as CSV in UTF-8", err)
	}
	return nil
}
