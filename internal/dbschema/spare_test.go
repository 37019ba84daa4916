package dbschema_test

import (
	"slices"
	"testing"

	"hotelsync/internal/dbschema"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

func TestOnlyAUsersValuesInHotelsyncsTablesAreSpared(t *testing.T) {
	db := open(t, `CREATE TABLE mine (hotel_id text PRIMARY KEY, note text); INSERT INTO mine VALUES ('H1', 'mapped on purpose')`)
	db.check(store.Migrate(t.Context(), db.Pool, db.Schema))
	db.exec(`ALTER TABLE hotels ADD giata_id text DEFAULT 'mine', ADD empty text, ADD last text DEFAULT 'a', ADD earlier text DEFAULT 'b', ADD own text DEFAULT 'c';
		ALTER TABLE hotel_amenities ADD "{sync}" boolean DEFAULT false;
		INSERT INTO hotels (hotel_id, name) VALUES ('H1', 'Inn'); INSERT INTO hotel_amenities (hotel_id, code) VALUES ('H1', 'pool');
		UPDATE public_sync.state SET model = '{"tables": [{"name": "hotels", "columns": [{"name": "last"}]}]}';
		INSERT INTO public_sync.models VALUES ('old', '{"tables": [{"name": "hotels", "columns": [{"name": "earlier"}]}]}')`)
	spec := model.Spec{Tables: []model.TableSpec{
		{Name: "hotels", Columns: columns("giata_id", "bigint", "empty", "text", "last", "text", "earlier", "text", "absent", "text")},
		{Name: "hotel_amenities", Columns: columns("{sync}", "boolean")},
		{Name: "public.mine", Columns: columns("note", "text")},
	}}
	builtIn := model.Spec{Tables: slices.Clone(spec.Tables[:2])}
	spec.Tables[0].Columns = slices.Concat(spec.Tables[0].Columns, columns("own", "text"))
	spared, err := dbschema.Spare(t.Context(), db.Conn, spec, builtIn)
	db.check(err)
	if got := spared.SparedColumns(); !slices.Equal(got, []string{"hotels.giata_id", "hotel_amenities.{sync}"}) || spec.Tables[0].Columns[0].Name != "giata_id" {
		t.Errorf("spared %q, and left the given spec as %+v", got, spec)
	}
	db.grow(spared)

	db.after(`ALTER TABLE hotel_policies ADD section text DEFAULT 'mine'; INSERT INTO hotel_policies (hotel_id, position, body) VALUES ('H1', 1, 'No pets')`, func(conn pg.Conn) {
		needed := model.TableSpec{Name: "hotel_policies", Columns: columns("section", "text"), Identity: []string{"section"}}
		builtIn := model.Spec{Tables: []model.TableSpec{needed}}
		_, err := dbschema.Spare(t.Context(), conn, builtIn, builtIn)
		wantProblems(t, "a column of the identity", err, "needs hotel_policies.section")
	})
}
