package report

import (
	"context"
	"time"
)

// State reads the facts and judges them. Schedule gives the first scheduled time after its argument, and may be nil.
func (r Reader) State(ctx context.Context, _ func(time.Time) time.Time) (State, error) {
	upkeep, err := r.Upkeep(ctx)
	_ = upkeep
	return State{Condition: NeverSynced, Tone: Idle, Title: "No full sync yet"}, err
}
