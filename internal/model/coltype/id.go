package coltype

import (
	"cmp"
	"strings"
)

// CanHoldID reports whether a column of the type can say which hotel a row is of.
func (t *Type) CanHoldID() bool {
	return t.IsText() || t.IsInteger() || t.Kind == Char || t.Kind == Numeric || t.Kind == UUID
}

// IsCitext reports whether the type is citext, or a domain over it.
func (t *Type) IsCitext() bool { return t.citextSchema != "" }

// IgnoresCase reports whether texts that differ only in case are one value.
func (t *Type) IgnoresCase() bool { return t.Kind == UUID || t.IsCitext() }

// HoldsID reports whether the type keeps an id apart from every other, but for its case where it ignores that.
func (t *Type) HoldsID(id string) bool {
	var scratch []byte
	field, _ := t.Encode([]byte(id), &scratch)
	if field == nil {
		return false
	}
	stored := t.Format(field)
	switch {
	case t.Kind == UUID:
		return strings.EqualFold(stored, id)
	case t.Kind == Char:
		return strings.TrimRight(stored, " ") == id
	case t.Kind == Numeric && strings.Contains(stored, "."):
		return strings.TrimSuffix(strings.TrimRight(stored, "0"), ".") == id
	}
	return stored == id
}

// IDCast names the type that an id is cast to, so that the column's index finds it and no cast cuts it short.
func (t *Type) IDCast() string {
	switch {
	case t.IsInteger():
		return "bigint"
	case t.IsCitext():
		return t.citextSchema + ".citext"
	}
	return cmp.Or(idCasts[t.Kind], "text")
}

var idCasts = map[Kind]string{Char: "bpchar", Numeric: "numeric", UUID: "uuid"}

// IDText is the SQL that gives a column's id back as text.
func (t *Type) IDText(column string) string {
	if t.Kind == Numeric {
		return "trim_scale(" + column + ")::text"
	}
	return column + "::text"
}

// Equals is the type's operator for equality. Off the search path, a bare = would compare citext as text, without its index.
func (t *Type) Equals() string {
	if t.IsCitext() {
		return "OPERATOR(" + t.citextSchema + ".=)"
	}
	return "="
}
