package settings

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// parser turns variables into values, and collects every problem under its full name.
type parser struct {
	names    map[*string]string
	problems []error
	warnings []string
}

func (p *parser) check(name string, err error) {
	if err == nil {
		return
	}
	if !strings.HasPrefix(err.Error(), name+":") {
		err = fmt.Errorf("%s: %w", name, err)
	}
	p.problems = append(p.problems, err)
}

// unquote takes off the quotes that an env file has left round a value, so that they are its only problem.
// A credential may really have them, so it stays as it is and gets a warning.
func (p *parser) unquote(value *string, isCredential bool) {
	const kept = "the value begins and ends with a quote, which counts as part of it; remove the quotes, as docker's --env-file does not"
	text := *value
	if len(text) < 2 || text[0] != text[len(text)-1] || text[0] != '"' && text[0] != '\'' {
		return
	}
	if isCredential {
		p.warnings = append(p.warnings, p.names[value]+": "+kept)
		return
	}
	p.check(p.names[value], errors.New(kept))
	*value = text[1 : len(text)-1]
}

func (p *parser) refuse(value *string, wanted string, args ...any) {
	p.check(p.names[value], fmt.Errorf("%.60q is not %s", *value, fmt.Sprintf(wanted, args...)))
}

func (p *parser) require(value *string, why string) {
	name := p.names[value]
	failedToRead := slices.ContainsFunc(p.problems, func(err error) bool { return strings.HasPrefix(err.Error(), name+fileSuffix) })
	if *value == "" && !failedToRead {
		p.check(name, errors.New("not set; "+why))
	}
}

func (p *parser) whole(value *string, lowest, highest int) int {
	n, err := strconv.Atoi(*value)
	if err != nil || n < lowest || n > highest {
		p.refuse(value, "a whole number from %d to %d", lowest, highest)
		return 0
	}
	return n
}

// automatic gives 0 for "auto".
func (p *parser) automatic(value *string, highest int) int {
	if strings.EqualFold(*value, "auto") {
		return 0
	}
	n, err := strconv.Atoi(*value)
	if err != nil || n < 1 || n > highest {
		p.refuse(value, "auto or a whole number from 1 to %d", highest)
		return 0
	}
	return n
}

func (p *parser) number(value *string, highest float64) float64 {
	n, err := strconv.ParseFloat(*value, 64)
	if inRange := n >= 0 && n <= highest; err != nil || !inRange {
		p.refuse(value, "a number from 0 to %.0f", highest)
	}
	return n
}

func (p *parser) duration(value *string) time.Duration {
	d, err := time.ParseDuration(*value)
	if err != nil || d <= 0 {
		p.refuse(value, "a length of time above zero, such as 500ms, 30s, 15m or 48h; there is no unit for days")
	}
	return d
}

func (p *parser) boolean(value *string) bool {
	truth, err := strconv.ParseBool(*value)
	if err != nil {
		p.refuse(value, "true or false")
	}
	return truth
}

func (p *parser) choice(value *string, choices ...string) string {
	chosen := strings.ToLower(*value)
	if !slices.Contains(choices, chosen) {
		p.refuse(value, "one of %s", strings.Join(choices, ", "))
		return choices[0]
	}
	return chosen
}

// items cuts a list at commas and spaces.
func items(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

// webAddress does not repeat a bad value, which may hold a secret.
func (p *parser) webAddress(value *string) string {
	if u, err := url.Parse(*value); *value != "" && (err != nil || u.Host == "" || (u.Scheme != "http" && u.Scheme != "https")) {
		p.check(p.names[value], errors.New("not a URL that starts with http:// or https://"))
	}
	return *value
}
