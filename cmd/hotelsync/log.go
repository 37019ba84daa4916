package main

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/sirupsen/logrus"
)

// newLogger writes to out, which leads to the console.
func newLogger(out io.Writer, terminal bool, level, format string) *logrus.Logger {
	logger := logrus.New()
	logger.SetOutput(out)
	if parsed, err := logrus.ParseLevel(level); err == nil {
		logger.SetLevel(parsed)
	}
	if format == "text" || (format == "auto" && terminal) {
		logger.SetFormatter(readable{})
	} else {
		logger.SetFormatter(&logrus.JSONFormatter{TimestampFormat: "2006-01-02T15:04:05.000Z07:00", DisableHTMLEscape: true})
	}
	return logger
}

// readable formats lines for people. logrus's own text formatter passes a message's control characters to the terminal.
type readable struct{}

func (readable) Format(entry *logrus.Entry) ([]byte, error) {
	var line bytes.Buffer
	fmt.Fprintf(&line, "%s %-5s %s", entry.Time.Format(time.TimeOnly), strings.TrimSuffix(entry.Level.String(), "ing"), plain(entry.Message))
	for _, key := range slices.Sorted(maps.Keys(entry.Data)) {
		fmt.Fprintf(&line, "  %s=%s", key, plain(fmt.Sprint(entry.Data[key])))
	}
	line.WriteByte('\n')
	return line.Bytes(), nil
}

// complain reports the error that ends a command, a line for each problem.
func complain(log logrus.FieldLogger, err error) {
	if err == nil {
		return
	}
	for line := range strings.Lines(err.Error()) {
		line = strings.TrimSpace(line)
		if line != "" {
			log.Error(line)
		}
	}
}
