// Package roles reads what hotels have in the columns with a role, such as name and city:
// first of all hotels, and then of those that change. It writes nothing, and holds no transaction open.
package roles

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"hotelsync/internal/dbschema"
	"hotelsync/internal/history"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// Hotel is one as it is stored now.
type Hotel struct {
	ID string
	// Stored is false for a hotel that was removed. It then has no values.
	Stored bool
	// Values follow the roles that were asked for. A role without a column or a value is empty.
	Values []string
}

// Cursor says how far a reader has got. Keep it as JSON, with what was made of its page. The zero value begins.
type Cursor struct {
	// Columns says where the values were read from.
	Columns string           `json:"columns"`
	Seen    history.Bookmark `json:"seen"`
	// ReadsAll says that the reading of all hotels is under way, and After where it stands.
	ReadsAll bool   `json:"reads_all"`
	After    string `json:"after"`
}

// Page is some hotels. One may come again in a later page, which then counts.
type Page struct {
	// Afresh says that all hotels follow, beginning with these, and that what was read before is void.
	// That is so for the zero cursor, after the roles' columns have changed, and after unread changes were pruned.
	Afresh bool
	Hotels []Hotel
	Next   Cursor
	// More is false once the reader has caught up.
	More bool
}

// Read returns the next page, of about so many hotels.
func Read(ctx context.Context, db pg.DB, wanted []model.Role, cursor Cursor, size int) (Page, error) {
	spec, err := ledger.LastModel(ctx, db.Conn)
	if err != nil {
		return Page{}, err
	}
	declared, err := model.New(spec, model.Binding{})
	if err != nil {
		return Page{}, err
	}
	r := reader{db: db, spec: spec, wanted: wanted, size: size}
	columns := describeColumns(declared, wanted)
	switch {
	case cursor.Columns != columns:
		return r.begin(ctx, columns)
	case cursor.ReadsAll:
		return r.ofAll(ctx, cursor)
	}
	var names []string
	for _, t := range tablesOf(declared, wanted) {
		names = append(names, t.Name)
	}
	page, err := r.ofChanged(ctx, cursor, names)
	if errors.Is(err, history.ErrCursorExpired) {
		return r.begin(ctx, columns)
	}
	return page, err
}

// tablesOf returns the main table, and the others that have one of the roles.
func tablesOf(m *model.Model, wanted []model.Role) []*model.Table {
	tables := []*model.Table{m.Main}
	for _, role := range wanted {
		if t := m.Roles[role].Table; t != nil && !slices.Contains(tables, t) {
			tables = append(tables, t)
		}
	}
	return tables
}

func describeColumns(m *model.Model, wanted []model.Role) string {
	text := fmt.Sprint(m.Main.Name, ".", m.Main.HotelID.Name, m.Main.Scope, wanted)
	for _, role := range wanted {
		if place, exists := m.Roles[role]; exists {
			text += fmt.Sprint(" ", role, "=", place.Table.Name, ".", place.Column().Name, place.Table.Scope)
		}
	}
	return text
}

type reader struct {
	db     pg.DB
	spec   model.Spec
	wanted []model.Role
	size   int
}

// begin takes the bookmark first, so that whatever is written while all are read comes again.
func (r reader) begin(ctx context.Context, columns string) (Page, error) {
	seen, err := history.BookmarkNow(ctx, r.db.Conn)
	if err != nil {
		return Page{}, err
	}
	page, err := r.ofAll(ctx, Cursor{Columns: columns, Seen: seen})
	page.Afresh = true
	return page, err
}

func (r reader) ofAll(ctx context.Context, cursor Cursor) (Page, error) {
	m, tables, err := r.open(ctx)
	if err != nil {
		return Page{}, err
	}
	ids, last, err := tables.IDsAfter(ctx, cursor.After, r.size)
	if err != nil {
		return Page{}, err
	}
	cursor.ReadsAll, cursor.After = len(ids) == r.size, last
	hotels, err := r.hotels(ctx, m, tables, ids)
	return Page{Hotels: hotels, Next: cursor, More: true}, err
}

func (r reader) ofChanged(ctx context.Context, cursor Cursor, tableNames []string) (Page, error) {
	unread, err := history.ReadAfter(ctx, r.db.Conn, cursor.Seen, tableNames, r.size)
	cursor.Seen = unread.Next
	page := Page{Next: cursor, More: unread.More}
	if err != nil || len(unread.HotelIDs) == 0 {
		return page, err
	}
	m, tables, err := r.open(ctx)
	if err == nil {
		page.Hotels, err = r.hotels(ctx, m, tables, unread.HotelIDs)
	}
	return page, err
}

func (r reader) open(ctx context.Context) (*model.Model, *store.Store, error) {
	m, err := dbschema.Bind(ctx, r.db.Conn, r.spec)
	if err != nil {
		return nil, nil, err
	}
	return m, store.New(r.db.Pool, r.db.Schema, store.Options{Model: m}), nil
}

func (r reader) hotels(ctx context.Context, m *model.Model, tables *store.Store, ids []string) (hotels []Hotel, err error) {
	rows := map[*model.Table]map[string]model.Rows{}
	for _, t := range tablesOf(m, r.wanted) {
		if rows[t], err = tables.ReadTable(ctx, t, ids); err != nil {
			return nil, err
		}
	}
	for _, id := range ids {
		h := Hotel{ID: id, Stored: m.Main.IsActive(rows[m.Main][id]), Values: make([]string, len(r.wanted))}
		for i, role := range r.wanted {
			place := m.Roles[role]
			if field := place.Field(rows[place.Table][id]); h.Stored && field != nil {
				h.Values[i] = place.Column().Type.Format(field)
			}
		}
		hotels = append(hotels, h)
	}
	return hotels, nil
}
