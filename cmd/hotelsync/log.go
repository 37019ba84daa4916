package main

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/sirupsen/logrus"
	"golang.org/x/term"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (a *app) setUpLog(level, format string) {
	a.log = a.logger
	a.logger.SetOutput(a.stderr)
	if parsed, err := logrus.ParseLevel(level); err == nil {
		a.logger.SetLevel(parsed)
	}
	if format == "text" || (format == "auto" && a.terminal) {
		a.logger.SetFormatter(readable{clearLine: a.terminal})
	} else {
		a.logger.SetFormatter(&logrus.JSONFormatter{TimestampFormat: "2006-01-02T15:04:05.000Z07:00", DisableHTMLEscape: true})
	}
}

// readable formats lines for people. logrus's own text formatter passes a
// message's control characters to the terminal, and would write over the progress bar.
type readable struct{ clearLine bool }

const eraseLine = "\r\x1b[K"

func (r readable) Format(entry *logrus.Entry) ([]byte, error) {
	var line bytes.Buffer
	if r.clearLine {
		line.WriteString(eraseLine)
	}
	fmt.Fprintf(&line, "%s %-5s %s", entry.Time.Format(time.TimeOnly), strings.TrimSuffix(entry.Level.String(), "ing"), plain(entry.Message))
	for _, key := range slices.Sorted(maps.Keys(entry.Data)) {
		fmt.Fprintf(&line, "  %s=%s", key, plain(fmt.Sprint(entry.Data[key])))
	}
	line.WriteByte('\n')
	return line.Bytes(), nil
}

// complain reports the error that ends a command, a line for each problem.
func (a *app) complain(err error) {
	if err == nil {
		return
	}
	for line := range strings.Lines(err.Error()) {
		line = strings.TrimSpace(line)
		if line != "" {
			a.log.Error(line)
		}
	}
}
