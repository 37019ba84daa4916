package main

import (
	"errors"
	"fmt"
	"io"
	"sync/atomic"
)

// singleInput is standard input as a catalogue. A second reading would take its rest for the whole.
type singleInput struct {
	source io.Reader
	opened atomic.Bool
}

func (s *singleInput) open() (io.Reader, error) {
	if s.opened.Swap(true) {
		return nil, errors.New("the run was interrupted, and standard input cannot be read twice; give the command again")
	}
	return s.source, nil
}

// checkRead keeps the end of an earlier command's run from passing for a sync of this input.
func (s *singleInput) checkRead(runID int64) error {
	if s.opened.Load() {
		return nil
	}
	return fmt.Errorf("run %d had an earlier command's input, so this one's was not read; give the command again", runID)
}
