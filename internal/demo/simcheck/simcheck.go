// Package simcheck checks the nine tables and their translations against the simulator's data.
// It shares no code with the sync, so that a mistake in the mapping cannot vouch for itself.
package simcheck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/demo/simulator"
)

// examplesPerTable bounds the differences that an error spells out.
const examplesPerTable = 3

// Compare returns nil if the nine tables hold exactly the simulator's present hotels. A hotel that does
// not exist may keep only its rating and an inactive summary. The hotels in except are not looked at,
// and neither are columns that users added.
//
// It reads one snapshot, in constant memory.
func Compare(ctx context.Context, databaseURL, schema string, sim *simulator.Simulator, except ...string) error {
	return compare(ctx, databaseURL, schema, tables, sim, except)
}

// CompareTranslations does for the tables of translations what Compare does for the nine.
// It looks only at the rows of the given languages.
func CompareTranslations(ctx context.Context, databaseURL, schema string, sim *simulator.Simulator, languages []string, except ...string) error {
	var all []table
	for _, language := range languages {
		if !simulator.Speaks(language) {
			return fmt.Errorf("the simulator does not speak %q", language)
		}
		all = append(all, translationsIn(language)...)
	}
	return compare(ctx, databaseURL, schema, all, sim, except)
}

func compare(ctx context.Context, databaseURL, schema string, tables []table, sim *simulator.Simulator, except []string) error {
	conn, err := pgx.Connect(ctx, databaseURL)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)

	excepted := make(map[string]bool, len(except))
	for _, id := range except {
		excepted[id] = true
	}
	snapshot := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	return pgx.BeginTxFunc(ctx, conn, snapshot, func(tx pgx.Tx) error {
		var problems []error
		for _, table := range tables {
			check := tableCheck{table: table, excepted: excepted}
			if err := check.run(ctx, tx, schema, sim); err != nil {
				problems = append(problems, fmt.Errorf("%s: %w", table.name, err))
			}
		}
		return errors.Join(problems...)
	})
}

// tableCheck walks a table and the catalogue side by side, both in the order of the ids.
type tableCheck struct {
	table
	excepted map[string]bool

	stored      pgx.Rows
	next        row // nil at the end of the table
	differences int
	examples    []string
}

func (c *tableCheck) run(ctx context.Context, tx pgx.Tx, schema string, sim *simulator.Simulator) (err error) {
	query := fmt.Sprintf("SELECT %s FROM %s WHERE %s ORDER BY %s", strings.Join(c.columns, ", "),
		pgx.Identifier{schema, c.name}.Sanitize(), cmp.Or(c.where, "true"), strings.Join(c.columns[:c.keyWidth], ", "))
	// The simple protocol returns text, and works through PgBouncer.
	if c.stored, err = tx.Query(ctx, query, pgx.QueryExecModeSimpleProtocol); err != nil {
		return err
	}
	defer c.stored.Close()

	c.advance()
	for h := range sim.Hotels() {
		for c.next != nil && c.next[0] < h.ID {
			c.checkOrphan()
		}
		var got []row
		for ; c.next != nil && c.next[0] == h.ID; c.advance() {
			got = append(got, c.next)
		}
		c.checkHotel(h.ID, got, c.rows(h))
	}
	for c.next != nil {
		c.checkOrphan()
	}
	if err := c.stored.Err(); err != nil {
		return err
	}
	if c.differences > 0 {
		return fmt.Errorf("%d differences, such as\n\t%s", c.differences, strings.Join(c.examples, "\n\t"))
	}
	return nil
}

func (c *tableCheck) advance() {
	c.next = nil
	if !c.stored.Next() {
		return
	}
	c.next = make(row, len(c.columns))
	for i, value := range c.stored.RawValues() {
		c.next[i] = null
		if value != nil {
			c.next[i] = string(value)
		}
	}
}

func (c *tableCheck) checkOrphan() {
	if c.outlives == nil || !c.outlives(c.next) {
		c.report(c.next[0], "has a live row, but the supplier has no such hotel")
	}
	c.advance()
}

func (c *tableCheck) checkHotel(id string, got, want []row) {
	if len(got) != len(want) {
		c.report(id, fmt.Sprintf("has %d rows, want %d", len(got), len(want)))
		return
	}
	for r := range want {
		if slices.Equal(got[r], want[r]) {
			continue
		}
		for i, column := range c.columns {
			if !equal(column, got[r][i], want[r][i]) {
				c.report(id, fmt.Sprintf("row %d has %s %s, want %s", r+1, column, show(got[r][i]), show(want[r][i])))
			}
		}
	}
}

func (c *tableCheck) report(id, difference string) {
	if c.excepted[id] {
		return
	}
	if c.differences++; c.differences <= examplesPerTable {
		c.examples = append(c.examples, id+" "+difference)
	}
}

// tolerances name the columns that are compared as numbers, which have more than one spelling.
// The last bit of a score depends on the order of its arithmetic.
var tolerances = map[string]float64{"stars": 0, "latitude": 0, "longitude": 0, "size_sqm": 0, "score": 2e-6}

func equal(column, got, want string) bool {
	tolerance, isNumber := tolerances[column]
	if got == want || !isNumber {
		return got == want
	}
	a, errA := strconv.ParseFloat(got, 64)
	b, errB := strconv.ParseFloat(want, 64)
	return errA == nil && errB == nil && math.Abs(a-b) <= tolerance
}

func show(value string) string {
	if value == null {
		return "NULL"
	}
	return fmt.Sprintf("%.100q", value)
}
