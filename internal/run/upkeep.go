package run

import (
	"context"
	"time"

	"hotelsync/internal/history"
	"hotelsync/internal/ledger"
)

// Upkeep is what the copy costs, and how fresh that keeps it. Its JSON is public.
type Upkeep struct {
	ledger.Spending
	RefreshNights int   `json:"refresh_nights"`
	HistoryBytes  int64 `json:"history_bytes"`
}

// Upkeep returns it as it is now.
func (e *Engine) Upkeep(ctx context.Context) (u Upkeep, err error) {
	if u.Spending, err = ledger.SpendingAt(ctx, e.db.Conn, time.Now().In(e.config.zone())); err != nil {
		return u, err
	}
	u.DailyCalls, u.RefreshNights = e.config.DailyCalls, max(1, e.config.RefreshNights)
	u.HistoryBytes, err = history.Bytes(ctx, e.db.Conn)
	return u, err
}
