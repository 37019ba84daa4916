package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// plain escapes what a terminal would act on, so that a supplier's text stays text.
func plain(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

var english = message.NewPrinter(language.English)

// count writes a number with thousands separators.
func count[N int | int64](n N) string { return english.Sprint(n) }

func span(seconds float64) string {
	d := time.Duration(min(seconds, 1e9) * float64(time.Second))
	if d < 10*time.Second {
		return d.Round(100 * time.Millisecond).String()
	}
	return d.Round(time.Second).String()
}

func clock(t time.Time) string { return t.Local().Format(time.DateTime) }

// printer writes results, as text or as JSON.
type printer struct {
	stdout io.Writer
	json   bool
}

func (p printer) printf(format string, args ...any) { fmt.Fprintf(p.stdout, format, args...) }

func printJSON[T any](p printer, document T) error {
	encoder := json.NewEncoder(p.stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(document)
}

// printTable aligns the rows. Every cell goes through plain.
func (p printer) printTable(rows [][]string) {
	var aligned strings.Builder
	w := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for _, cell := range row {
			fmt.Fprint(w, plain(cell), "\t")
		}
		fmt.Fprintln(w)
	}
	w.Flush()
	for line := range strings.Lines(aligned.String()) {
		p.printf("%s\n", strings.TrimRight(line, " \n"))
	}
}

func shorten(text string, runes int) string {
	if all := []rune(text); len(all) > runes {
		return string(all[:runes-1]) + "…"
	}
	return text
}
