// Package dbschema joins a model to a database. It makes the model's missing tables, reads their
// real types, and tells whether they can be synced, as their users have left them, without
// failing every hotel and without harm to rows that are not hotelsync's.
package dbschema

import (
	"fmt"
	"strings"
)

// Error lists what stands in the way, each with its way out.
type Error struct{ Problems []string }

func (e *Error) Error() string {
	return "the database is not fit for a run: " + strings.Join(e.Problems, ". Also, ")
}

func problem(format string, args ...any) error { return &Error{[]string{fmt.Sprintf(format, args...)}} }

// findings collects problems.
type findings []string

func (f *findings) add(format string, args ...any) { *f = append(*f, fmt.Sprintf(format, args...)) }

func (f *findings) err() error {
	if len(*f) == 0 {
		return nil
	}
	return &Error{*f}
}
