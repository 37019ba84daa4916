package guard

import (
	"bytes"
	"encoding/binary"

	"hotelsync/internal/model"
	"hotelsync/store"
)

// StockAfter returns what a hotel has once its diff is written, for LookAtUnchanged under the same model.
func StockAfter(m *model.Model, item *store.Item) (encoded []byte) {
	l := looker{model: m, item: item}
	if !m.Main.IsActive(l.newRows(m.Main)) {
		return nil
	}
	for t, language := range l.watchedTables() {
		if rows := offered(t, language, l.newRows); len(rows) > 0 {
			encoded = binary.AppendUvarint(append(encoded, byte(t.Index)), stockOf(t, language, rows).columns)
			encoded = append(append(encoded, language...), 0)
		}
	}
	return encoded
}

// LookAtUnchanged is Look for a hotel that still has what StockAfter gave. It shows no sign, but could have.
func LookAtUnchanged(m *model.Model, encoded []byte) Sighting {
	had := make([]stock, 0, len(m.Tables))
	for len(encoded) > 0 {
		columns, size := binary.Uvarint(encoded[1:])
		language, rest, _ := bytes.Cut(encoded[1+size:], []byte{0})
		had, encoded = append(had, stock{m.Tables[encoded[0]], string(language), columns}), rest
	}
	return Sighting{had: had}
}
