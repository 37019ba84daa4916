package catalogue

import (
	"context"
	"maps"
	"slices"

	"hotelsync/internal/catalogue/match"
	"hotelsync/internal/pg"
)

// cluster is some hotels with all those that a pair, a decision or a property joins to them,
// so it can be grouped without a look at any other. Its pairs, decisions and links go by hotels' numbers.
type cluster struct {
	hotels     map[int32]*hotel
	properties map[int64]property
	pairs      []match.Pair
	decisions  []match.Decision
	links      []match.Link
	candidates map[match.Link]candidate

	// unread are the hotels and properties that have been reached, and whose neighbours are still to be found.
	unreadHotels      []int32
	unreadProperties  []int64
	reachedProperties map[int64]bool
}

// candidate is a row of candidates, but for its hotels.
type candidate struct {
	score   float32
	reasons []string
}

func loadCluster(ctx context.Context, conn pg.Conn, seeds []int32) (*cluster, error) {
	c := &cluster{hotels: map[int32]*hotel{}, properties: map[int64]property{}, candidates: map[match.Link]candidate{}, reachedProperties: map[int64]bool{}}
	for _, number := range seeds {
		c.reachHotel(number)
	}
	for len(c.unreadHotels) > 0 {
		if err := c.readNeighbours(ctx, conn); err != nil {
			return nil, err
		}
		for len(c.unreadProperties) > 0 {
			if err := c.readProperties(ctx, conn); err != nil {
				return nil, err
			}
		}
	}
	return c, c.readRest(ctx, conn)
}

func (c *cluster) reachHotel(number int32) {
	if c.hotels[number] == nil {
		c.hotels[number] = &hotel{}
		c.unreadHotels = append(c.unreadHotels, number)
	}
}

func (c *cluster) reachProperty(id int64) {
	if id != 0 && !c.reachedProperties[id] {
		c.reachedProperties[id] = true
		c.unreadProperties = append(c.unreadProperties, id)
	}
}

func (c *cluster) readNeighbours(ctx context.Context, conn pg.Conn) error {
	numbers := []any{c.unreadHotels}
	c.unreadHotels = nil
	var p match.Pair
	err := each(ctx, conn, `SELECT number, other_number, score, evidence FROM {sync}.pairs WHERE number = ANY($1)`,
		numbers, []any{&p.A, &p.B, &p.Score, (*int32)(&p.Evidence)}, func() {
			c.pairs = append(c.pairs, p)
			c.reachHotel(p.B)
		})
	if err != nil {
		return err
	}
	var d match.Decision
	err = each(ctx, conn, `SELECT number, other_number, same FROM {sync}.decisions WHERE number = ANY($1)`, numbers, []any{&d.A, &d.B, &d.Same}, func() {
		c.decisions = append(c.decisions, d)
		c.reachHotel(d.B)
	})
	if err != nil {
		return err
	}
	var number int32
	err = each(ctx, conn, `
		SELECT number FROM {sync}.pairs WHERE other_number = ANY($1) UNION ALL
		SELECT number FROM {sync}.decisions WHERE other_number = ANY($1)`, numbers, []any{&number}, func() { c.reachHotel(number) })
	if err != nil {
		return err
	}
	var was membership
	return each(ctx, conn, `
		SELECT number, property_id, linked_by, score, coalesce(other_number, 0) FROM {live}.property_hotels WHERE number = ANY($1) UNION ALL
		SELECT number, property_id, '', NULL, 0 FROM {sync}.former_hotels WHERE number = ANY($1)`,
		numbers, []any{&number, &was.propertyID, &was.linkedBy, &was.score, &was.linkedTo}, func() {
			c.hotels[number].was = was
			c.reachProperty(was.propertyID)
		})
}

func (c *cluster) readProperties(ctx context.Context, conn pg.Conn) error {
	ids := []any{c.unreadProperties}
	c.unreadProperties = nil
	const selectProperties = `SELECT property_id, active, coalesce(merged_into, 0), anchor, ` + selectValues + ` FROM {live}.properties`
	var p property
	err := each(ctx, conn, selectProperties+` WHERE property_id = ANY($1) UNION ALL `+selectProperties+` WHERE merged_into = ANY($1)`,
		ids, p.targets(&p.id, &p.active, &p.mergedInto, &p.anchor), func() {
			c.properties[p.id] = p
			c.reachProperty(p.id)
			c.reachProperty(p.mergedInto)
		})
	if err != nil {
		return err
	}
	var number int32
	return each(ctx, conn, `
		SELECT number FROM {live}.property_hotels WHERE property_id = ANY($1) UNION ALL
		SELECT number FROM {sync}.former_hotels WHERE property_id = ANY($1)`, ids, []any{&number}, func() { c.reachHotel(number) })
}

// readRest reads what leads to no further hotel.
func (c *cluster) readRest(ctx context.Context, conn pg.Conn) error {
	numbers := slices.Sorted(maps.Keys(c.hotels))
	err := eachHotel(ctx, conn, func(h hotel) {
		h.was = c.hotels[h.number].was
		*c.hotels[h.number] = h
	}, `number = ANY($1)`, numbers)
	if err != nil {
		return err
	}
	var ends match.Link
	err = each(ctx, conn, `SELECT number, other_number FROM {sync}.links WHERE number = ANY($1)`,
		[]any{numbers}, []any{&ends.A, &ends.B}, func() { c.links = append(c.links, ends) })
	if err != nil {
		return err
	}
	var row candidate
	return each(ctx, conn, `SELECT number, other_number, score, reasons FROM {live}.candidates WHERE number = ANY($1)`,
		[]any{numbers}, []any{&ends.A, &ends.B, &row.score, &row.reasons}, func() { c.candidates[ends] = row })
}
