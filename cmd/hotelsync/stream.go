package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"strings"
)

// stream prints a list that may be too long for memory: as a JSON array, or as lines with tabs between the cells.
type stream[T any] struct {
	out     *bufio.Writer
	json    bool
	cells   func(T) []string
	written int
}

func newStream[T any](p printer, cells func(T) []string) *stream[T] {
	return &stream[T]{out: bufio.NewWriter(p.stdout), json: p.json, cells: cells}
}

func (s *stream[T]) write(item T) error {
	s.written++
	if !s.json {
		cells := s.cells(item)
		for i, cell := range cells {
			cells[i] = plain(cell)
		}
		_, err := fmt.Fprintln(s.out, strings.Join(cells, "\t"))
		return err
	}
	encoded, err := json.Marshal(item)
	if err != nil {
		return err
	}
	before := ","
	if s.written == 1 {
		before = "["
	}
	_, err = fmt.Fprintf(s.out, "%s\n  %s", before, encoded)
	return err
}

func (s *stream[T]) finish() error {
	switch {
	case s.json && s.written == 0:
		fmt.Fprintln(s.out, "[]")
	case s.json:
		fmt.Fprintln(s.out, "\n]")
	}
	return s.out.Flush()
}
