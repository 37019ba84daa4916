package main

import (
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
)

// target is a bound that a figure should keep.
type target struct {
	measure         string
	measured, bound float64
	unit            string
	isMinimum       bool
}

func (b *bench) wantAtLeast(measure string, measured, bound float64, unit string) {
	b.targets = append(b.targets, target{measure, measured, bound, unit, true})
}

func (b *bench) wantAtMost(measure string, measured, bound float64, unit string) {
	b.targets = append(b.targets, target{measure, measured, bound, unit, false})
}

func (t target) cells() []string {
	comparison, met := "at most", t.measured <= t.bound
	if t.isMinimum {
		comparison, met = "at least", t.measured >= t.bound
	}
	verdict := "MISSED"
	if met {
		verdict = "met"
	}
	return []string{t.measure, fmt.Sprintf("%s %g%s", comparison, t.bound, t.unit), fixed(t.measured, 2) + t.unit, verdict}
}

func printTargets(targets []target) {
	var rows [][]string
	for _, t := range targets {
		rows = append(rows, t.cells())
	}
	printTable("Targets", []string{"Measure", "Target", "Measured", "Verdict"}, rows)
}

// printTable writes Markdown that is also readable as it stands.
func printTable(title string, header []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	fmt.Printf("\n## %s\n\n", title)
	rule := make([]string, len(header))
	for i := range rule {
		rule[i] = "---"
	}
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 1, ' ', 0)
	for _, cells := range append([][]string{header, rule}, rows...) {
		fmt.Fprintf(w, "| %s\t|\n", strings.Join(cells, "\t| "))
	}
	w.Flush()
}

func fixed(value float64, decimals int) string { return fmt.Sprintf("%.*f", decimals, value) }

// costHeader names the cells of result.costs.
var costHeader = []string{"Seconds", "Own CPU s", "Peak MB", "WAL MB", "Tables MB", "Growth", "Rows written"}

func (r result) costs(firstLoad bool) []string {
	cells := []string{
		fixed(r.seconds, 2), fixed(r.cpuSeconds, 2), fixed(r.peakMB, 0),
		fixed(r.walMB, 1), fixed(r.tablesMB, 0), fixed(r.growthPercent, 1) + "%", fixed(r.rowsWritten, 0),
	}
	if r.peakMB == 0 {
		cells[1], cells[2] = "-", "-"
	}
	if firstLoad {
		cells[5] = "-"
	}
	return cells
}
