package ledger

import (
	"context"
	"maps"
	"slices"

	"hotelsync/internal/pg"
)

// DroppedColumn counts what one column, such as "hotels.stars", lost for one reason.
type DroppedColumn struct {
	Column string `json:"column"`
	Reason string `json:"reason"`
	Count  int64  `json:"count"`
	Hotels int    `json:"hotels"`
	// Example is the start of a value that the hotel HotelID had.
	Example string `json:"example"`
	HotelID string `json:"hotel_id"`
}

func sumDropped(verdicts []Verdict) []*DroppedColumn {
	type key struct{ table, column, reason string }
	sums, lastHotel := map[key]*DroppedColumn{}, map[key]string{}
	for _, v := range verdicts {
		for _, drop := range v.Dropped {
			k := key{drop.Table, drop.Column, drop.Reason}
			if sums[k] == nil {
				sums[k] = &DroppedColumn{Column: drop.Table + "." + drop.Column, Reason: drop.Reason, Example: drop.Value, HotelID: v.ID}
			}
			sums[k].Count++
			if lastHotel[k] != v.ID {
				lastHotel[k] = v.ID
				sums[k].Hotels++
			}
		}
	}
	return slices.Collect(maps.Values(sums))
}

func countDropped(ctx context.Context, tx pg.Tx, r Run, partition int, verdicts []Verdict) error {
	sums := sumDropped(verdicts)
	if len(sums) == 0 {
		return nil
	}
	// In the order of the key, so that two batches cannot deadlock.
	return tx.Exec(ctx, `
		INSERT INTO {sync}.dropped_counts AS old (run_id, pass, name, reason, count, hotels, hotel_id, example)
		SELECT $1, $2, * FROM json_to_recordset($3) AS sums ("column" text, reason text, count bigint, hotels integer, hotel_id text, example text)
		ORDER BY "column", reason
		ON CONFLICT (run_id, pass, name, reason) DO UPDATE SET count = old.count + excluded.count, hotels = old.hotels + excluded.hotels`,
		r.ID, passOf(r, partition), sums)
}
