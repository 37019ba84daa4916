package split

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"strings"
)

// Lines yields JSON values that each begin on a new line, and stops at the first error.
//
// In valid JSON, a line break is within a value exactly if a sign that needs more stands before it,
// or one that cannot begin a value stands after it. So the ends of lines are enough to tell. Counting
// brackets would be slower, and one damaged line would cost all that follow.
func Lines(source io.Reader, limit int, yield func(Entry) error) error {
	l := &lines{reader: bufio.NewReaderSize(source, bufferBytes), value: bounded{limit: limit}, yield: yield, number: 1}
	for {
		next, indent, err := l.skipBlanks()
		if err == io.EOF { //nolint:errorlint // a wrapped one is a source cut short
			return l.endValue(true)
		} else if err != nil && json.Valid(l.text()) {
			return cmp.Or(l.endValue(false), err)
		} else if err != nil {
			return err
		}
		if !l.continuesWith(next, indent) {
			if err := l.endValue(false); err != nil {
				return err
			}
			l.first, l.indent, l.aligned = l.number, indent, true
		}
		l.aligned = l.aligned && next == '{' && indent == l.indent
		if err := l.takeLine(); err != nil {
			return err
		}
	}
}

type lines struct {
	reader *bufio.Reader
	yield  func(Entry) error
	number int  // of the line that is read next
	ended  bool // the latest line had a newline
	single bool // the previous value took one line

	// Of the value that is being gathered:
	value         bounded
	count         int // of its lines
	first, indent int // of its first line
	last          byte
	aligned       bool // each line begins as one of JSON Lines would
}

// skipBlanks returns the next line's first sign, and how far that is indented.
func (l *lines) skipBlanks() (next byte, indent int, err error) {
	for {
		next, err = l.reader.ReadByte()
		switch {
		case err != nil:
			return 0, 0, err
		case next == '\n':
			l.number, indent = l.number+1, 0
			if l.count > 0 && l.aligned {
				l.value.add([]byte{next}) // which keeps the lines' numbers
			}
		case next == ' ' || next == '\t' || next == '\r':
			indent++
		default:
			return next, indent, l.reader.UnreadByte()
		}
	}
}

func (l *lines) continuesWith(next byte, indent int) bool {
	switch {
	case l.count == 0:
		return false
	case strings.IndexByte("{[,:", l.last) >= 0:
		return true
	case strings.IndexByte("}],:", next) >= 0:
		return l.count > 1 || !json.Valid(l.text())
	}
	return l.count > 1 && indent > l.indent // a comma is missing, which must not make a hotel of a room
}

func (l *lines) takeLine() error {
	l.count++
	l.number++
	for {
		piece, err := l.reader.ReadSlice('\n')
		l.value.add(piece)
		if signs := bytes.TrimRight(piece, " \t\r\n"); len(signs) > 0 {
			l.last = signs[len(signs)-1]
		}
		l.ended = err == nil
		if err == io.EOF {
			return nil
		} else if !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
	}
}

func (l *lines) text() []byte { return trimLine(l.value.text) }

func trimLine(text []byte) []byte { return bytes.TrimSpace(bytes.TrimPrefix(text, byteOrderMark)) }

func (l *lines) endValue(atEnd bool) error {
	e := Entry{Text: l.text(), Number: l.first, TooLarge: l.value.over, Unended: atEnd && (!l.ended || l.count > 1)}
	count, afterSingle := l.count, l.single
	defer l.value.reset()
	l.count, l.single = 0, count == 1
	switch {
	case len(e.Text) == 0 && !e.TooLarge:
		return nil
	case count > 1 && l.aligned && !e.TooLarge && (!atEnd || afterSingle) && !json.Valid(e.Text):
		return l.yieldEachLine(e.Text, atEnd && !l.ended)
	}
	return l.yield(e)
}

// yieldEachLine is for JSON Lines in which a line was cut where it seemed to go on.
func (l *lines) yieldEachLine(text []byte, unended bool) error {
	number := l.first
	for line := range bytes.Lines(text) {
		e := Entry{Text: trimLine(line), Number: number, Unended: unended && !bytes.HasSuffix(line, []byte("\n"))}
		number++
		if len(e.Text) == 0 {
			continue
		}
		if err := l.yield(e); err != nil {
			return err
		}
	}
	return nil
}
