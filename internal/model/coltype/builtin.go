package coltype

import (
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5/pgtype"
)

const (
	noTypmod = -1
	// typmodOffset is what the catalog adds to a length, or to a precision and scale.
	typmodOffset = 4
)

// builtIn is a supported type of PostgreSQL's own.
type builtIn struct {
	oid     uint32
	kind    Kind
	name    string // as format_type spells it
	aliases []string
}

var builtIns = []builtIn{
	{pgtype.TextOID, Text, "text", nil},
	{pgtype.VarcharOID, Text, "character varying", []string{"varchar", "char varying"}},
	{pgtype.BPCharOID, Char, "character", []string{"char", "bpchar"}},
	{pgtype.Int2OID, Smallint, "smallint", []string{"int2"}},
	{pgtype.Int4OID, Integer, "integer", []string{"int", "int4"}},
	{pgtype.Int8OID, Bigint, "bigint", []string{"int8"}},
	{pgtype.NumericOID, Numeric, "numeric", []string{"decimal", "dec"}},
	{pgtype.Float4OID, Real, "real", []string{"float4"}},
	{pgtype.Float8OID, Double, "double precision", []string{"float8", "float"}},
	{pgtype.BoolOID, Boolean, "boolean", []string{"bool"}},
	{pgtype.DateOID, Date, "date", nil},
	{pgtype.TimeOID, Time, "time without time zone", []string{"time"}},
	{pgtype.TimestampOID, Timestamp, "timestamp without time zone", []string{"timestamp"}},
	{pgtype.TimestamptzOID, Timestamptz, "timestamp with time zone", []string{"timestamptz"}},
	{pgtype.UUIDOID, UUID, "uuid", nil},
	{pgtype.JSONOID, JSON, "json", nil},
	{pgtype.JSONBOID, JSONB, "jsonb", nil},
}

func (b builtIn) with(typmod int32) Type {
	t := Type{SQL: b.name, Kind: b.kind, oid: b.oid, typmod: typmod}
	switch {
	case typmod == noTypmod && b.kind == Char:
		t.SQL = "bpchar" // a bare "character" would mean character(1)
	case typmod == noTypmod:
	case b.kind == Text || b.kind == Char:
		t.SQL = fmt.Sprintf("%s(%d)", b.name, t.length())
	case b.kind == Numeric:
		precision, scale := t.precisionAndScale()
		t.SQL = fmt.Sprintf("numeric(%d,%d)", precision, scale)
	default:
		t.SQL = strings.Replace(b.name, " ", fmt.Sprintf("(%d) ", typmod), 1)
	}
	return t
}

// length is the most characters that a varchar or char holds, or negative for no limit.
func (t *Type) length() int { return int(t.typmod) - typmodOffset }

// precisionAndScale unpacks a numeric's typmod, whose scale is a signed number of 11 bits.
func (t *Type) precisionAndScale() (precision, scale int) {
	packed := int(t.typmod) - typmodOffset
	return packed >> 16, (packed&0x7ff ^ 0x400) - 0x400
}

func arrayOf(element Type) Type {
	return Type{SQL: element.SQL + "[]", Kind: Array, Unresolved: element.Unresolved, element: &element}
}

func unsupported(name string) error {
	return fmt.Errorf("type %q is not supported; use text, varchar, char, citext, an integer, numeric, a float, boolean, "+
		"date, time, a timestamp, uuid, json, jsonb or an enum, or an array of or a domain over one of these", name)
}
