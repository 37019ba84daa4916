package schedule

import (
	"context"
	"errors"
	"time"

	"github.com/sirupsen/logrus"
	"golang.org/x/time/rate"

	"hotelsync/compensation"
	"hotelsync/internal/run"
)

const (
	// Polling, unlike a timer set for the next time, holds across replicas, outages and a suspended machine.
	lookEvery = time.Second
	// A look for due replays reads every open entry, so it is rarer.
	longestReplayGap = 30 * time.Second
)

// Follow starts the scheduled full sync, unless s is nil, and the replays that
// are due, unless replay is nil. It outlasts outages, and returns when ctx ends.
// Any number of processes may follow one schedule: each run starts once.
func Follow(ctx context.Context, engine *run.Engine, s *Schedule, replay *compensation.Backoff, log logrus.FieldLogger) {
	warnings := rate.Sometimes{Interval: time.Minute}
	tell := func(what string, started run.Started, err error) {
		switch {
		case err == nil:
			log.WithFields(logrus.Fields{"run_id": started.RunID, "resumed": started.Resumed}).Info("started the " + what)
		case !errors.Is(err, run.ErrNotDue) && ctx.Err() == nil:
			warnings.Do(func() { log.WithError(err).Warn("cannot start the " + what + "; trying again") })
		}
	}
	ticker := time.NewTicker(lookEvery)
	defer ticker.Stop()
	var lookedForReplays time.Time
	for {
		// The sync goes first: it would cancel a replay, which would still count against its entries.
		if s != nil {
			started, err := engine.StartScheduled(ctx, s.Next)
			tell("scheduled sync", started, err)
		}
		if replay != nil && time.Since(lookedForReplays) >= min(replay.Wait/4, longestReplayGap) {
			lookedForReplays = time.Now()
			started, err := engine.StartDueReplay(ctx, *replay)
			tell("automatic replay", started, err)
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}
