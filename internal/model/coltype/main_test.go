package coltype

import (
	"context"
	"os"
	"testing"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/pg"
	"hotelsync/internal/testkit/pgtest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

type database struct {
	*testing.T
	conn *pgx.Conn
}

func open(t *testing.T) database {
	t.Parallel()
	conn, err := pgx.Connect(t.Context(), pgtest.URL(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close(context.Background()) })
	db := database{t, conn}
	db.exec(`SET TimeZone = 'UTC';
		CREATE TYPE mood AS ENUM ('calm', 'a b', ' wide ', 'NULL');
		CREATE DOMAIN price AS numeric(6,2);
		CREATE DOMAIN fee AS price;
		CREATE DOMAIN codes AS char(3)[];
		CREATE DOMAIN wait AS interval;
		CREATE TYPE pair AS (a int, b int);
		CREATE SCHEMA "{live}";
		CREATE DOMAIN "{live}"."O""d\d{sync}" AS mood`)
	return db
}

func (db database) exec(sql string) {
	db.Helper()
	if _, err := db.conn.Exec(db.Context(), sql); err != nil {
		db.Fatal(sql, err)
	}
}

func (db database) named() pg.Conn { return pg.Conn{Querier: db.conn, Schema: "public"} }

func (db database) lookup(declared string) (Type, error) {
	parsed, err := Parse(declared)
	if err != nil {
		return Type{}, err
	}
	return Lookup(db.Context(), db.named(), parsed)
}

func (db database) mustLookup(declared string) Type {
	db.Helper()
	found, err := db.lookup(declared)
	if err != nil {
		db.Fatal(err)
	}
	return found
}

// fields returns a query's first column in binary.
func (db database) fields(sql string, args ...[]byte) (fields [][]byte, err error) {
	result := db.conn.PgConn().ExecParams(db.Context(), db.named().SQL(sql), args, nil, nil, []int16{pgx.BinaryFormatCode}).Read()
	for _, row := range result.Rows {
		fields = append(fields, row[0])
	}
	return fields, result.Err
}

// cast returns the server's own reading of a text.
func (db database) cast(text string, to Type) ([]byte, error) {
	fields, err := db.fields(`SELECT CAST($1::text AS `+to.SQL+`)`, []byte(text))
	if err != nil {
		return nil, err
	}
	return fields[0], nil
}
