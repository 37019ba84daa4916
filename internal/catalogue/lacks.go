package catalogue

import (
	"context"

	"hotelsync/internal/pg"
)

// Lacks returns the index of the first mention of each hotel that is in no property, in order.
func (c *Catalogue) Lacks(ctx context.Context, hotels []Ref) ([]int, error) {
	suppliers, ids := make([]string, len(hotels)), make([]string, len(hotels))
	for i, hotel := range hotels {
		suppliers[i], ids[i] = hotel.Supplier, hotel.HotelID
	}
	return pg.Values[int](c.db.Query(ctx, `
		SELECT min(nth) - 1 FROM unnest($1::text[], $2::text[]) WITH ORDINALITY AS named (supplier, hotel_id, nth)
		WHERE NOT EXISTS (SELECT FROM {live}.property_hotels h WHERE h.supplier = named.supplier AND h.hotel_id = named.hotel_id)
		GROUP BY supplier, hotel_id ORDER BY 1`, suppliers, ids))
}
