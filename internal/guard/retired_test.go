package guard

import (
	"testing"

	"hotelsync/hotel"
	"hotelsync/internal/model"
	"hotelsync/store"
)

func TestRetiredRowsCountAsLost(t *testing.T) {
	m, err := model.New(model.Spec{WithoutStandard: true, Tables: []model.TableSpec{{Name: "inn"}, {
		Name: "room", Key: []string{"code"}, Merge: true, OnDrop: []model.Constant{{Column: "state", Value: "retired"}},
		Columns: []model.ColumnSpec{{Name: "code", Type: "text"}, {Name: "state", Type: "text"}},
	}}}, model.Binding{})
	if err != nil {
		t.Fatal(err)
	}
	room := m.Table("room")
	rooms := func(codes string) (rows model.Rows) {
		for _, code := range []byte(codes) {
			rows = rows.Append([]byte("1"), []byte{code}, []byte("offered"))
		}
		return rows
	}
	for sent, want := range map[string]string{"": "emptied room", "a": "shrunk room", "ab": ""} {
		old := room.ChangeTo(rooms("abcxyz"), rooms("abc")).New // those retired earlier do not count
		item := &store.Item{Record: &hotel.Record{}, Diff: store.Diff{
			WasStored: true, Differs: room.Set(), Stored: []model.Rows{nil, old}, Changes: []model.Change{{}, room.ChangeTo(old, rooms(sent))},
		}}
		if got := listed(Look(m, item)); got != want {
			t.Errorf("with rooms %q: got %q, want %q", sent, got, want)
		}
	}
}
