package run

import (
	"context"
	"fmt"
	"time"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/pg"
	"hotelsync/upstream"
)

// fetched is a hotel in the bounded channel. A hotel whose calls failed travels
// there too, so that failures are recorded by the batch and not one by one.
type fetched struct {
	slot
	upstream.Result
}

func (s *shift) fetch(ctx context.Context, g group) ([]fetched, error) {
	hotels := make([]fetched, len(g.ids))
	if s.run.Kind == Remove {
		for i, id := range g.ids {
			hotels[i] = fetched{g.slots[i], upstream.Result{ID: id, Gone: true}}
		}
		return hotels, nil
	}
	defer s.occupy(&s.calling)()
	results, err := s.supplier.Fetch(ctx, g.ids)
	if err != nil {
		return nil, err
	}
	for i, result := range results {
		hotels[i] = fetched{g.slots[i], result}
		if result.Record != nil {
			s.bytes.Add(int64(result.Record.Size()))
		}
	}
	s.hotels.Add(int64(len(hotels)))
	return hotels, nil
}

// fetchFailed hears of halts, cancellation and panics. Only a panic is the hotels' own doing.
func (s *shift) fetchFailed(g group, err error) {
	if s.absorb(err) || s.fetching.Err() != nil {
		s.vacate(g.slots[0].hold, int64(len(g.ids)))
		return
	}
	s.log.WithField("hotel_ids", g.ids).Error(s.supplier.Redact(err.Error()))
	failure := &upstream.Failure{Cause: "internal error", Detail: s.supplier.Redact(firstLine(err)), Attempts: 1}
	hotels := make([]fetched, len(g.ids))
	for i, id := range g.ids {
		hotels[i] = fetched{g.slots[i], upstream.Result{ID: id, Failure: failure}}
	}
	if err := s.consume(s.writing, hotels); err != nil {
		s.consumeFailed(hotels, err)
	}
}

// healthyHotels picks stored hotels without open failures, by which the supplier
// client tells an outage from broken hotels.
func (s *shift) healthyHotels(ctx context.Context) []string {
	ids, err := pg.Values[string](s.engine.db.Query(ctx, `
		SELECT hotel_id FROM {live}.hotels h
		WHERE NOT EXISTS (SELECT FROM {sync}.compensation c WHERE c.hotel_id = h.hotel_id AND resolved_at IS NULL)
		ORDER BY random() LIMIT 5`))
	if err != nil && ctx.Err() == nil {
		s.log.WithError(err).Warn("cannot look up healthy hotels")
	}
	return ids
}

// introduce logs, once a shift and once the plan is done, how much is to do and how long it should take.
func (s *shift) introduce(ctx context.Context) error {
	if s.total.Load() > 0 {
		return nil
	}
	var total, left, partitions int64
	var planned bool
	var rate float64
	err := s.patiently(ctx, func(ctx context.Context) error {
		return s.db.QueryRow(ctx, `
			SELECT sum(size), sum(size - settled), count(*) FILTER (WHERE number > 0), bool_or(number = 0 AND state = 'done'),
				(SELECT rate FROM {sync}.runs WHERE id = $1)
			FROM {sync}.tasks WHERE run_id = $1`, s.run.ID).Scan(&total, &left, &partitions, &planned, &rate)
	})
	if err != nil || !planned || total == 0 || !s.total.CompareAndSwap(0, total) {
		return err
	}
	log := s.log.WithFields(logrus.Fields{"hotels": total, "left": left, "partitions": partitions})
	switch {
	case s.supplier == nil:
	case rate == 0:
		log.Info("fetching with no rate ceiling")
	default:
		seconds := float64(left) * s.engine.config.Profile.CallsPerHotel() / rate
		estimate := time.Duration(min(seconds, 1e9)+1) * time.Second
		log.WithField("estimated_seconds", estimate.Seconds()).Info(fmt.Sprintf("fetching should take about %s at %g requests a second", estimate, rate))
	}
	return nil
}
