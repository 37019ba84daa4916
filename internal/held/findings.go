package held

import (
	"context"
	"errors"
	"time"

	"hotelsync/internal/guard"
	"hotelsync/internal/pg"
)

// ErrNoFinding means that a finding has ended, or never was.
var ErrNoFinding = errors.New("no such finding is open; hotelsync held lists those that are")

// Finding is one sign in too many hotels, which keep their old rows. Its JSON is public.
type Finding struct {
	ID   int64      `json:"finding"`
	Sign guard.Kind `json:"sign"`
	// Column is a column with its table, a table, or empty for whole hotels.
	Column   string    `json:"column"`
	Language string    `json:"language,omitempty"`
	Hotels   int       `json:"hotels"`
	Examples []Hotel   `json:"examples"`
	OpenedAt time.Time `json:"opened_at"`
	// Runs have held hotels for it.
	Runs []int64 `json:"runs"`
	// Text says it all in a sentence.
	Text string `json:"text"`
}

// Hotel is one of a finding's. Old and New are the beginnings of values, or counts of rows. Its JSON is public.
type Hotel struct {
	HotelID string `json:"hotel_id"`
	Old     string `json:"old"`
	New     string `json:"new"`
}

const examplesPerFinding = 5

// Findings returns the open ones, the oldest first.
func Findings(ctx context.Context, conn pg.Conn) ([]Finding, error) {
	type stored struct {
		ID            int64
		Sign, Remark  string
		Hotels, Could int
		Examples      []Hotel
		OpenedAt      time.Time
		Runs          []int64
	}
	findings := []Finding{}
	err := pg.Each(conn.Query(ctx, `
		SELECT id, sign, remark, hotels, could, opened_at, runs, ARRAY(
			SELECT to_json(example) FROM (SELECT * FROM {sync}.hold_hotels WHERE hold = id ORDER BY hotel_id LIMIT 100) AS example
			ORDER BY old = '', hotel_id LIMIT $1) AS examples
		FROM {sync}.holds WHERE hotels > 0 ORDER BY id`, examplesPerFinding), func(s stored) error {
		var sign guard.Sign
		if err := sign.UnmarshalText([]byte(s.Sign)); err != nil || len(s.Examples) == 0 {
			return err
		}
		text := sign.Describe(s.Hotels, s.Could, s.Examples[0].HotelID, s.Examples[0].Old, s.Examples[0].New)
		if s.Remark != "" {
			text += ", and " + s.Remark
		}
		findings = append(findings, Finding{s.ID, sign.Kind, sign.Name(), sign.Language, s.Hotels, s.Examples, s.OpenedAt, s.Runs, text})
		return nil
	})
	return findings, err
}

// HotelsOf returns a page of a finding's hotels in the order of their ids, or ErrNoFinding.
func HotelsOf(ctx context.Context, conn pg.Conn, finding int64, after string, limit int) ([]Hotel, error) {
	open, err := conn.Found(ctx, `SELECT FROM {sync}.holds WHERE id = $1`, finding)
	if err != nil {
		return nil, err
	}
	if !open {
		return nil, ErrNoFinding
	}
	hotels, err := pg.Structs[Hotel](conn.Query(ctx, `
		SELECT hotel_id, old, new FROM {sync}.hold_hotels WHERE hold = $1 AND hotel_id > $2 ORDER BY hotel_id LIMIT $3`, finding, after, limit))
	return append([]Hotel{}, hotels...), err
}

// FindingsOf returns the ids of the findings that hold a hotel.
func FindingsOf(ctx context.Context, conn pg.Conn, hotelID string) ([]int64, error) {
	return pg.Values[int64](conn.Query(ctx, `SELECT hold FROM {sync}.hold_hotels WHERE hotel_id = $1 ORDER BY 1`, hotelID))
}

// Count returns how many hotels all findings hold together.
func Count(ctx context.Context, conn pg.Conn) (hotels int, err error) {
	err = conn.QueryRow(ctx, `SELECT coalesce(max(hotels_of_all), 0) FROM {sync}.holds`).Scan(&hotels)
	return hotels, err
}
