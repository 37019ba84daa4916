package worker

import (
	"context"
	"time"

	"hotelsync/internal/ledger"
	"hotelsync/upstream"
)

// Source is where a run's hotels come from. All that follows it is one path.
type Source interface {
	// List hands over the ids of all hotels, or of those changed since a time, a page at a time.
	List(ctx context.Context, since time.Time, page func(ids []string) error) error
	// Fetch returns a result for each id, in order. Its error concerns no one hotel.
	Fetch(ctx context.Context, ids []string) ([]upstream.Result, error)
	// GroupSize is how many ids Fetch best takes, and Fetchers how many calls of it at once.
	GroupSize() int
	Fetchers() int
	// CallsPerHotel is what a hotel costs of the rate that SetRate grants.
	CallsPerHotel() float64
	SetRate(perSecond float64)
	Stats() upstream.Stats
	// Redact masks the source's secrets in a text.
	Redact(text string) string
	Close()
}

func newSource(config Config, lease *lease) (Source, error) {
	if !lease.run.Kind.CallsSupplier() {
		return removals{}, nil
	}
	options := config.Supplier
	options.Log = config.Log
	options.Healthy = func(ctx context.Context) []string {
		// Without these, the client tells an outage by the hotels that it has seen answer.
		ids, err := ledger.HealthyHotels(ctx, lease.control.Conn, lease.model)
		if err != nil && ctx.Err() == nil {
			lease.log.WithError(err).Warn("cannot look up healthy hotels")
		}
		return ids
	}
	client, err := upstream.New(config.Profile, options)
	if err != nil {
		return nil, err
	}
	if lease.run.Rate > 0 {
		client.SetRate(0) // until the heartbeat has been granted a share
	}
	return callsByID{client, config.Profile}, nil
}

// callsByID asks a supplier for each hotel.
type callsByID struct {
	*upstream.Client
	profile *upstream.Profile
}

func (s callsByID) GroupSize() int         { return s.profile.GroupSize() }
func (s callsByID) CallsPerHotel() float64 { return s.profile.CallsPerHotel() }

// removals says of every hotel that it is gone, and calls nobody.
type removals struct{}

func (removals) Fetch(_ context.Context, ids []string) ([]upstream.Result, error) {
	results := make([]upstream.Result, len(ids))
	for i, id := range ids {
		results[i] = upstream.Result{ID: id, Gone: true}
	}
	return results, nil
}

func (removals) List(context.Context, time.Time, func([]string) error) error { return nil }
func (removals) GroupSize() int                                              { return 1 }
func (removals) Fetchers() int                                               { return 1 }
func (removals) CallsPerHotel() float64                                      { return 0 }
func (removals) SetRate(float64)                                             {}
func (removals) Stats() upstream.Stats                                       { return upstream.Stats{} }
func (removals) Redact(text string) string                                   { return text }
func (removals) Close()                                                      {}
