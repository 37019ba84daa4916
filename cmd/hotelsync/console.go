package main

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/term"
)

const (
	eraseLine       = "\r\x1b[K"
	lineUp          = "\x1b[A"
	wrapOff, wrapOn = "\x1b[?7l", "\x1b[?7h"
)

// console is standard error. It keeps a progress bar for each supplier below
// all that is written. It is safe for concurrent use.
type console struct {
	terminal bool

	mu   sync.Mutex
	out  io.Writer
	bars map[string]string // by supplier
}

func newConsole(out io.Writer) *console {
	return &console{terminal: isTerminal(out), out: out, bars: map[string]string{}}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (c *console) Write(text []byte) (int, error) { return c.writeAbove(c.out, text) }

// beside makes another stream keep clear of the bars, if it is a terminal too.
func (c *console) beside(other io.Writer) io.Writer {
	if !isTerminal(other) {
		return other
	}
	return writerFunc(func(text []byte) (int, error) { return c.writeAbove(other, text) })
}

func (c *console) writeAbove(to io.Writer, text []byte) (written int, err error) {
	c.redraw(func() { written, err = to.Write(text) })
	return written, err
}

func (c *console) setBar(supplier, bar string) { c.redraw(func() { c.bars[supplier] = bar }) }

func (c *console) removeBar(supplier string) { c.redraw(func() { delete(c.bars, supplier) }) }

// redraw takes the bars off the screen for the time of a change.
func (c *console) redraw(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.bars) > 0 {
		fmt.Fprint(c.out, eraseLine+strings.Repeat(lineUp+eraseLine, len(c.bars)-1))
	}
	change()
	if len(c.bars) == 0 {
		return
	}
	width := 0
	for supplier := range c.bars {
		width = max(width, len(supplier))
	}
	var lines []string
	for _, supplier := range slices.Sorted(maps.Keys(c.bars)) {
		lines = append(lines, fmt.Sprintf("%-*s%s", width, supplier, c.bars[supplier]))
	}
	// A line that wrapped would leave its first part behind.
	fmt.Fprint(c.out, wrapOff+strings.Join(lines, "\n")+wrapOn)
}
