package store

import (
	"fmt"
	"slices"
	"strings"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// forceIndexScans pins the plan for a batch's ids to the indexes. With the stale
// statistics of a table that is filling, the planner would scan all of it.
const forceIndexScans = `SELECT set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
	set_config('enable_hashjoin', 'off', true), set_config('enable_mergejoin', 'off', true), set_config('jit', 'off', true),
	set_config('lock_timeout', '5s', true), set_config('max_parallel_workers_per_gather', '0', true), ` + pg.NoTimeouts

// relation is where a model's table is in the database, and how a hotel's rows are found there.
// In its statements the table is t0, its parent t1, and so on.
type relation struct {
	*model.Table
	name string
	// own are the conditions on t0, and inherited those on its parents.
	parents, own, inherited []string
	// id is the column that holds the hotel's id, and idType what an id is cast to for it.
	id, idType string
	// plain says that a record's rows are the table's own, as COPY needs them.
	plain bool
	// auditor is the store's audit, if it has one.
	auditor *Audit
}

func liveName(t *model.Table) string {
	if t.Schema == "" {
		return "{live}." + pg.Ident(t.Relation)
	}
	return pg.Ident(t.Schema) + "." + pg.Ident(t.Relation)
}

func liveRelation(t *model.Table) *relation {
	r := &relation{Table: t, name: liveName(t), idType: t.Root().HotelID.Type.IDCast()}
	conditions := &r.own
	for depth, at := 0, t; ; depth, at, conditions = depth+1, at.Parent, &r.inherited {
		for _, constant := range at.Scope {
			*conditions = append(*conditions, column(depth, constant.Column)+" = "+pg.Literal(constant.Value))
		}
		r.id = column(depth, at.HotelID.Name)
		if at.Parent == nil {
			break
		}
		*conditions = append(*conditions, r.id+" "+at.HotelID.Type.Equals()+" "+column(depth+1, at.References))
		r.parents = append(r.parents, fmt.Sprintf("%s t%d", liveName(at.Parent), depth+1))
	}
	r.plain = len(r.own) == 0 && r.idType == "text"
	return r
}

// plainRelation is a table of that name with just the fields of t's rows.
func plainRelation(t *model.Table, name string) *relation {
	return &relation{Table: t, name: name, id: column(0, t.HotelID.Name), idType: "text", plain: true}
}

func column(depth int, name string) string { return fmt.Sprintf("t%d.%s", depth, pg.Ident(name)) }

func list(parts ...[]string) string { return strings.Join(slices.Concat(parts...), ", ") }

// clause is empty if there are no parts.
func clause(keyword, separator string, parts ...[]string) string {
	if all := slices.Concat(parts...); len(all) > 0 {
		return " " + keyword + " " + strings.Join(all, separator)
	}
	return ""
}

// from gives the FROM and WHERE of all the rows that are hotelsync's. After follows the table's alias.
func (r *relation) from(after string, conditions ...string) string {
	return " FROM " + list([]string{r.name + " t0" + after}, r.parents) + clause("WHERE", " AND ", r.own, r.inherited, conditions)
}

// fields is the select list of a record's row, with this expression for the hotel's id.
func (r *relation) fields(id string) string {
	all := []string{id + "::text AS " + pg.Ident(r.HotelID.Name)}
	for _, c := range r.Columns {
		all = append(all, column(0, c.Name))
	}
	if r.readsVersions() {
		all = append(all, r.versionSQL())
	}
	return list(all)
}

// isWanted takes the ids as $1. The subquery hides them from the planner, which would spend time on an estimate for each.
func (r *relation) isWanted() string { return r.id + " = ANY((SELECT $1::text[])::text[])" }

func (r *relation) selectSQL() string {
	if r.plain {
		return "SELECT " + r.fields(r.id) + r.from("", r.isWanted())
	}
	return r.given(nil) + " SELECT " + r.fields("n.id") + " FROM n, " + r.name + " t0" + r.matchesGiven(nil, "=")
}

// deleteSQL deletes the rows with the given keys, or with none all of the hotels'. It also finds a key that a user has
// left NULL. With user's columns it returns each row's hotel and key, and then its values there as text.
func (r *relation) deleteSQL(keys, user []model.Column) string {
	if r.plain && len(keys)+len(user) == 0 {
		return "DELETE FROM " + r.name + " t0 WHERE " + r.isWanted()
	}
	sql := r.given(keys) + " DELETE FROM " + r.name + " t0 USING n" + r.matchesGiven(keys, "IS NOT DISTINCT FROM")
	if len(user) == 0 {
		return sql
	}
	returned := []string{"n.id"}
	for _, c := range r.keys() {
		returned = append(returned, column(0, c.Name))
	}
	for _, c := range user {
		returned = append(returned, column(0, c.Name)+"::text")
	}
	return sql + " RETURNING " + list(returned)
}

func (r *relation) keys() []model.Column { return r.Columns[:r.KeyColumns:r.KeyColumns] }

// given names as n the rows that come as arrays of text, one of hotels' ids and one for each of the
// columns. In n, c0 is what the table has for the hotel, c1 and on are the columns, and s0 and on its scope.
//
// Parents are looked up in a subquery, and the scope comes through n, to leave the planner no
// filter on a table alone. Without statistics it would take that for one row, and loop over n for each.
func (r *relation) given(columns []model.Column) string {
	link := "id::" + r.idType
	if r.Parent != nil {
		link = "(SELECT " + column(1, r.References) + " FROM " + list(r.parents) +
			clause("WHERE", " AND ", r.inherited, []string{r.id + " " + r.Root().HotelID.Type.Equals() + " given." + link}) + " LIMIT 1)"
	}
	arrays, names, values := []string{"$1::text[]"}, []string{"id"}, []string{"id", link + " AS c0"}
	for i, c := range columns {
		arrays, names = append(arrays, fmt.Sprintf("$%d::text[]", i+2)), append(names, fmt.Sprintf("c%d", i+1))
		values = append(values, fmt.Sprintf("c%d::%s", i+1, c.Type.SQL))
	}
	for i, constant := range r.Scope { // the first argument only gives the type
		values = append(values, fmt.Sprintf("coalesce((SELECT %s FROM %s LIMIT 0), %s) AS s%d", pg.Ident(constant.Column), r.name, pg.Literal(constant.Value), i))
	}
	return fmt.Sprintf("WITH n AS MATERIALIZED (SELECT %s FROM unnest(%s) AS given (%s))", list(values), list(arrays), list(names))
}

// matchesGiven is the WHERE that pairs t0's rows with n's.
func (r *relation) matchesGiven(keys []model.Column, equals string) string {
	conditions := []string{column(0, r.HotelID.Name) + " " + r.HotelID.Type.Equals() + " n.c0"}
	for i, constant := range r.Scope {
		conditions = append(conditions, fmt.Sprintf("%s = n.s%d", column(0, constant.Column), i))
	}
	for i, key := range keys {
		conditions = append(conditions, fmt.Sprintf("%s %s n.c%d", column(0, key.Name), equals, i+1))
	}
	return clause("WHERE", " AND ", conditions)
}

// insertGiven inserts the columns, which in n follow so many others. It leaves out a row whose parent is missing.
func (r *relation) insertGiven(columns []model.Column, after int, condition string) string {
	names, values := []string{pg.Ident(r.HotelID.Name)}, []string{"c0"}
	for i, c := range columns {
		names, values = append(names, pg.Ident(c.Name)), append(values, fmt.Sprintf("c%d", after+i+1))
	}
	for i, constant := range r.Scope {
		names, values = append(names, pg.Ident(constant.Column)), append(values, fmt.Sprintf("s%d", i))
	}
	return fmt.Sprintf(" INSERT INTO %s (%s) OVERRIDING SYSTEM VALUE SELECT %s FROM n WHERE c0 IS NOT NULL%s", r.name, list(names), list(values), condition)
}

// insertSQL takes the model's columns and then the user's.
func (r *relation) insertSQL(user []model.Column) string {
	columns := slices.Concat(r.Columns, user)
	return r.given(columns) + r.insertGiven(columns, 0, "")
}

// updateGiven sets the columns, which in n follow so many others, in the rows whose keys n has first.
func (r *relation) updateGiven(columns []model.Column, after int) string {
	var updates []string
	for i, c := range columns {
		updates = append(updates, fmt.Sprintf("%s = n.c%d", pg.Ident(c.Name), after+i+1))
	}
	return " UPDATE " + r.name + " t0 SET " + list(updates) + " FROM n" + r.matchesGiven(r.keys(), "=")
}

// renumberSQL takes a row's position, and the one that it is to have.
func (r *relation) renumberSQL() string {
	return r.given(slices.Concat(r.keys(), r.keys())) + r.updateGiven(r.keys(), 1)
}

// mergeSQL takes the key that a row has now, the model's columns, and the user's for a row that it inserts.
// It needs no unique index, and draws an identity value only for a new row. It looks for the row
// apart from updating it, because a trigger may skip the update.
func (r *relation) mergeSQL(user []model.Column) string {
	sql, kept := r.given(slices.Concat(r.keys(), r.Columns, user)), r.KeyColumns
	keyMayChange := r.Positioned || slices.ContainsFunc(r.keys(), func(c model.Column) bool { return c.Type.IsCitext() })
	if keyMayChange {
		kept = 0
	}
	if kept < len(r.Columns) {
		sql += ", updated AS (" + r.updateGiven(r.Columns[kept:], r.KeyColumns+kept) + ")"
	}
	isNew := " AND NOT EXISTS (SELECT FROM " + r.name + " t0" + r.matchesGiven(r.keys(), "=") + ")"
	return sql + r.insertGiven(slices.Concat(r.Columns, user), r.KeyColumns, isNew)
}
