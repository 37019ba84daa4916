package catalogue

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/pg"
)

// table says how rows are written to one. Its columns are each a name and a type.
type table struct {
	isPublic           bool
	name, key, columns string
}

const valueColumns = "name text, address text, city text, postal_code text, country text, latitude float8, longitude float8, stars float8, phone text, giata_id text"

var (
	propertiesTable = table{true, "properties", "property_id", "property_id int8, active bool, merged_into int8, anchor int4, " + valueColumns}
	membersTable    = table{true, "property_hotels", "number", "number int4, supplier text, hotel_id text, property_id int8, linked_by text, score float4, other_number int4"}
	candidatesTable = table{true, "candidates", "", "number int4, other_number int4, supplier text, hotel_id text, other_supplier text, other_hotel_id text, score float4, reasons text[]"}
	copiesTable     = table{false, "copies", "number", "number int4, supplier text, hotel_id text, stored bool, " + valueColumns}
	pairsTable      = table{false, "pairs", "", "number int4, other_number int4, score float4, evidence int4"}
	formerTable     = table{false, "former_hotels", "", "number int4, property_id int8"}
	linksTable      = table{false, "links", "", "number int4, other_number int4"}
	feedTable       = table{false, "property_feed", "", "number int8, property_id int8, change text, merged_into int8, split_into int8[]"}
)

func (t table) identifier(tx pg.Tx) pgx.Identifier {
	if t.isPublic {
		return pgx.Identifier{tx.Schema, t.name}
	}
	return pgx.Identifier{tx.SyncSchema(), t.name}
}

func (t table) namesAndTypes() (names, types []string) {
	for column := range strings.SplitSeq(t.columns, ", ") {
		name, sqlType, _ := strings.Cut(column, " ")
		names, types = append(names, name), append(types, sqlType)
	}
	return names, types
}

// add writes rows that are known to be new.
func (t table) add(ctx context.Context, tx pg.Tx, rows [][]any) error {
	if len(rows) == 0 {
		return nil
	}
	names, _ := t.namesAndTypes()
	_, err := tx.Raw.CopyFrom(ctx, t.identifier(tx), names, pgx.CopyFromRows(rows))
	return err
}

// put writes rows over those with their keys. Unlike an UPDATE it has no join for the planner to misjudge.
func (t table) put(ctx context.Context, tx pg.Tx, rows [][]any) error {
	if len(rows) == 0 {
		return nil
	}
	names, types := t.namesAndTypes()
	var parameters []string
	var arguments []any
	for i := range names {
		column := make([]any, len(rows))
		for r, row := range rows {
			column[r] = row[i]
		}
		parameters, arguments = append(parameters, fmt.Sprintf("$%d::%s[]", i+1, types[i])), append(arguments, column)
	}
	return tx.Exec(ctx, fmt.Sprintf(`INSERT INTO %s (%s) SELECT * FROM unnest(%s) ON CONFLICT (%s) DO UPDATE SET (%[2]s) = (excluded.%[5]s)`,
		t.identifier(tx).Sanitize(), strings.Join(names, ", "), strings.Join(parameters, ", "), t.key, strings.Join(names, ", excluded.")), arguments...)
}

// writes are the rows to add to a table and to put into it.
type writes struct{ added, changed [][]any }

func (w *writes) note(isNew bool, row []any) {
	if isNew {
		w.added = append(w.added, row)
	} else {
		w.changed = append(w.changed, row)
	}
}

func (t table) write(ctx context.Context, tx pg.Tx, w writes) error {
	if err := t.add(ctx, tx, w.added); err != nil {
		return err
	}
	return t.put(ctx, tx, w.changed)
}

// each scans every row of a query into the targets, and calls use. It spares millions of rows the reflection of pg.Each.
func each(ctx context.Context, conn pg.Conn, sql string, arguments, targets []any, use func()) error {
	rows, err := conn.Querier.Query(ctx, conn.SQL(sql), arguments...)
	if err != nil {
		return err
	}
	_, err = pgx.ForEachRow(rows, targets, func() error {
		use()
		return nil
	})
	return err
}

// orNull gives NULL for the zero value.
func orNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}
