package worker

import (
	"context"
	"slices"
	"strings"

	"hotelsync/internal/cause"
	"hotelsync/internal/guard"
	"hotelsync/internal/held"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	"hotelsync/store"
)

// lookout looks for signs in a batch's diff, and sets aside the hotels that are to wait for the verdict.
type lookout struct {
	db     *database
	run    ledger.Run
	model  *model.Model
	tables *store.Store
}

// setAside notes in the diff what each hotel shows and which ones wait, and keeps those.
func (l *lookout) setAside(ctx context.Context, d *diff) error {
	var kept map[string]int64
	var err error
	if l.run.Writes {
		if kept, err = held.Among(ctx, l.db.Conn, d.suppliedIDs()); err != nil {
			return err
		}
	}
	var noted []held.Seen
	for _, item := range d.supplied.Items {
		id := item.Record.ID
		keptBy, isKept := kept[id]
		if isPartial := item.Record.Unknown != 0 || len(item.Failures) > 0; isKept && isPartial && item.WasStored {
			d.unwritten[id] = true // part of a hotel cannot show that it is mended
			continue
		}
		sighting := l.look(item)
		d.sightings[id] = &sighting
		followsWaiting := item.Record.FurtherLanguage != "" && keptBy == l.run.ID
		d.waits[id] = followsWaiting || l.mustWait(item, sighting)
		if d.waits[id] || isKept || len(sighting.Hits) > 0 {
			noted = append(noted, held.Seen{Record: item.Record, Hits: sighting.Hits, Waits: d.waits[id]})
		}
	}
	if len(noted) == 0 {
		return nil
	}
	return l.db.fenced(ctx, func(tx pg.Tx) error {
		if !l.run.Writes {
			return held.NoteSigns(ctx, tx, l.run.ID, noted)
		}
		return held.Note(ctx, tx, l.run.ID, l.model, noted)
	})
}

func (l *lookout) look(item *store.Item) guard.Sighting {
	if item.Added && l.run.FirstLoad {
		return guard.Sighting{}
	}
	sighting, terms := guard.Look(l.model, item), l.run.GuardTerms()
	sighting.Hits = slices.DeleteFunc(sighting.Hits, func(hit guard.Hit) bool {
		response := terms.RespondsTo(hit.Kind)
		return response == guard.Ignores || response == guard.Warns && (!hit.Counts() || hit.Sign == guard.Arrival)
	})
	return sighting
}

func (l *lookout) mustWait(item *store.Item, sighting guard.Sighting) bool {
	terms := l.run.GuardTerms()
	if item.Differs == 0 || !l.tables.Takes(item) {
		return false
	}
	// A later pass may show a sign, and a held hotel keeps its rows in every language.
	hasLaterPasses := l.run.Route == policy.Bulk && l.run.Source == policy.Supplier && l.model.Spec.Translated
	if hasLaterPasses && item.WasStored && terms.RespondsTo(guard.Lost) == guard.Holds {
		return true
	}
	return slices.ContainsFunc(sighting.Hits, func(hit guard.Hit) bool { return terms.RespondsTo(hit.Kind) == guard.Holds })
}

// pauseIfCertain saves the calls of a run whose verdict on a sign can no longer change.
func pauseIfCertain(ctx context.Context, db *database, run ledger.Run) error {
	var findings []string
	err := db.transact(ctx, func(tx pg.Tx) error {
		verdicts, err := ledger.GiveEarlyVerdict(ctx, tx, run)
		findings = nil
		for _, v := range verdicts {
			findings = append(findings, v.Text)
		}
		return err
	})
	if err != nil || len(findings) == 0 {
		return err
	}
	return pauseFor(cause.ChangeGuard, "the change guard stopped it. %s", strings.Join(findings, ". "))
}
