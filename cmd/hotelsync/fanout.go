package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"sync"
)

// order is when each supplier's text is printed.
type order int

const (
	asTheyEnd order = iota // for long work, where none should wait for the slowest
	asListed
)

// result is what came of one supplier's command, or of the catalogue's.
type result struct {
	name    string
	printed []byte
	err     error
	problem string // the error in that supplier's wording
}

// forEach gives a command to every supplier, and prints what comes of it.
// If boundToOne names a part of the command, it refuses to take more than one.
func (a *app) forEach(boundToOne string, when order, do func(*supplierCommand) error) error {
	commands, err := a.chooseSuppliers(0)
	if err != nil {
		return err
	}
	return a.giveTo(a.printer, commands, boundToOne, when, do)
}

func (a *app) giveTo(out printer, commands []*supplierCommand, boundToOne string, when order, do func(*supplierCommand) error) error {
	switch {
	case !a.several():
		commands[0].printTo(out.stdout)
		return a.runAlone(commands[0], do)
	case boundToOne != "" && len(commands) > 1:
		return a.needsOne(boundToOne)
	}
	return out.fanOut(commands, when, do)
}

func (p printer) fanOut(commands []*supplierCommand, when order, do func(*supplierCommand) error) error {
	results := sideBySide(commands, do, func(r result) {
		if !p.json && when == asTheyEnd {
			p.printResult(r)
		}
	})
	if p.json {
		return errors.Join(gravestOf(results), p.printResultsAsJSON(results))
	}
	if when == asListed {
		for _, r := range results {
			p.printResult(r)
		}
	}
	return gravestOf(results)
}

// sideBySide runs the commands at once, and logs their errors. It keeps what each
// prints apart, and calls ended for one at a time.
func sideBySide(commands []*supplierCommand, do func(*supplierCommand) error, ended func(result)) []result {
	results := make([]result, len(commands))
	var running sync.WaitGroup
	var ending sync.Mutex
	for i, c := range commands {
		running.Go(func() {
			var printed bytes.Buffer
			c.printTo(&printed)
			err := nameInterruption(c.contain(func() error { return do(c) }))
			complain(c.log, err)
			results[i] = result{name: c.name, printed: printed.Bytes(), err: err}
			if err != nil {
				results[i].problem = c.wording.of(err.Error())
			}
			ending.Lock()
			defer ending.Unlock()
			ended(results[i])
		})
	}
	running.Wait()
	return results
}

func gravestOf(results []result) error {
	var errs []error
	for _, r := range results {
		errs = append(errs, r.err)
	}
	return gravest(errs...)
}

func (p printer) printResult(r result) {
	text := string(r.printed)
	if text == "" {
		for line := range strings.SplitSeq(r.problem, "\n") {
			text += "Error: " + plain(line) + "\n"
		}
	}
	p.printf("== %s ==\n%s\n", r.name, text)
}

func (p printer) printResultsAsJSON(results []result) error {
	documents := map[string]json.RawMessage{}
	for _, r := range results {
		documents[r.name] = r.asJSON()
	}
	return printJSON(p, map[string]map[string]json.RawMessage{"suppliers": documents})
}

// asJSON gives what was printed, or else the error.
func (r result) asJSON() json.RawMessage {
	document := bytes.NewBuffer(r.printed)
	if document.Len() == 0 {
		_ = printJSON(printer{stdout: document}, map[string]string{"error": r.problem}) // text into memory cannot fail
	}
	return document.Bytes()
}
