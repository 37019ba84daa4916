package quota

import (
	"math"
	"time"
)

const (
	defaultPause = time.Second
	longestPause = 30 * time.Second // unless the supplier asks for longer
	lowestRate   = 0.2
	// After this long without a refusal, what earlier ones showed of the quota is forgotten.
	forgetAfter = 5 * time.Minute
)

// backoff searches for the supplier's real quota. An episode is a refusal, the
// refusals of the requests then in flight, and the pause that follows.
//
// The quota lies below the rate that was refused, and above the mean rate that
// was accepted from one episode to the next. Each episode narrows that gap.
// Cutting by a fixed share instead needs more episodes, and each costs a pause.
type backoff struct {
	episode       episode
	resume        time.Time
	emptyEpisodes int     // episodes in a row with nothing accepted between them
	base          float64 // the rate at resume; 0 if not backing off
	refusedRate   float64 // the upper bound of the quota
	acceptedRate  float64 // its lower bound
	caution       float64 // slows the rise of the limit once two episodes have found the same quota
}

type episode struct {
	began      time.Time
	lastTicket Ticket  // the last one issued before it
	rate       float64 // at which requests were going out
	accepted   int     // since the episode before; it falls as refusals come in
	cycle      float64 // seconds since the episode before, 0 for a first one
	steady     bool    // requests had been going out for more than a second
	open       bool    // no conclusion has been drawn from it yet
}

// limit rises from base: slowly while near the rate that was refused, then
// ever faster, in case the quota was raised or the refusal had another cause.
func (b *backoff) limit(now time.Time) float64 {
	const liftAfter = 60 // seconds
	t := max(0, now.Sub(b.resume).Seconds()) / max(1, b.caution)
	if b.base == 0 || t > liftAfter {
		return math.Inf(1)
	}
	late := t / 16
	return b.base * (1 + 0.008*t + late*late*late*late)
}

func (b *backoff) begin(now time.Time, issued Ticket, rate float64, steady bool) {
	e := episode{began: now, lastTicket: issued, rate: rate, accepted: int(issued - b.episode.lastTicket), steady: steady, open: true}
	if b.episode.began.IsZero() || now.Sub(b.resume) > forgetAfter {
		*b = backoff{}
	} else {
		e.cycle = max(now.Sub(b.episode.began), time.Millisecond).Seconds()
	}
	b.episode = e
}

// refuse extends the pause for a refusal and returns what is left of it.
func (b *backoff) refuse(now time.Time, retryAfter time.Duration) time.Duration {
	b.episode.accepted--
	// A supplier may say "at once" for as long as it refuses everything.
	resume := now.Add(max(retryAfter, min(defaultPause, shortestPause<<min(b.emptyEpisodes, 5))))
	if retryAfter == 0 {
		resume = b.episode.began.Add(min(longestPause, defaultPause<<min(b.emptyEpisodes, 5)))
	}
	if resume.After(b.resume) {
		b.resume = resume
	}
	return max(0, b.resume.Sub(now))
}

// conclude sets the new rate when the pause is over, since only then is it known
// how many of the requests in flight were refused.
func (b *backoff) conclude() {
	e := &b.episode
	e.open = false
	switch {
	case e.cycle == 0 && e.steady:
		b.refusedRate, b.base = e.rate, max(lowestRate, 0.7*e.rate)
	case e.cycle == 0: // too few requests to measure a rate
	case e.accepted < 1:
		b.emptyEpisodes++
	default:
		const settledAfter = 4 // seconds
		if e.cycle > settledAfter && math.Abs(e.rate-b.refusedRate) < 0.1*e.rate {
			b.caution = min(8, 2*max(1, b.caution))
		} else {
			b.caution = 1
		}
		// The lower bound fades slowly, so that stray refusals cannot drive the rate to nothing.
		b.acceptedRate = max(0.97*b.acceptedRate, float64(e.accepted)/e.cycle)
		b.emptyEpisodes, b.refusedRate = 0, e.rate
		b.base = max(lowestRate, 0.9*b.acceptedRate, min(0.94*e.rate, math.Sqrt(e.rate*b.acceptedRate)))
	}
}
