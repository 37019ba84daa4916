package run_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	. "hotelsync/internal/testkit/runtest"
)

func TestUpperCaseGUIDsAreNeverTakenForGoneOrNew(t *testing.T) {
	const guid = "A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11"
	var unlisted atomic.Bool
	supplier := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch id := strings.TrimPrefix(r.URL.Path, "/h/"); {
		case r.URL.Path == "/ids" && unlisted.Load():
			_, _ = fmt.Fprintf(w, `{"hotels": [{"id": "B%s"}]}`, guid[1:])
		case r.URL.Path == "/ids":
			_, _ = fmt.Fprintf(w, `{"hotels": [{"id": %q}, {"id": "B%s"}]}`, guid, guid[1:])
		case id == strings.ToUpper(id):
			_, _ = fmt.Fprintf(w, `{"id": %q, "name": "Inn"}`, id)
		default:
			t.Errorf("the supplier was asked for %s", id)
			http.NotFound(w, r)
		}
	}))
	defer supplier.Close()
	s := NewSite(t, simulator.Options{})
	s.Exec(`CREATE SCHEMA shop; CREATE TABLE shop.inn (hotel_id uuid PRIMARY KEY, name text); INSERT INTO shop.inn VALUES ('` + guid + `', 'Inn')`)
	s.Config.Supplier.BaseURL = supplier.URL
	s.UseProfile(func([]byte) []byte {
		return []byte(`
name: inns
model: {standard: false, tables: {shop.inn: {columns: {name: text}}}}
listing: {path: /ids, ids: "hotels[*].id"}
calls: [{name: hotel, path: "/h/{id}", id: id, tables: {shop.inn: {name: name}}}]`)
	})
	Equal(t, "the first night", s.Run(ledger.Succeeded, Sync()).Counts(), Counts{Listed: 2, Written: 1, Unchanged: 1})
	Equal(t, "the second", s.Run(ledger.Succeeded, Sync()).Counts(), Counts{Listed: 2, Unchanged: 2})
	unlisted.Store(true)
	Equal(t, "one is not listed", s.Run(ledger.Succeeded, Sync()).Counts(), Counts{Listed: 1, Unchanged: 2})
}
