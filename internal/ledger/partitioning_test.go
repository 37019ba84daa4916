package ledger_test

import (
	"slices"
	"strconv"
	"testing"

	"hotelsync/internal/ledger"
	. "hotelsync/internal/testkit/runtest"
)

func TestIDsArePartitionedAsAsked(t *testing.T) {
	b := newBooks(t)
	var numeric []string
	for number := range 40 {
		numeric = append(numeric, strconv.Itoa(100+number))
	}
	const byHash = `partition = (hashtext(hotel_id) & 2147483647) % 4 + 1`
	for _, c := range []struct {
		by   ledger.PartitionBy
		ids  []string
		rule string
	}{
		{ledger.Auto, numeric, `partition = (hotel_id::integer - 100) / 10 + 1`},
		{ledger.Range, numeric, `partition = (hotel_id::integer - 100) / 10 + 1`},
		{ledger.Modulo, numeric, `partition = hotel_id::integer % 4 + 1`},
		{ledger.Modulo, IDs(1, 40), byHash},
		{ledger.Hash, numeric, byHash},
	} {
		r := ofGivenIDs
		r.Limits = ledger.Limits{Partitions: 4, PartitionBy: c.by}
		r = b.plan(r, slices.Concat(c.ids, c.ids))
		Equal(t, string(c.by), b.report(r).Partitions.Pending, 4)
		Equal(t, string(c.by), b.texts(`SELECT hotel_id FROM {sync}.outcomes WHERE run_id = $1 AND `+c.rule+` ORDER BY 1`, r.ID), c.ids)
		b.close(r, ledger.Cancelled)
	}
}

func TestNightsThatAreCutShortDoNotMultiplyHashPartitions(t *testing.T) {
	b := newBooks(t)
	for partitions := 7; partitions <= 9; partitions++ {
		r := night
		r.Limits = ledger.Limits{Partitions: partitions, PartitionBy: ledger.Hash}
		r = b.plan(r, IDs(1, 200))
		Equal(t, "partitions", b.report(r).Partitions.Pending, partitions)
		b.close(r, ledger.Cancelled)
	}
}
