package report

import (
	"context"
	"time"

	"hotelsync/internal/due"
	"hotelsync/internal/history"
	"hotelsync/internal/ledger"
)

// Upkeep is what the copy costs, and how fresh that keeps it. Its JSON is public.
type Upkeep struct {
	CallsToday int `json:"calls_today"`
	// DailyCalls is the limit, or 0.
	DailyCalls int `json:"daily_calls"`
	// LongestUnchecked is the seconds since the last check of the hotel that has gone longest without one, if that is known.
	LongestUnchecked *float64 `json:"longest_unchecked_seconds"`
	RefreshNights    int      `json:"refresh_nights"`
	HistoryBytes     int64    `json:"history_bytes"`
}

// Upkeep returns it as it is now.
func (r Reader) Upkeep(ctx context.Context) (u Upkeep, err error) {
	u = Upkeep{DailyCalls: r.Calling.DailyCalls, RefreshNights: max(1, r.RefreshNights)}
	if u.CallsToday, err = ledger.CallsOn(ctx, r.Conn, time.Now().In(r.Calling.Zone)); err != nil {
		return u, err
	}
	if u.LongestUnchecked, err = due.LongestUnchecked(ctx, r.Conn); err != nil {
		return u, err
	}
	u.HistoryBytes, err = history.Bytes(ctx, r.Conn)
	return u, err
}
