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
// Each episode costs a pause, and each second below the quota costs the difference. So the
// limit first climbs briskly to a refusal, and then settles just below the rate that met it.
type backoff struct {
	episode       episode
	resume        time.Time
	emptyEpisodes int     // episodes in a row with nothing accepted between them
	base          float64 // the rate at resume; 0 if not backing off
	acceptedRate  float64 // the mean from one episode to the next, which the quota cannot be below
	refusedRate   float64 // at the latest episode
	refusedCycle  float64 // that episode's cycle
	stage         stage
}

type episode struct {
	began      time.Time
	lastTicket Ticket  // the last one issued before it
	accepted   int     // since the episode before; it falls as refusals come in
	lastSecond int     // those of them that went out in its last second
	burst      bool    // most of that second's requests went out at once
	cycle      float64 // seconds since the episode before, 0 for a first one
	limit      float64 // in force when it began
	heldLimit  float64 // the latest limit that the supplier bore; 0 if the refusal came too soon to tell
	open       bool    // no conclusion has been drawn from it yet
}

// stage says how the limit rises from its base.
type stage uint8

const (
	climbing stage = iota // the quota is thought to be near
	doubling              // only a burst was refused, which says little about a steady rate
	settled               // the quota is just above the base
)

func (b *backoff) limit(now time.Time) float64 {
	const liftAtGrowth = 1e4
	growth := b.stage.growth(max(0, now.Sub(b.resume).Seconds()))
	if b.base == 0 || growth > liftAtGrowth {
		return math.Inf(1)
	}
	return b.base * growth
}

// growth always ends steeply, in case the quota was raised or the refusal had another cause.
func (s stage) growth(seconds float64) float64 {
	switch s {
	case doubling:
		return math.Exp2(seconds)
	case settled:
		return 1 + 0.0006*seconds + math.Pow(seconds/100, 8)
	default:
		return 1 + 0.065*seconds + math.Pow(seconds/7, 8)
	}
}

// heldLimit allows for the lag with which a supplier notices an excess. A limit
// that had only just come into force, or was rising steeply, shows nothing.
func (b *backoff) heldLimit(refusedAt time.Time) float64 {
	const lag, shortestTrial, steepRise = 800 * time.Millisecond, 1700 * time.Millisecond, 1.65
	earlier := b.limit(refusedAt.Add(-lag))
	if refusedAt.Sub(b.resume) < shortestTrial || b.limit(refusedAt) >= steepRise*earlier {
		return 0
	}
	return earlier
}

func (b *backoff) begin(now time.Time, issued Ticket, lastSecond int, burst bool) {
	e := episode{
		began: now, lastTicket: issued, accepted: int(issued - b.episode.lastTicket), lastSecond: lastSecond,
		limit: b.limit(now), heldLimit: b.heldLimit(now), burst: burst, open: true,
	}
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
	b.episode.lastSecond--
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
	first := e.cycle == 0
	if first && e.lastSecond < 2 {
		return // too few requests to measure a rate
	}
	if !first {
		if e.accepted < 1 {
			b.emptyEpisodes++
			return
		}
		// The lower bound fades slowly, so that stray refusals cannot drive the rate to nothing.
		b.emptyEpisodes, b.acceptedRate = 0, max(0.97*b.acceptedRate, float64(e.accepted)/e.cycle)
	}
	// A refusal just after a pause has few requests before it, whatever the quota.
	b.chooseBase(min(e.limit, max(float64(e.lastSecond), b.base/2, 1)))
	b.base = max(b.base, lowestRate, 0.9*b.acceptedRate)
}

// chooseBase uses shares that are tuned on the suppliers of TestUnknownQuotaIsFoundEarly.
func (b *backoff) chooseBase(refusedRate float64) {
	e := b.episode
	// A quota would bear a lower rate for longer.
	stray := b.stage == settled && refusedRate < 0.98*b.refusedRate && e.cycle < b.refusedCycle
	b.refusedRate, b.refusedCycle = refusedRate, e.cycle
	switch {
	case e.cycle == 0 && e.burst:
		b.stage, b.base = doubling, refusedRate
	case e.cycle == 0:
		b.stage, b.base = climbing, 0.87*refusedRate
	case e.heldLimit == 0:
		b.stage, b.base = climbing, 0.8*refusedRate
	case stray:
		b.stage, b.base = climbing, refusedRate
	case b.stage != settled:
		b.stage, b.base = settled, 0.96*min(e.heldLimit, refusedRate)
	default:
		b.base = 0.95 * refusedRate
	}
}
