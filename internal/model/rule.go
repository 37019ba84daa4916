package model

import (
	"bytes"
	"strconv"

	"hotelsync/internal/model/coltype"
)

// rule is what one of the nine's columns asks of a value, beyond its type.
type rule struct {
	bounded        bool
	min, max       float64
	country        bool // two letters, in upper case
	falseByDefault bool
}

var binaryFalse = []byte{0}

// Encode turns a supplier's text into a field. Empty means absent, except for EmptyText.
func (c *Column) Encode(value []byte, scratch *[]byte) (field []byte, problem coltype.Problem) {
	switch {
	case IsEmptyText(value):
		return c.encodeEmptyText(scratch), ""
	case c.isFreeText():
		return coltype.CheckText(value)
	}
	field, problem = c.encode(value, scratch)
	if field != nil && problem == "" && c.Type.HoldsText() {
		_, problem = coltype.CheckText(value)
	}
	return field, problem
}

// isFreeText reports whether encode is no more than CleanText, as for most columns.
func (c *Column) isFreeText() bool {
	return c.Type.IsFreeText() && !c.rule.country && !c.rule.bounded && !c.rule.falseByDefault
}

// encode is coltype's Encode under the column's rule.
func (c *Column) encode(value []byte, scratch *[]byte) (field []byte, problem coltype.Problem) {
	if c.rule.country {
		return encodeCountry(bytes.TrimSpace(value), scratch)
	}
	field, problem = c.Type.Encode(value, scratch)
	switch {
	case field == nil && c.rule.falseByDefault:
		return binaryFalse, problem
	case field != nil && c.rule.bounded:
		if n := c.Type.Float(field); c.rule.min < n && n < c.rule.max {
			break
		}
		// The field may have been rounded onto a bound, so the text decides.
		if n, _ := strconv.ParseFloat(string(bytes.TrimSpace(value)), 64); n < c.rule.min || n > c.rule.max {
			return nil, coltype.OutOfRange
		}
	}
	return field, problem
}

func encodeCountry(value []byte, scratch *[]byte) ([]byte, coltype.Problem) {
	if len(value) == 0 {
		return nil, ""
	}
	start := len(*scratch)
	for _, letter := range value {
		letter &^= 'a' - 'A'
		if len(value) != 2 || letter < 'A' || letter > 'Z' {
			return nil, coltype.Unreadable
		}
		*scratch = append(*scratch, letter)
	}
	return (*scratch)[start:], ""
}
