package dbschema

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hotelsync/internal/model"
)

// Draft is a guessed model, for its user to correct.
type Draft []DraftTable

// DraftTable is a guessed table, with a line of advice for each doubt.
type DraftTable struct {
	model.TableSpec
	Notes []string
	// LacksID says that it could not be told which column has the hotel's id.
	LacksID bool
}

// A value from the table could be another supplier's, whose rows a sync would then take for its own.
const scopePlaceholder = "CHANGE_ME"

// owner names the column that says whose a row is.
func (d *DraftTable) owner() string {
	if d.Parent != nil {
		return d.Parent.Column
	}
	return d.HotelID
}

// places reports whether the column has its place in the model outside columns.
func (d *DraftTable) places(column string) bool {
	return column == d.owner() || column == d.Position || slices.ContainsFunc(d.Scope, func(c model.Constant) bool { return c.Column == column })
}

// YAML writes the draft as a profile's model.
func (d Draft) YAML() string {
	var out strings.Builder
	out.WriteString("# Guessed from the tables: check each line. Delete the columns that are yours and not the\n" +
		"# supplier's. They keep their values; write: merge also keeps the rows' own ids.\n" +
		"model:\n  standard: false\n  tables:\n")
	for _, t := range d {
		fmt.Fprintf(&out, "    %s:\n", scalar(t.Name))
		for _, line := range t.lines() {
			fmt.Fprintf(&out, "      %s\n", line)
		}
	}
	return out.String()
}

func (d *DraftTable) lines() (lines []string) {
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	for _, note := range d.Notes {
		add("# %s", note)
	}
	if p := d.Parent; p != nil {
		add("parent: {table: %s, column: %s, references: %s}", scalar(p.Table), scalar(p.Column), scalar(p.References))
	} else {
		add("hotel_id: %s", scalar(d.HotelID))
	}
	if d.Scope != nil {
		add("scope: # the values that mark this supplier's rows")
		for _, constant := range d.Scope {
			add("  %s: %s", scalar(constant.Column), scalar(constant.Value))
		}
	}
	if d.Key != nil {
		var names []string
		for _, name := range d.Key {
			names = append(names, scalar(name))
		}
		add("key: [%s]", strings.Join(names, ", "))
	}
	if d.Position != "" {
		add("position: %s", scalar(d.Position))
	}
	if d.Merge {
		add("write: merge")
	}
	for _, constant := range d.OnDrop {
		add("on_drop: {%s: %s} # others refer to these rows, so one that the supplier drops stays", scalar(constant.Column), constant.Value)
	}
	if d.Columns != nil {
		add("columns:")
	}
	for _, column := range d.Columns {
		add("  %s: %s", scalar(column.Name), scalar(column.Type))
	}
	return lines
}

var (
	plainScalar = regexp.MustCompile(`^[A-Za-z_]([\w.() ]*[\w)])?$`)
	yamlKeyword = regexp.MustCompile(`(?i)^(null|true|false|yes|no|on|off|y|n)$`)
)

// scalar quotes a text unless YAML reads it as it is. Go's escapes are YAML's too, and are safe on a terminal.
func scalar(text string) string {
	if plainScalar.MatchString(text) && !yamlKeyword.MatchString(text) {
		return text
	}
	return strconv.Quote(text)
}
