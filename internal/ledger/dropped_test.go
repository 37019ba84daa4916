package ledger_test

import (
	"fmt"
	"testing"

	"hotelsync/hotel"
	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	. "hotelsync/internal/testkit/runtest"
)

func TestDroppedValuesAreCountedOnceByColumn(t *testing.T) {
	b := newBooks(t)
	r := b.beginPasses(night, 1)
	opened := hotel.Drop{Table: "hotels", Column: "opened", Value: "01/02/2024", Reason: "ambiguous date"}
	size := hotel.Drop{Table: "hotel_rooms", Column: "size_sqm", Value: "big", Reason: "unreadable"}
	for range 2 { // the pass starts again
		var verdicts []ledger.Verdict
		for _, h := range b.try(r, 1, IDs(1, 10)) {
			verdicts = append(verdicts, ledger.Verdict{Hotel: h, Outcome: ledger.Unchanged, Dropped: []hotel.Drop{opened}})
		}
		verdicts[3].Dropped = []hotel.Drop{size, size}
		for _, batch := range [][]ledger.Verdict{verdicts[:5], verdicts} {
			b.tx(func(tx pg.Tx) error { return ledger.Settle(t.Context(), tx, r, 1, batch) })
		}
	}
	got := b.report(r)
	Equal(t, "dropped, and its columns", []int{int(got.Dropped), len(got.DroppedColumns)}, []int{11, 2})
	Equal(t, "the rarer", got.DroppedColumns[1].DroppedColumn,
		ledger.DroppedColumn{Column: "hotel_rooms.size_sqm", Reason: "unreadable", Count: 2, Hotels: 1, Example: "big", HotelID: "H0000004"})
	Equal(t, "warnings", len(got.Warnings), 1)
	Contains(t, fmt.Sprint(got.Warnings), `hotels.opened: 9 dropped (ambiguous date), such as "01/02/2024" in hotel H0000001`, "time_format")
}
