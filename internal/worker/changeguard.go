package worker

import (
	"context"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/cause"
	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

const maxShownRunes = 80

// changeGuard shows a batch's diff to the run's one guard.Watch, before the batch is written.
type changeGuard struct {
	db    *database
	run   ledger.Run
	model *model.Model
	log   logrus.FieldLogger
	// active says that a streak was under way at the last look, which batches without a hit must shorten.
	active atomic.Bool
}

// sighting is what one hotel of a batch shows.
type sighting struct {
	item *store.Item
	hits map[guard.Sign]guard.Hit
}

func (g *changeGuard) check(ctx context.Context, d *diff, unseen model.Set) error {
	sightings, harmed := g.look(d, unseen)
	if len(harmed) == 0 && !g.active.Load() {
		return nil
	}
	var raised []string
	var reason string
	err := g.db.fenced(ctx, func(tx pg.Tx) error {
		held, err := ledger.HoldWatch(ctx, tx, g.run.ID)
		if err != nil || held.Mode == ledger.GuardOff {
			return err
		}
		pauses := held.Mode == ledger.GuardPause && g.run.Writes
		if pauses && held.Stopped && len(harmed) > 0 {
			reason = stopReason(held.Watch.Findings())
			return nil
		}
		var alarm bool
		raised, alarm = g.feed(&held.Watch, sightings)
		g.active.Store(held.Watch.Tidy())
		findings := held.Watch.Findings()
		if alarm && pauses {
			reason = stopReason(findings)
		} else if pauses && len(harmed) > 0 { // a resume asks for these again
			if err := ledger.AddEmptied(ctx, tx, g.run.ID, "", harmed); err != nil {
				return err
			}
		}
		return ledger.SaveWatch(ctx, tx, g.run.ID, held.Watch, findings, reason != "")
	})
	if err != nil {
		return err
	}
	for _, finding := range raised {
		g.log.Warn("the change guard found: " + finding)
	}
	if reason != "" {
		return pauseFor(cause.ChangeGuard, "%s", reason)
	}
	return nil
}

func stopReason(findings []string) string {
	return "the change guard stopped it. " + strings.Join(findings, ". ")
}

// look returns a sighting for each stored hotel, in the order of their arrival, and the ids of those with a hit.
func (g *changeGuard) look(d *diff, unseen model.Set) (sightings []sighting, harmed []string) {
	for _, item := range d.supplied.Items {
		if !item.WasStored {
			continue
		}
		s, unseen := sighting{item: item}, unseen&^item.Record.Followers(g.model)
		note := func(harm guard.Harm, name, old, fresh string) {
			if s.hits == nil {
				s.hits, harmed = map[guard.Sign]guard.Hit{}, append(harmed, item.Record.ID)
			}
			s.hits[guard.Sign{Harm: harm, Name: name}] = guard.Hit{HotelID: item.Record.ID, Old: old, New: fresh}
		}
		var shrunk model.Set
		for t := range g.model.Each(item.Differs & unseen) {
			if was, will := item.Stored[t.Index].Count(), item.Changes[t.Index].New.Count(); 2*will < was {
				shrunk |= t.Set()
				note(guard.LosesRows, t.Name, strconv.Itoa(was), strconv.Itoa(will))
			}
		}
		for _, e := range d.effects[item.Record.ID] {
			switch repeatsOthers := e.Table.Derived && e.Table.Inputs == nil; {
			case e.Old == nil || !unseen.Has(e.Table) || shrunk.Has(e.Table) || repeatsOthers:
			case e.Emptied:
				note(guard.LosesValue, e.Name(), shown(e.Column, e.Old), "")
			case e.Only != nil:
				note(guard.SameValue, e.Name(), shown(e.Column, e.Old), shown(e.Column, e.Only))
			}
		}
		sightings = append(sightings, s)
	}
	return sightings, harmed
}

func shown(column *model.Column, field []byte) string {
	text := []rune(*column.Format(field))
	if len(text) > maxShownRunes {
		return string(text[:maxShownRunes]) + "…"
	}
	return string(text)
}

// feed reports whether the hotels raise an alarm, and returns the findings that are new.
func (g *changeGuard) feed(watch *guard.Watch, sightings []sighting) (raised []string, alarm bool) {
	for _, s := range sightings {
		for sign := range s.hits {
			watch.Streak(sign)
		}
		for _, streak := range watch.Streaks {
			if hit, found := s.hits[streak.Sign]; found {
				known := streak.Alarmed
				if alarm = streak.Hit(hit) || alarm; streak.Alarmed && !known {
					raised = append(raised, streak.Finding())
				}
			} else if streak.Score > 0 && g.couldShow(s.item, streak) {
				streak.Miss()
			}
		}
	}
	return raised, alarm
}

// couldShow reports whether the hotel has what the streak's harm would take away. Hotels
// without it say nothing, so a column that few hotels fill is watched as well as any.
func (g *changeGuard) couldShow(item *store.Item, streak *guard.Streak) bool {
	m := g.model
	if streak.Harm == guard.LosesRows {
		t := m.Table(streak.Name)
		return t != nil && len(item.Stored[t.Index]) > 0 && !(item.Record.Unknown | item.Record.Omitted).Has(t)
	}
	for _, t := range m.Tables {
		name, inTable := strings.CutPrefix(streak.Name, t.Name)
		if !inTable || !strings.HasPrefix(name, ".") {
			continue
		}
		if i := t.ColumnIndex(name[1:]); i >= 0 && !(item.Record.Unknown | item.Record.Omitted).Has(t) {
			some, only := item.Record.Rows[t.Index].Values(i + 1)
			return some && (streak.Harm != guard.SameValue || only == nil || shown(&t.Columns[i], only) != streak.Example.New)
		}
	}
	return false
}
