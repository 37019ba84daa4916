package catalogue

import (
	"context"
	"iter"
	"math/bits"

	"github.com/jackc/pgx/v5/pgtype"

	"hotelsync/internal/pg"
)

// hotel is a row of copies and, in a cluster, where the hotel stood before this step.
type hotel struct {
	Ref
	values
	// number starts at 1, and is the hotel's for ever.
	number int32
	stored bool
	// was has no linkedBy for a removed hotel, and is zero for a new one.
	was membership
}

// membership is a row of property_hotels.
type membership struct {
	propertyID int64
	linkedBy   string
	score      pgtype.Float4
	linkedTo   int32
}

func (h *hotel) copyRow() []any { return h.row(h.number, h.Supplier, h.HotelID, h.stored) }

// eachHotel reads the copies that meet a condition.
func eachHotel(ctx context.Context, conn pg.Conn, use func(hotel), condition string, arguments ...any) error {
	var h hotel
	return each(ctx, conn, `SELECT number, supplier, hotel_id, stored, `+selectValues+` FROM {sync}.copies WHERE `+condition,
		arguments, h.targets(&h.number, &h.Supplier, &h.HotelID, &h.stored), func() { use(h) })
}

// findHotels returns those of the hotels that the catalogue has ever heard of.
func findHotels(ctx context.Context, conn pg.Conn, refs []Ref) (map[Ref]hotel, error) {
	ids := map[string][]string{}
	for _, ref := range refs {
		ids[ref.Supplier] = append(ids[ref.Supplier], ref.HotelID)
	}
	found := make(map[Ref]hotel, len(refs))
	for supplier := range ids {
		if err := eachHotel(ctx, conn, func(h hotel) { found[h.Ref] = h }, `hotel_id = ANY($1) AND supplier = $2`, ids[supplier], supplier); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func lastNumber(ctx context.Context, conn pg.Conn) (last int32, err error) {
	err = conn.QueryRow(ctx, `SELECT coalesce(max(number), 0) FROM {sync}.copies`).Scan(&last)
	return last, err
}

// hotelSet has a bit for each hotel's number.
type hotelSet []uint64

func (s *hotelSet) add(number int32) {
	for int(number/64) >= len(*s) {
		*s = append(*s, 0)
	}
	(*s)[number/64] |= 1 << (number % 64)
}

func (s *hotelSet) has(number int32) bool {
	return int(number/64) < len(*s) && (*s)[number/64]&(1<<(number%64)) != 0
}

// all yields the numbers in rising order.
func (s *hotelSet) all() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i, word := range *s {
			for ; word != 0; word &= word - 1 {
				if !yield(int32(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
