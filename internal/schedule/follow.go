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
	f := follower{engine: engine, schedule: s, replay: replay, log: log, warnings: rate.Sometimes{Interval: time.Minute}}
	ticker := time.NewTicker(lookEvery)
	defer ticker.Stop()
	for {
		f.startWhatIsDue(ctx)
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

type follower struct {
	engine   *run.Engine
	schedule *Schedule
	replay   *compensation.Backoff
	log      logrus.FieldLogger

	warnings         rate.Sometimes
	lookedForReplays time.Time
}

// startWhatIsDue puts the sync first: it would cancel a replay, which would still count against its entries.
func (f *follower) startWhatIsDue(ctx context.Context) {
	if f.schedule != nil {
		started, err := f.engine.StartScheduled(ctx, f.schedule.Next)
		f.tell(ctx, "scheduled sync", started, err)
	}
	if f.replay != nil && time.Since(f.lookedForReplays) >= min(f.replay.Wait/4, longestReplayGap) {
		f.lookedForReplays = time.Now()
		started, err := f.engine.StartDueReplay(ctx, *f.replay)
		f.tell(ctx, "automatic replay", started, err)
	}
}

func (f *follower) tell(ctx context.Context, what string, started run.Started, err error) {
	switch {
	case err == nil:
		f.log.WithFields(logrus.Fields{"run_id": started.RunID, "resumed": started.Resumed}).Info("started the " + what)
	case !errors.Is(err, run.ErrNotDue) && ctx.Err() == nil:
		f.warnings.Do(func() { f.log.WithError(err).Warn("cannot start the " + what + "; trying again") })
	}
}
