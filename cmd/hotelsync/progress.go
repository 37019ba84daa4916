package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/sirupsen/logrus"

	"hotelsync/internal/report"
	"hotelsync/internal/run"
)

// progress tells how one supplier's run is getting on.
type progress struct {
	supplier string // empty without HOTELSYNC_SUPPLIERS
	console  *console
	log      logrus.FieldLogger
}

// follow draws a bar on a terminal, and elsewhere logs a line now and then.
func (p progress) follow(ctx context.Context, engine *run.Engine, id int64) (stop func()) {
	every, show := 15*time.Second, p.logProgress
	if p.console.terminal {
		every, show = 500*time.Millisecond, p.newBar()
	}
	watching, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stopNotice := context.AfterFunc(ctx, func() {
		p.log.Info("stopping: writing what was fetched; a second signal exits at once")
	})
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for {
			select {
			case <-watching.Done():
				return
			case <-time.After(every):
			}
			// The engine already says when the database is away.
			if summary, err := engine.Reports.Run(watching, id); err == nil {
				show(summary)
			}
		}
	})
	return func() {
		stopNotice()
		cancel()
		watcher.Wait()
		p.console.removeBar(p.supplier)
	}
}

func (p progress) newBar() func(report.Run) {
	const steps = 1000
	// The rate and time left come from the report, as they hold over all workers.
	bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(io.Discard), progressbar.OptionSetWidth(16),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionShowDescriptionAtLineEnd())
	return func(r report.Run) {
		bar.Describe(describeProgress(r))
		_ = bar.Set(min(int(r.Percent*steps/100), steps-1)) // a full bar is never drawn again
		p.console.setBar(p.supplier, strings.Trim(bar.String(), "\r"))
	}
}

func describeProgress(r report.Run) string {
	if o := r.Outage; o != nil {
		return fmt.Sprintf("the supplier is down since %s; waiting until %s", clock(o.Since), clock(o.GivesUpAt))
	}
	switch r.Phase {
	case report.Listing:
		return "listing: " + count(r.Listed) + " ids"
	case report.Fetching:
		if r.TotalUnknown {
			return fmt.Sprintf("%s so far  %g req/s", count(r.Settled), roundRate(r.RequestsPerSecond))
		}
		text := fmt.Sprintf("%s/%s  %g req/s", count(r.Settled), count(r.Total), roundRate(r.RequestsPerSecond))
		if r.SecondsLeft != nil {
			text += "  " + span(*r.SecondsLeft) + " left"
		}
		return text
	}
	return string(r.Phase)
}

func (p progress) logProgress(r report.Run) {
	fields := logrus.Fields{
		"phase": r.Phase, "listed": r.Listed, "settled": r.Settled, "failed": r.Failed, "percent": math.Floor(r.Percent),
		"requests_per_second": roundRate(r.RequestsPerSecond), "bottleneck": r.Bottleneck,
	}
	if r.SecondsLeft != nil {
		fields["seconds_left"] = math.Round(*r.SecondsLeft)
	}
	if o := r.Outage; o != nil {
		fields["supplier_down_since"], fields["gives_up_at"] = o.Since.Format(time.RFC3339), o.GivesUpAt.Format(time.RFC3339)
	}
	p.log.WithFields(fields).Info("progress")
}

// roundRate keeps a slow rate from reading as none.
func roundRate(perSecond float64) float64 {
	if perSecond < 10 {
		return math.Round(perSecond*100) / 100
	}
	return math.Round(perSecond)
}

// logEnd puts the outcome in the log, where no person is reading the summary.
func (p progress) logEnd(r report.Run) {
	if p.console.terminal {
		return
	}
	p.log.WithFields(logrus.Fields{
		"status": r.Status, "listed": r.Listed, "written": r.Written, "unchanged": r.Unchanged, "failed": r.Failed,
		"removed": r.Removed, "requests": r.Requests, "seconds": r.Seconds,
	}).Info("run ended")
}
