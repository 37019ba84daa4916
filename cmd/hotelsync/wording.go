package main

import (
	"cmp"
	"io"
	"regexp"
)

// wording fits messages, which are written for a process with one supplier, to one of several.
// They then name the variables that count for it, and commands that can be pasted.
type wording struct {
	supplier string
	ownNames map[string]string // by the plain ones
}

var (
	variableName    = regexp.MustCompile(`\bHOTELSYNC_[A-Z0-9_]+`)
	advisedCommands = regexp.MustCompile(`\bhotelsync (accept|after-write|cancel|changes|failures|held|migrate|preview|remove|replay|show|status|sync|undo|verify)\b`)
)

func (w *wording) of(message string) string {
	if w.supplier == "" {
		return message
	}
	message = variableName.ReplaceAllStringFunc(message, func(plain string) string { return cmp.Or(w.ownNames[plain], plain) })
	return advisedCommands.ReplaceAllString(message, "hotelsync --supplier "+w.supplier+" $1")
}

// writer rewords each write by itself, so a message must come in one.
func (w *wording) writer(out io.Writer) io.Writer {
	return writerFunc(func(message []byte) (int, error) {
		if _, err := io.WriteString(out, w.of(string(message))); err != nil {
			return 0, err
		}
		return len(message), nil
	})
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }
