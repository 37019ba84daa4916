package coltype

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgtype"
)

const identifier = `([\pL_][\pL\pN_$]*|"(?:[^"\x00]|"")+"|U&"(?:[^"\\\x00]|""|\\\\|\\007B)+")`

var (
	arraySuffix = regexp.MustCompile(`(?i)(\s*\[\s*\d*\s*\]|\s+array(\s*\[\s*\d+\s*\])?)$`)
	modifiers   = regexp.MustCompile(`\(\s*(\d{1,9})\s*(?:,\s*(-?\d{1,9})\s*)?\)`)
	typeName    = regexp.MustCompile(`^(?:` + identifier + `\.)?` + identifier + `$`)
)

// refused are PostgreSQL's own names that would otherwise pass for an enum's or a domain's.
var refused = strings.Fields(`interval bytea money inet cidr macaddr macaddr8 bit varbit xml timetz
	point line lseg box path polygon circle tsvector tsquery jsonpath name oid xid xid8 cid tid pg_lsn pg_snapshot txid_snapshot
	regclass regtype regproc regconfig serial smallserial bigserial serial2 serial4 serial8
	int4range int8range numrange tsrange tstzrange daterange
	int4multirange int8multirange nummultirange tsmultirange tstzmultirange datemultirange`)

// Parse reads a type as a profile writes it, without a database.
func Parse(declared string) (Type, error) {
	declared = strings.TrimSpace(declared)
	if i := slices.IndexFunc(builtIns, func(b builtIn) bool { return b.name == declared }); i >= 0 { // the usual case
		return builtIns[i].declaredAs(declared, nil)
	}
	name := arraySuffix.ReplaceAllString(declared, "")
	if arraySuffix.MatchString(name) {
		return Type{}, fmt.Errorf("type %q is not supported; use an array of one dimension, or jsonb", declared)
	}
	t, err := parseScalar(name)
	if err == nil && name != declared {
		t = arrayOf(t)
	}
	return t, err
}

func parseScalar(declared string) (Type, error) {
	words, numbers := splitModifiers(declared)
	for _, b := range builtIns {
		if b.name == words || slices.Contains(b.aliases, words) {
			return b.declaredAs(words, numbers)
		}
	}
	parts := typeName.FindStringSubmatch(declared)
	if parts == nil || slices.Contains(refused, words) {
		return Type{}, unsupported(declared)
	}
	sql := requote(parts[2])
	if parts[1] != "" {
		sql = requote(parts[1]) + "." + sql
	}
	return Type{SQL: sql, Unresolved: true}, nil
}

// splitModifiers turns "TIME(3) with time zone" into "time with time zone" and 3.
func splitModifiers(declared string) (words string, numbers []int) {
	if found := modifiers.FindStringSubmatch(declared); found != nil {
		declared = strings.Replace(declared, found[0], " ", 1)
		for _, digits := range found[1:] {
			if n, err := strconv.Atoi(digits); err == nil {
				numbers = append(numbers, n)
			}
		}
	}
	return strings.Join(strings.Fields(strings.ToLower(declared)), " "), numbers
}

// PostgreSQL's limits on a type's modifiers.
const (
	maxLength       = 10 << 20
	maxPrecision    = 1000
	maxSecondDigits = 6
	realBits        = 24
	doubleBits      = 53
)

func (b builtIn) declaredAs(words string, numbers []int) (Type, error) {
	if len(numbers) == 0 && b.kind == Char && words != "bpchar" {
		numbers = []int{1}
	}
	if len(numbers) == 0 {
		return b.with(noTypmod), nil
	}
	n, scale := numbers[0], 0
	if len(numbers) == 2 {
		scale = numbers[1]
	}
	between := func(least, most int) bool { return len(numbers) == 1 && least <= n && n <= most }
	takes := "no length or precision"
	switch {
	case b.kind == Char || b.oid == pgtype.VarcharOID:
		if between(1, maxLength) {
			return b.with(int32(n + typmodOffset)), nil
		}
		takes = fmt.Sprintf("a length from 1 to %d", maxLength)
	case b.kind == Numeric:
		if n >= 1 && max(n, scale, -scale) <= maxPrecision {
			return b.with(int32(n<<16|scale&0x7ff) + typmodOffset), nil
		}
		takes = fmt.Sprintf("a precision from 1 to %d and a scale from -%[1]d to %[1]d", maxPrecision)
	case b.kind == Time || b.kind == Timestamp || b.kind == Timestamptz:
		if between(0, maxSecondDigits) {
			return b.with(int32(n)), nil
		}
		takes = fmt.Sprintf("a precision from 0 to %d", maxSecondDigits)
	case words == "float":
		if between(1, realBits) {
			return Parse("real")
		}
		if between(1, doubleBits) {
			return b.with(noTypmod), nil
		}
		takes = fmt.Sprintf("a precision from 1 to %d", doubleBits)
	}
	return Type{}, fmt.Errorf("type %s takes %s", words, takes)
}

// requote quotes an identifier that matched typeName, folding an unquoted one as PostgreSQL does.
func requote(name string) string {
	switch {
	case strings.HasPrefix(name, `U&"`):
		return strings.ReplaceAll(name, "{", `\007B`)
	case strings.HasPrefix(name, `"`):
		return hideBraces(name)
	}
	return `"` + strings.Map(lowerASCII, name) + `"`
}

func lowerASCII(r rune) rune {
	if 'A' <= r && r <= 'Z' {
		return r - 'A' + 'a'
	}
	return r
}

// hideBraces keeps pg.Conn from taking part of a quoted identifier for {live} or {sync}.
func hideBraces(quoted string) string {
	if !strings.Contains(quoted, "{") {
		return quoted
	}
	return "U&" + strings.NewReplacer(`\`, `\\`, "{", `\007B`).Replace(quoted)
}
