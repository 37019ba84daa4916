package mapping

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
	_ "time/tzdata" // the container image has no zone files

	"hotelsync/hotel"
	"hotelsync/internal/model/coltype"
	"hotelsync/upstream/internal/yamlnode"
)

// timeReader respells a time in ISO 8601, which every column's type reads.
type timeReader func(text string) (iso string, ok bool)

// timeEdits compiles a column's time_format and time_zone.
func (v *Vocabulary) timeEdits(n yamlnode.Node) (edits []edit) {
	zone := readZone(n.Get("time_zone"))
	if name := zone.String(); name != "" {
		v.Zones[name] = zone
	}
	if format := n.Get("time_format"); format.Present() {
		read, err := newTimeReader(format.Text(), zone)
		format.Check(err)
		edits = append(edits, respell(read))
	}
	if n.Get("time_zone").Present() {
		edits = append(edits, func(_ *mapper, text []byte) []byte { return coltype.InZone(text, zone) })
	}
	return edits
}

func readZone(n yamlnode.Node) *time.Location {
	if !n.Present() {
		return time.UTC
	}
	if fixed, err := time.Parse("-07:00", n.Text()); err == nil {
		_, offset := fixed.Zone()
		return time.FixedZone("", offset)
	}
	zone, err := time.LoadLocation(n.Text())
	if err != nil || zone == time.Local || n.Text() == "" { // rows must not depend on the machine
		n.Fail(`%q is no time zone; write a name such as Europe/Madrid, or an offset such as "+09:00"`, n.Text())
		return time.UTC
	}
	return zone
}

// respell gives no value for a text in another format, so that a later alternative can read it.
func respell(read timeReader) edit {
	return func(m *mapper, text []byte) []byte {
		trimmed := strings.TrimSpace(string(text))
		iso, ok := read(trimmed)
		if !ok && trimmed != "" {
			m.unknownCodes = append(m.unknownCodes, unknownCode{code: text, reason: hotel.NotInTimeFormat})
		}
		return []byte(iso)
	}
}

func newTimeReader(format string, zone *time.Location) (timeReader, error) {
	switch format {
	case "unix":
		return unixReader("s", zone), nil
	case "unix_ms":
		return unixReader("ms", zone), nil
	}
	return patternReader(format)
}

var decimal = regexp.MustCompile(`^-?\d+(\.\d+)?$`)

func unixReader(unit string, zone *time.Location) timeReader {
	return func(text string) (string, bool) {
		// A Duration spans 292 years, so milliseconds that are taken for seconds are refused.
		sinceEpoch, err := time.ParseDuration(text + unit)
		if err != nil || !decimal.MatchString(text) {
			return "", false
		}
		return time.Unix(0, 0).Add(sinceEpoch).In(zone).Format(time.RFC3339Nano), true
	}
}

// patternField is a part of a pattern, in the layout of package time.
type patternField struct {
	name string
	// padded is for a field that touches another, where only its width tells them apart.
	layout, padded string
}

const offsetLayout = "Z07:00"

var (
	patternFields = map[string]patternField{
		"YYYY": {"year", "2006", "2006"}, "YY": {"year", "06", "06"},
		"MMMM": {"month", "January", "January"}, "MMM": {"month", "Jan", "Jan"}, "MM": {"month", "1", "01"}, "M": {"month", "1", "01"},
		"DD": {"day", "2", "02"}, "D": {"day", "2", "02"},
		"HH": {"hour", "15", "15"}, "H": {"hour", "15", "15"}, "hh": {"hour", "3", "03"}, "h": {"hour", "3", "03"},
		"mm": {"minute", "04", "04"}, "ss": {"second", "05", "05"}, "A": {"half", "PM", "PM"}, "Z": {"offset", offsetLayout, offsetLayout},
	}
	patternToken = regexp.MustCompile(`Y+|M+|D+|H+|h+|m+|s+|(?s:.)`)
	// A letter, digit or underscore could mean something in a layout.
	reservedInLayout = regexp.MustCompile(`\w`)
)

func patternReader(pattern string) (timeReader, error) {
	layout, has, err := toLayout(pattern)
	if err != nil {
		return nil, err
	}
	var parts []string
	if has["year"] {
		parts = append(parts, time.DateOnly)
	}
	if has["hour"] {
		parts = append(parts, "15:04:05.999999999")
	}
	iso, layouts := strings.Join(parts, "T"), []string{layout}
	if has["offset"] {
		iso += offsetLayout
		layouts = append(layouts, strings.Replace(layout, offsetLayout, "Z0700", 1), strings.Replace(layout, offsetLayout, "Z07", 1))
	}
	return func(text string) (string, bool) {
		for _, layout := range layouts {
			if at, err := time.Parse(layout, strings.ToUpper(text)); err == nil {
				return at.Format(iso), true
			}
		}
		return "", false
	}, nil
}

// toLayout also returns the names of the pattern's fields.
func toLayout(pattern string) (layout string, has map[string]bool, err error) {
	has = map[string]bool{}
	tokens := patternToken.FindAllString(pattern, -1)
	isField := func(i int) bool { return i >= 0 && i < len(tokens) && patternFields[tokens[i]].name != "" }
	for i, token := range tokens {
		field := patternFields[token]
		switch {
		case !isField(i) && token != "T" && reservedInLayout.MatchString(token):
			return "", nil, fmt.Errorf("cannot read %q in the pattern; write unix, unix_ms, or a pattern of YYYY, YY, MM, MMM, MMMM, DD, HH, hh, mm, ss, A and Z", token)
		case !isField(i):
			layout += strings.ToUpper(token)
			continue
		case has[field.name]:
			return "", nil, fmt.Errorf("has the %s twice; MM is the month, and mm the minute", field.name)
		case isField(i-1) || isField(i+1) && tokens[i+1] != "A":
			layout += field.padded
		default:
			layout += field.layout
		}
		has[field.name] = true
	}
	switch {
	case has["year"] != has["month"] || has["year"] != has["day"] || !has["year"] && !has["hour"]:
		err = errors.New("needs a whole date, a time, or both, as in DD/MM/YYYY HH:mm; MM is the month, and mm the minute")
	case strings.Contains(pattern, "h") != has["half"]:
		err = errors.New("hh counts to 12, and goes with A for AM or PM; HH counts to 24")
	case !has["hour"] && (has["minute"] || has["second"] || has["offset"]):
		err = errors.New("mm, ss and Z need the hour, HH")
	}
	return layout, has, err
}
