// Package linkfile reads which suppliers' hotels are the same from a CSV file, as people and spreadsheets save it.
package linkfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"hotelsync/internal/catalogue"
	"hotelsync/internal/csvtable"
	"hotelsync/internal/model"
)

const maxBytes = 128 << 20

// Link is a row's hotels, two or more, which are all the same.
type Link struct {
	Line   int
	Hotels []catalogue.Ref
}

// Read returns the links in the order of the file. The suppliers' names are in lower case.
func Read(r io.Reader, suppliers []string) ([]Link, error) {
	content, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(content) > maxBytes:
		return nil, fmt.Errorf("it is larger than %d MB; split it", maxBytes>>20)
	case bytes.IndexByte(content, 0) >= 0:
		return nil, errors.New("it is no text file; save it as CSV in UTF-8")
	}
	form, err := findForm(content, suppliers)
	if err != nil {
		return nil, err
	}
	links, err := readLinks(csvtable.NewReader(bytes.NewReader(content), form.layout, maxBytes+1), form)
	if err == nil && len(links) == 0 {
		return nil, errors.New("no row has two hotels")
	}
	return links, err
}

func readLinks(reader *csvtable.Reader, form form) (links []Link, err error) {
	for {
		row, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return links, nil
		} else if err != nil {
			return nil, err
		}
		hotels, err := form.hotels(row)
		if err == nil {
			err = checkIDs(hotels)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", row.Line, err)
		}
		if len(hotels) > 1 { // a mapping also lists the hotels that only one supplier has
			links = append(links, Link{row.Line, hotels})
		}
	}
}

func checkIDs(hotels []catalogue.Ref) error {
	for _, hotel := range hotels {
		if err := model.CheckID(hotel.HotelID); err != nil {
			return fmt.Errorf("%w; save the file as CSV in UTF-8", err)
		}
	}
	return nil
}
