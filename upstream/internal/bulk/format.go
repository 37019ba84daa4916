package bulk

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"hotelsync/upstream/internal/split"
)

// The formats, as profiles spell them.
const JSON, CSV, XML = "json", "csv", "xml"

// startBytes is how much of a file may be looked at before it is read.
const startBytes = 64 << 10

// Layout says where a file has its hotels.
type Layout struct {
	Format string
	// List is nil if they are at the top.
	List *split.ListPath
	// MayBeAtTop is for a profile of pages, whose file is either a page or only hotels.
	MayBeAtTop bool
	Columns    split.Columns // for CSV
}

// Content says how to read a file's text.
type Content struct {
	Layout
	Limit     int // of a hotel's bytes
	Suppliers int // that share the process's memory
	ToUTF8    func(io.Reader) io.Reader
	// Excerpt makes some of the file's text fit for a message.
	Excerpt func([]byte) string
	// CheckRest is given what stands round the hotels that List led to.
	CheckRest func(rest []byte) error
}

// formatReader turns the texts of one file into entries.
type formatReader struct {
	Content
	file  *File
	yield func(split.Entry) error
	table *split.Table // nil but for CSV
}

var jsonLine = regexp.MustCompile(`(?m)^\s*\{"`)

func (r *formatReader) read(encoded io.Reader, member string) error {
	start, source := split.Peek(r.ToUTF8(encoded), startBytes, func(start []byte) bool {
		return !r.MayBeAtTop && len(start) >= 4 && bytes.HasPrefix(split.Signs(start), []byte("{"))
	})
	r.file.Start = start
	yield := func(e split.Entry) error {
		e.Member = member
		return r.yield(e)
	}
	switch seen := looksLike(start); {
	case seen == nothing && len(start) < startBytes:
		_, err := io.Copy(io.Discard, source) // it repeats the error, if that is why
		return err
	case r.Format == CSV:
		return r.readCSV(source, member)
	case r.Format == XML && (seen == xmlText || seen == nothing):
		return r.explain(split.XMLDocuments(source, r.List, r.Limit, yield, r.ended(r.List)))
	case r.Format == JSON && (seen == jsonText || seen == nothing || seen != binary && jsonLine.Match(start)): // a first line may be bad
		return r.readJSON(start, source, yield)
	default:
		return r.wrongFormat(seen)
	}
}

func (r *formatReader) wrongFormat(seen look) error {
	return fmt.Errorf("the file is not %s, but looks like %s; %s", strings.ToUpper(r.Format), seen, remedies[seen])
}

func (r *formatReader) readJSON(start []byte, source io.Reader, yield func(split.Entry) error) error {
	list := r.List
	if r.MayBeAtTop && !list.IsIn(start) {
		list = nil
	}
	if list != nil || split.OpensArray(start) {
		return r.explain(split.Documents(source, list, r.Limit, yield, r.ended(list)))
	}
	return split.Lines(source, r.Limit, func(e split.Entry) error {
		switch {
		case e.Unended && e.TooLarge:
			return fmt.Errorf("the file's last hotel, from line %d, is larger than HOTELSYNC_MAX_REPLY_MB allows; if that holds all the hotels, give bulk a root", e.Number)
		case e.Unended && !json.Valid(e.Text):
			return fmt.Errorf("the file is cut short or damaged: its last hotel, from line %d, is not whole JSON", e.Number)
		}
		return yield(e)
	})
}

func (r *formatReader) ended(list *split.ListPath) func(rest []byte) error {
	return func(rest []byte) error {
		r.file.documents++
		if list == nil {
			return nil
		}
		return r.CheckRest(rest)
	}
}

// explain words for a file what the readers of pages say.
func (r *formatReader) explain(err error) error {
	bad, isXML := errors.AsType[*split.XMLError](err)
	switch {
	case isXML && strings.Contains(bad.Cause, "unexpected EOF"):
		return fmt.Errorf("the file is cut short: its XML breaks off in line %d", bad.Line)
	case isXML && strings.Contains(bad.Cause, "invalid UTF-8"):
		return fmt.Errorf("the file is not UTF-8 in line %d; give the profile its charset, such as charset: windows-1252", bad.Line)
	case isXML:
		return fmt.Errorf("the file is not valid XML: %s", r.Excerpt([]byte(bad.Error())))
	case errors.Is(err, split.ErrSyntax):
		return fmt.Errorf("the file is cut short, or is not valid JSON%s", r.file.progress())
	case errors.Is(err, split.ErrTooLarge):
		return errors.New("what the file holds beside its hotels is larger than HOTELSYNC_MAX_REPLY_MB allows; check bulk's root")
	}
	return err
}

func (r *formatReader) readCSV(source io.Reader, member string) error {
	if r.table == nil {
		r.table = split.NewTable(r.Columns, r.Limit)
	}
	err := r.table.Add(source, member)
	missing, ok := errors.AsType[*split.NoHeadingError](err)
	if !ok {
		return err
	}
	if seen := looksLike(missing.Start); seen != plainText && seen != nothing {
		return r.wrongFormat(seen)
	}
	firstLine, _, _ := bytes.Cut(split.Signs(missing.Start), []byte("\n"))
	return fmt.Errorf("%w; the file begins: %s", err, r.Excerpt(firstLine))
}

// finish yields the hotels that had to wait for the file's end.
func (r *formatReader) finish() error {
	if r.table == nil {
		return nil
	}
	used := 0
	r.file.shareRead = func() float64 { return float64(used) / float64(r.table.Rows) }
	return r.table.Hotels(func(e split.Entry, rowsUsed int) error {
		used = rowsUsed
		return r.yield(e)
	})
}

func (r *formatReader) close() {
	if r.table != nil {
		r.table.Close()
	}
}
