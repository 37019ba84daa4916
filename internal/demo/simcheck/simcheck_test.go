package simcheck_test

import (
	_ "embed"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/demo/simcheck"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/testkit/pgtest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

//go:embed testdata/load.sql
var loadSQL string

// copied is a database loaded from a simulator's replies.
type copied struct {
	t    *testing.T
	sim  *simulator.Simulator
	url  string
	conn *pgx.Conn
}

func load(t *testing.T, options simulator.Options) copied {
	t.Helper()
	c := copied{t: t, sim: simulator.New(options), url: pgtest.URL(t)}
	var err error
	if c.conn, err = pgx.Connect(t.Context(), c.url); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { c.conn.Close(t.Context()) })
	c.exec("CREATE TABLE replies (hotel_id text, reply jsonb)")
	c.saveReplies("replies", "")
	c.exec(loadSQL)
	return c
}

func (c copied) saveReplies(table, language string) {
	t := c.t
	for h := range c.sim.Hotels() {
		_, details := c.sim.Reply(simulator.Call{Endpoint: simulator.Details, HotelID: h.ID, Language: language})
		_, content := c.sim.Reply(simulator.Call{Endpoint: simulator.Content, HotelID: h.ID, Language: language})
		if _, err := c.conn.Exec(t.Context(), "INSERT INTO "+table+" VALUES ($1, $2::jsonb || $3::jsonb)", h.ID, details, content); err != nil {
			t.Fatal(err)
		}
	}
}

func (c copied) exec(sql string) {
	c.t.Helper()
	if _, err := c.conn.Exec(c.t.Context(), sql); err != nil {
		c.t.Fatalf("%s: %v", sql, err)
	}
}

func (c copied) compare(except ...string) error {
	return simcheck.Compare(c.t.Context(), c.url, "copy", c.sim, except...)
}

func (c copied) wantEqual(except ...string) {
	c.t.Helper()
	if err := c.compare(except...); err != nil {
		c.t.Fatal(err)
	}
}

// wantCaught damages a table, expects the check to name it, and repairs it.
func (c copied) wantCaught(table, damage string) {
	c.t.Helper()
	c.exec("CREATE TABLE backup AS TABLE " + table + "; " + damage)
	if err := c.compare(); err == nil || !strings.HasPrefix(err.Error(), table+": ") {
		c.t.Errorf("%s: got %v", damage, err)
	}
	c.exec(fmt.Sprintf("DELETE FROM %[1]s; INSERT INTO %[1]s TABLE backup; DROP TABLE backup", table))
}

func TestFaithfulCopiesPass(t *testing.T) {
	t.Parallel()
	load(t, simulator.Options{Hotels: 100, Night: 3, ChurnPercent: 20, DropPerNight: 5, AddPerNight: 5}).wantEqual()
	load(t, simulator.Options{Hotels: 10, Shape: simulator.ShapeHeavy}).wantEqual()
}

func TestDamageToAnyColumnOrRowIsCaught(t *testing.T) {
	t.Parallel()
	c := load(t, simulator.Options{Hotels: 10})
	rows, _ := c.conn.Query(t.Context(), `SELECT table_name::text, column_name::text, data_type::text
		FROM information_schema.columns WHERE table_schema = 'copy'`)
	columns, err := pgx.CollectRows(rows, pgx.RowToStructByPos[struct{ Table, Name, Type string }])
	if err != nil || len(columns) != 50 {
		t.Fatalf("found %d columns, %v", len(columns), err)
	}
	changes := map[string]string{"text": "%s || ' '", "boolean": "NOT %s", "integer": "%s + 1", "real": "%s + 0.001", "double precision": "%s + 1e-9"}
	for _, column := range columns {
		oneRow := fmt.Sprintf(" WHERE ctid = (SELECT max(ctid) FROM %s WHERE %s IS NOT NULL)", column.Table, column.Name)
		update := fmt.Sprintf("UPDATE %s SET %s = ", column.Table, column.Name)
		c.wantCaught(column.Table, update+fmt.Sprintf(changes[column.Type], column.Name)+oneRow)
		if column.Name == "hotel_id" {
			c.wantCaught(column.Table, "DELETE FROM "+column.Table+oneRow)
			c.wantCaught(column.Table, fmt.Sprintf("INSERT INTO %[1]s SELECT * FROM %[1]s", column.Table)+oneRow)
		}
	}
	c.wantCaught("hotels", "UPDATE hotels SET chain = '' WHERE chain IS NULL")
	c.wantEqual()
}

func TestDroppedHotelsKeepOnlyAnInactiveSummaryAndARating(t *testing.T) {
	t.Parallel()
	for _, id := range []string{simulator.ID(1), simulator.ID(5)} {
		c := load(t, simulator.Options{Hotels: 5})
		c.sim.Mark(simulator.Gone, id)
		c.wantEqual(id)
		for _, table := range []string{"hotels", "hotel_locations", "hotel_descriptions", "hotel_policies", "hotel_rooms", "hotel_images", "hotel_amenities", "hotel_summaries"} {
			if err := c.compare(); err == nil || !strings.HasPrefix(err.Error(), table+": ") {
				t.Fatalf("with %s left in %s: got %v", id, table, err)
			}
			removal := "DELETE FROM " + table
			if table == "hotel_summaries" {
				removal = "UPDATE hotel_summaries SET active = false"
			}
			c.exec(removal + " WHERE hotel_id = '" + id + "'")
		}
		c.wantEqual()
	}
}
