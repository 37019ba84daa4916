package catalogue

import (
	"context"
	"math"
	"slices"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/catalogue/match"
	"hotelsync/internal/pg"
)

// read gives step one snapshot of the catalogue.
func (c *Catalogue) read(ctx context.Context, step func(pg.Conn) error) error {
	return explainMissing(pgx.BeginTxFunc(ctx, c.db.Pool, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
		// The tables have no statistics just after a first match.
		if _, err := tx.Exec(ctx, `SET LOCAL enable_seqscan = off; SET LOCAL jit = off`); err != nil {
			return err
		}
		return step(pg.Conn{Querier: tx, Schema: c.db.Schema})
	}))
}

// PropertyOf returns a stored hotel's property.
func (c *Catalogue) PropertyOf(ctx context.Context, ref Ref) (p Property, err error) {
	err = c.read(ctx, func(conn pg.Conn) error {
		p, err = readProperty(ctx, conn, ref)
		return err
	})
	if err != nil {
		return Property{}, err
	}
	var hotels []*Hotel
	for i := range p.Hotels {
		hotels = append(hotels, &p.Hotels[i].Hotel)
	}
	c.addPhotos(ctx, hotels)
	return p, nil
}

func readProperty(ctx context.Context, conn pg.Conn, ref Ref) (p Property, err error) {
	var v values
	err = each(ctx, conn, `SELECT property_id, `+selectValues+` FROM {live}.properties
		WHERE property_id = (SELECT property_id FROM {live}.property_hotels WHERE supplier = $1 AND hotel_id = $2)`,
		[]any{ref.Supplier, ref.HotelID}, v.targets(&p.PropertyID), func() { p.Values = v.public() })
	if err != nil {
		return p, err
	}
	if p.PropertyID == 0 {
		return p, notInCatalogue(ref)
	}
	type tie struct {
		Number, OtherNumber int32
		LinkedBy            string
		Score               *float64
		Evidence            match.Evidence
	}
	ties, err := pg.Structs[tie](conn.Query(ctx, `
		SELECT number, coalesce(other_number, 0) AS other_number, linked_by, round(score::numeric, 3)::float8 AS score, coalesce((
			SELECT evidence FROM {sync}.pairs WHERE number = least(h.number, h.other_number) AND other_number = greatest(h.number, h.other_number)), 0) AS evidence
		FROM {live}.property_hotels h WHERE property_id = $1
		ORDER BY array_position((SELECT suppliers FROM {sync}.catalogue), supplier COLLATE "default"), hotel_id`, p.PropertyID))
	if err != nil {
		return p, err
	}
	var numbers []int32
	for _, t := range ties {
		numbers = append(numbers, t.Number)
	}
	hotels, err := readHotels(ctx, conn, numbers)
	if err != nil {
		return p, err
	}
	for _, t := range ties {
		m := Member{Hotel: hotels[t.Number], LinkedBy: t.LinkedBy, Score: t.Score, Reasons: reasonsOf(t.Evidence, leadingReasons[t.LinkedBy]...)}
		if other, isLinked := hotels[t.OtherNumber]; isLinked {
			m.LinkedTo, m.Meters = &other.Ref, metersBetween(m.Values, other.Values)
		}
		p.Hotels = append(p.Hotels, m)
	}
	p.Decisions, err = readDecisions(ctx, conn, numbers)
	return p, err
}

var leadingReasons = map[string][]string{
	byPerson: {"a person decided that they are the same"},
	byKept:   {"linked earlier, and nothing speaks clearly against it"},
}

// readDecisions gives each with one of these hotels first.
func readDecisions(ctx context.Context, conn pg.Conn, numbers []int32) ([]Decided, error) {
	var decisions []match.Decision
	var d match.Decision
	var named []int32
	err := each(ctx, conn, `
		SELECT number, other_number, same FROM {sync}.decisions WHERE number = ANY($1) OR other_number = ANY($1) ORDER BY decided_at DESC, number, other_number`,
		[]any{numbers}, []any{&d.A, &d.B, &d.Same}, func() {
			if !slices.Contains(numbers, d.A) {
				d.A, d.B = d.B, d.A
			}
			decisions, named = append(decisions, d), append(named, d.A, d.B)
		})
	if err != nil {
		return nil, err
	}
	hotels, err := readHotels(ctx, conn, named)
	decided := make([]Decided, len(decisions))
	for i, d := range decisions {
		decided[i] = Decided{Hotel: hotels[d.A].Ref, Other: hotels[d.B].Ref, Same: d.Same}
	}
	return decided, err
}

// Candidates returns up to limit of them, after skipping offset.
func (c *Catalogue) Candidates(ctx context.Context, offset, limit int) (CandidatePage, error) {
	page := CandidatePage{Candidates: []Candidate{}}
	err := c.read(ctx, func(conn pg.Conn) error {
		if err := conn.QueryRow(ctx, `SELECT candidates FROM {sync}.catalogue`).Scan(&page.Total); err != nil {
			return err
		}
		var numbers []int32
		var a, b int32
		var one Candidate
		err := each(ctx, conn, `
			SELECT number, other_number, round(score::numeric, 3)::float8, reasons FROM {live}.candidates
			ORDER BY score DESC, number, other_number OFFSET $1 LIMIT $2`, []any{offset, limit}, []any{&a, &b, &one.Score, &one.Reasons}, func() {
			page.Candidates, numbers = append(page.Candidates, one), append(numbers, a, b)
		})
		if err != nil {
			return err
		}
		hotels, err := readHotels(ctx, conn, numbers)
		for i := range page.Candidates {
			pair := &page.Candidates[i]
			pair.Hotel, pair.Other = hotels[numbers[2*i]], hotels[numbers[2*i+1]]
			pair.Meters = metersBetween(pair.Hotel.Values, pair.Other.Values)
		}
		return err
	})
	if err != nil {
		return CandidatePage{}, err
	}
	var hotels []*Hotel
	for i := range page.Candidates {
		hotels = append(hotels, &page.Candidates[i].Hotel, &page.Candidates[i].Other)
	}
	c.addPhotos(ctx, hotels)
	return page, nil
}

// readHotels gives them without their photos.
func readHotels(ctx context.Context, conn pg.Conn, numbers []int32) (map[int32]Hotel, error) {
	hotels := map[int32]Hotel{}
	var h hotel
	var propertyID int64
	err := each(ctx, conn, `
		SELECT number, supplier, hotel_id, coalesce((SELECT property_id FROM {live}.property_hotels WHERE number = c.number), 0), `+selectValues+`
		FROM {sync}.copies c WHERE number = ANY($1)`, []any{numbers}, h.targets(&h.number, &h.Supplier, &h.HotelID, &propertyID), func() {
		hotels[h.number] = Hotel{Ref: h.Ref, Values: h.public(), PropertyID: propertyID}
	})
	return hotels, err
}

// metersBetween gives the distance along the ground, or nil.
func metersBetween(a, b Values) *float64 {
	if a.Latitude == nil || b.Latitude == nil {
		return nil
	}
	const earthRadius, radians = 6_371_000, math.Pi / 180
	north, east := math.Sin((*a.Latitude-*b.Latitude)*radians/2), math.Sin((*a.Longitude-*b.Longitude)*radians/2)
	haversine := north*north + math.Cos(*a.Latitude*radians)*math.Cos(*b.Latitude*radians)*east*east
	return new(math.Round(2 * earthRadius * math.Asin(min(1, math.Sqrt(haversine)))))
}
