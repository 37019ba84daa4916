package history

import (
	"context"
	"time"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// Event is a run's write. Its JSON is public.
type Event struct {
	RunID int64     `json:"run_id"`
	At    time.Time `json:"at"`
	// Undo says that the run was an undo, which put the hotel back.
	Undo bool `json:"undo,omitempty"`
}

// isByUndo is true for an entry of the log that an undo wrote.
const isByUndo = `EXISTS (SELECT FROM {sync}.runs r WHERE r.id = run_id AND kind = 'undo')`

// Added returns the latest write that added the hotel, or nil if the log no longer has it.
// It reads the ids of all hotels that were added since.
func Added(ctx context.Context, conn pg.Conn, m *model.Model, hotelID string) (*Event, error) {
	events, err := pg.Structs[Event](conn.Query(ctx, `
		SELECT run_id, changed_at AS at, `+isByUndo+` AS undo FROM {sync}.change_log
		WHERE added AND table_name = $1 AND $2 = ANY(hotel_ids) ORDER BY id DESC LIMIT 1`, m.Main.Name, hotelID))
	if err != nil || len(events) == 0 {
		return nil, err
	}
	return &events[0], nil
}
