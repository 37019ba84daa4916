package model

import (
	"encoding/json"
	"slices"

	"hotelsync/internal/model/coltype"
)

// JSONRow holds a row's values by column.
type JSONRow = map[string]json.RawMessage

// JSONRows gives a hotel's rows with every column that hotelsync writes, but for a parent's key, which only the database knows.
func (t *Table) JSONRows(hotelID string, rows Rows) []JSONRow {
	all := []JSONRow{}
	for fields := range rows.Each() {
		row := JSONRow{}
		if t.Parent == nil {
			row[t.HotelID.Name] = jsonValue(t.HotelID.Type.Kind, &hotelID)
		}
		for _, constant := range t.Scope {
			row[constant.Column] = jsonValue(coltype.Text, &constant.Value)
		}
		for i, column := range t.Columns {
			row[column.Name] = jsonValue(column.Type.Kind, column.Format(fields[i+1]))
		}
		all = append(all, row)
	}
	return all
}

// unquotedKinds are those whose text is JSON as it stands.
var unquotedKinds = []coltype.Kind{
	coltype.Smallint, coltype.Integer, coltype.Bigint, coltype.Real, coltype.Double, coltype.Numeric, coltype.Boolean, coltype.JSON, coltype.JSONB,
}

func jsonValue(kind coltype.Kind, text *string) json.RawMessage {
	if text != nil && slices.Contains(unquotedKinds, kind) && json.Valid([]byte(*text)) {
		return json.RawMessage(*text)
	}
	quoted, _ := json.Marshal(text) // a string always encodes
	return quoted
}
