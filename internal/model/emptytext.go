package model

import "hotelsync/internal/model/coltype"

const emptyTextAdvice = `; to store an empty text, map the column as [PATH, {value: ""}]`

// emptyText is told from other empty values, which mean absent, by its address.
var emptyText [1]byte

// EmptyText returns the value that Builder.Add stores as an empty text. Its length is 0.
func EmptyText() []byte { return emptyText[:0] }

// IsEmptyText reports whether the value came from EmptyText.
func IsEmptyText(value []byte) bool {
	return len(value) == 0 && cap(value) > 0 && &value[:1][0] == &emptyText[0]
}

// encodeEmptyText gives NULL for a type that has no empty text.
func (c *Column) encodeEmptyText(scratch *[]byte) (field []byte) {
	switch {
	case c.rule.country:
	case c.Type.Kind == coltype.Text:
		field = []byte{}
	case c.Type.Kind == coltype.Char:
		field, _ = c.Type.Encode([]byte(" "), scratch)
	case c.Type.Kind == coltype.JSON || c.Type.Kind == coltype.JSONB:
		field, _ = c.Type.Encode([]byte(`""`), scratch)
	default:
		field, _ = c.encode(nil, scratch)
	}
	return field
}

// AdviceOnMissing says how to keep a row whose required text is absent. There is
// none for a key or for the nine's own columns, without which a row means nothing.
func (m *Model) AdviceOnMissing(t *Table, c *Column, value []byte) string {
	isText := c.Type.Kind == coltype.Text || c.Type.Kind == coltype.Char
	isStandard := m.IsStandard(t) && Standard().Tables[t.Index].ColumnIndex(c.Name) >= 0
	if len(value) > 0 || !isText || isStandard || t.ColumnIndex(c.Name) < t.KeyColumns {
		return ""
	}
	return emptyTextAdvice
}
