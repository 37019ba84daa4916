package store

import (
	"fmt"
	"strings"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// This file gives other packages' statements the queries for which hotels are stored.
// Each query has one column, hotel_id.

// StoredIDs selects the hotels that the site shows, some of them twice: those of the
// main table, and of any other table with one row for a hotel that marks a removal.
func StoredIDs(m *model.Model) string {
	var queries []string
	for t := range m.Each(saysStored(m)) {
		queries = append(queries, shownIDs(t, ""))
	}
	return strings.Join(queries, " UNION ALL ")
}

// CountStored is an expression for about how many StoredIDs has, found without sorting them.
func CountStored(m *model.Model) string {
	var counts []string
	for t := range m.Each(saysStored(m)) {
		counts = append(counts, "(SELECT count(*) FROM ("+shownIDs(t, "")+") AS shown)")
	}
	return "greatest(" + list(counts) + ")"
}

// IDsWithRows selects, some of them twice, the hotels that have any row which a removal would delete.
func IDsWithRows(m *model.Model) string {
	queries := []string{StoredIDs(m)}
	for t := range m.Each(m.Where(func(t *model.Table) bool { return !t.KeepsRemoved }) &^ saysStored(m)) {
		queries = append(queries, "SELECT DISTINCT * FROM ("+shownIDs(t, "")+") AS shown")
	}
	return strings.Join(queries, " UNION ALL ")
}

// RemovableIDs selects, some of them twice, the hotels that a full sync must look for if its source lacks them.
// Where the mapping can give the on_remove values, a hotel that is not shown may still have all its other rows.
func RemovableIDs(m *model.Model) string {
	if len(m.Main.OnRemove) > 0 {
		return IDsWithRows(m)
	}
	return StoredIDs(m)
}

// AnyRows gives a row if the tables that StoredIDs reads have any of hotelsync's, also of a removed hotel.
func AnyRows(m *model.Model) string {
	var queries []string
	for t := range m.Each(saysStored(m)) {
		queries = append(queries, "SELECT"+liveRelation(t).from(""))
	}
	return strings.Join(queries, " UNION ALL ")
}

// MainIDs selects the hotels of the main table.
func MainIDs(m *model.Model) string { return shownIDs(m.Main, "") }

// SampledIDs selects those of MainIDs that are on about so many of the table's pages, chosen at random.
func SampledIDs(m *model.Model, schema string, pages int) string {
	name := pg.Literal(pg.Conn{Schema: schema}.SQL(liveName(m.Main)))
	return shownIDs(m.Main, fmt.Sprintf(" TABLESAMPLE SYSTEM (100 * %[1]d / greatest(%[1]d, pg_relation_size(%s) / 8192.0))", pages, name))
}

func saysStored(m *model.Model) model.Set {
	return m.Main.Set() | m.Where(func(t *model.Table) bool { return !t.Many() && len(t.OnRemove) > 0 })
}

func shownIDs(t *model.Table, sample string) string {
	r := liveRelation(t)
	conditions := []string{r.id + " IS NOT NULL"}
	var removed []string
	for _, a := range t.OnRemove {
		c, value := &t.Columns[a.Column], "NULL"
		if text := c.Format(a.Field); text != nil {
			value = pg.Literal(*text)
		}
		// As text, since not every type has an equality.
		removed = append(removed, fmt.Sprintf("%s::text IS NOT DISTINCT FROM %s::%s::text", column(0, c.Name), value, c.Type.SQL))
	}
	if removed != nil {
		conditions = append(conditions, "NOT ("+strings.Join(removed, " AND ")+")")
	}
	idType := &t.Root().HotelID.Type
	id := idType.IDText(r.id)
	if idType.IgnoresCase() {
		id = spelling(id)
	}
	return "SELECT " + id + ` COLLATE "C" AS hotel_id` + r.from(sample, conditions...)
}
