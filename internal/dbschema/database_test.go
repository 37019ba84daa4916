package dbschema_test

import (
	"testing"

	"hotelsync/internal/dbschema"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/testkit/pgtest"
)

const innTable = `CREATE TABLE inn (hotel_id text PRIMARY KEY, name text)`

func innSpec() model.Spec {
	return model.Spec{WithoutStandard: true, Tables: []model.TableSpec{{Name: "public.inn", Columns: columns("name", "text")}}}
}

func TestAnEncodingThatCannotHoldAllTextIsRefused(t *testing.T) {
	db := open(t, ``)
	for encoding, sayings := range map[string][]string{"LATIN1": {"encoding LATIN1"}, "EUC_JP": {"encoding EUC_JP"}, "SQL_ASCII": nil} {
		name := "encoded_as_" + encoding
		db.exec(`CREATE DATABASE "` + name + `" TEMPLATE template0 LOCALE 'C' ENCODING '` + encoding + `'`)
		pool, err := pg.Connect(t.Context(), pgtest.URL(t)+"&dbname="+name, "fit test", 1)
		db.check(err)
		t.Cleanup(pool.Close)
		encoded := database{pg.NewDB(pool, "public"), t}
		encoded.exec(innTable)
		_, err = dbschema.BindFor(t.Context(), encoded.Conn, innSpec(), dbschema.Sync)
		wantProblems(t, encoding, err, sayings...)
		_, err = dbschema.BindFor(t.Context(), encoded.Conn, innSpec(), dbschema.Remove)
		db.check(err)
	}
}

func TestEachPublishedPartitionNeedsAReplicaIdentity(t *testing.T) {
	db := open(t, `
		CREATE TABLE inn (hotel_id text NOT NULL, name text) PARTITION BY HASH (hotel_id);
		CREATE UNIQUE INDEX ON inn (hotel_id);
		CREATE TABLE even PARTITION OF inn FOR VALUES WITH (MODULUS 2, REMAINDER 0);
		CREATE TABLE odd PARTITION OF inn FOR VALUES WITH (MODULUS 2, REMAINDER 1) PARTITION BY HASH (hotel_id);
		CREATE TABLE leaf PARTITION OF odd FOR VALUES WITH (MODULUS 1, REMAINDER 0);
		ALTER TABLE even REPLICA IDENTITY FULL`)
	const publish, viaRoot = `CREATE PUBLICATION p FOR `, ` WITH (publish_via_partition_root)`
	refused := []string{"table public.leaf is published but has no replica identity"}
	for change, sayings := range map[string][]string{
		publish + `TABLE inn`:            refused,
		publish + `TABLE inn` + viaRoot:  refused,
		publish + `TABLE odd` + viaRoot:  refused,
		publish + `ALL TABLES` + viaRoot: refused,
		publish + `TABLE inn` + viaRoot + `; ALTER TABLE inn REPLICA IDENTITY FULL`:      refused,
		publish + `TABLE inn` + viaRoot + `; ALTER TABLE inn ADD PRIMARY KEY (hotel_id)`: nil,
		publish + `TABLE inn WITH (publish = 'insert')`:                                  nil,
		publish + `TABLE even`: nil,
	} {
		db.after(change, func(conn pg.Conn) {
			_, err := dbschema.BindFor(t.Context(), conn, innSpec(), dbschema.Sync)
			wantProblems(t, change, err, sayings...)
			if err := conn.Exec(t.Context(), `DELETE FROM inn`); (err != nil) != (sayings != nil) {
				t.Errorf("%s: PostgreSQL itself says %v", change, err)
			}
		})
	}
}

func TestAReplacedTableNeedsPrivilegesOnTheUsersColumns(t *testing.T) {
	db := open(t, innTable+`; ALTER TABLE inn ADD note text, ADD loud text GENERATED ALWAYS AS (upper(name)) STORED`)
	role := db.newRole()
	db.exec(`GRANT DELETE, SELECT (hotel_id, name), INSERT (hotel_id, name), UPDATE (hotel_id, name) ON inn TO ` + role)
	for _, c := range []struct {
		grant   string
		merge   bool
		use     dbschema.Use
		sayings []string
	}{
		{grant: "DELETE", use: dbschema.Sync, sayings: []string{"GRANT SELECT, INSERT ON public.inn"}},
		{grant: "SELECT (note)", use: dbschema.Sync, sayings: []string{"GRANT INSERT ON public.inn"}},
		{grant: "INSERT (note)", use: dbschema.Remove, sayings: []string{"GRANT SELECT ON public.inn"}},
		{grant: "SELECT (note), INSERT (note)", use: dbschema.Sync},
		{grant: "DELETE", use: dbschema.Read},
		{grant: "DELETE", use: dbschema.Sync, merge: true},
	} {
		spec := innSpec()
		spec.Tables[0].Merge = c.merge
		db.after(`GRANT `+c.grant+` ON inn TO `+role+`; SET LOCAL ROLE `+role, func(conn pg.Conn) {
			_, err := dbschema.BindFor(t.Context(), conn, spec, c.use)
			wantProblems(t, c.grant, err, c.sayings...)
		})
	}
}
