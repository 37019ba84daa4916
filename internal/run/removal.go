package run

import (
	"context"
	"fmt"
	"slices"

	"hotelsync/internal/pg"
	"hotelsync/store"
	"hotelsync/upstream"
)

// Up to this many hotels may be removed, whatever share they are.
const freeRemovals = 10

// guardError is the removal guard's refusal, which fails the run.
type guardError struct{ reason string }

func (e *guardError) Error() string {
	return e.reason + ", so the removal guard removed nothing. If that is right, run the command again with --allow-removals"
}

// departures is what a run knows of the hotels that it would remove.
type departures struct {
	Allowed, AskedAgain bool
	Listed              int
	Gone, Answered      int
	Unlisted            bool // the listing lacks some known hotels
	ListedYetGone       int
}

// guardRemoval reports whether the gone hotels may be removed now. If not, and
// without an error, it has reopened the run to ask for them once more.
func (s *shift) guardRemoval(ctx context.Context) (proceed bool, err error) {
	var d departures
	err = s.transact(ctx, func(tx pg.Tx) error {
		err := tx.QueryRow(ctx, `
			SELECT allow_removals, gone_asked_again, r.listed, t.gone, t.answered, c.unlisted, c.gone FROM {sync}.runs r,
				(SELECT sum(gone + extra) AS gone, sum(settled - gone - extra - unreachable) AS answered FROM {sync}.tasks WHERE run_id = $1) AS t,
				(SELECT count(*) FILTER (WHERE NOT listed) > 0 AS unlisted,
					coalesce(sum(length(outcomes) - length(translate(outcomes, 'ge', ''))) FILTER (WHERE listed), 0) AS gone
				FROM {sync}.chunks WHERE run_id = $1 AND partition NOT IN (SELECT number FROM {sync}.tasks WHERE run_id = $1 AND state = 'failed')) AS c
			WHERE id = $1`, s.run.ID).Scan(&d.Allowed, &d.AskedAgain, &d.Listed, &d.Gone, &d.Answered, &d.Unlisted, &d.ListedYetGone)
		if d.Allowed = d.Allowed || s.run.Kind == Remove; err != nil || d.Allowed {
			return err
		}
		return s.checkShare(ctx, tx, d)
	})
	switch {
	case err != nil || d.Allowed:
		return err == nil, err
	case d.Gone > freeRemovals && d.Answered == 0:
		if err := s.checkWitnesses(ctx, d); err != nil {
			return false, err
		}
	}
	if !s.run.FromListing || d.ListedYetGone <= freeRemovals || d.AskedAgain {
		return true, nil
	}
	// The supplier contradicts its own listing, as it does while a gateway answers 404 for it.
	s.log.WithField("hotels", d.ListedYetGone).Warn("listed hotels were said to be gone; asking once more before removing them")
	defer s.dispatchNow.send()
	return false, s.transact(ctx, func(tx pg.Tx) error {
		first, err := tx.Count(ctx, `UPDATE {sync}.runs SET gone_asked_again = true WHERE id = $1 AND NOT gone_asked_again`, s.run.ID)
		if err != nil || first == 0 {
			return err
		}
		return reopen(ctx, tx, s.run.ID, isGone)
	})
}

// checkShare refuses an empty listing, and the loss of too many stored hotels.
func (s *shift) checkShare(ctx context.Context, tx pg.Tx, d departures) error {
	if d.Listed == 0 && s.run.coversCatalogue() && s.run.Sample == 0 {
		return &guardError{"the supplier's listing is empty"}
	}
	if d.Gone <= freeRemovals && !d.Unlisted {
		return nil
	}
	// The hotels that this run added must not make the loss look small.
	var leaving, stored int
	err := tx.QueryRow(ctx, `
		SELECT count(suspect), least(count(*), (SELECT stored FROM {sync}.runs WHERE id = $1))
		FROM (SELECT DISTINCT hotel_id FROM (`+storedHotels+`) AS s) AS stored
		LEFT JOIN (
			SELECT id AS suspect FROM {sync}.chunks, unnest(ids, string_to_array(outcomes, NULL)) AS one (id, outcome)
			WHERE run_id = $1 AND (NOT listed OR (outcomes ~ '[ge]' AND `+isGone+`))
		) AS suspects ON suspect = hotel_id`, s.run.ID).Scan(&leaving, &stored)
	if err != nil || !s.run.Limits.tooMany(leaving, stored, freeRemovals) {
		return err
	}
	return &guardError{fmt.Sprintf("%d of %d stored hotels are gone or absent from the listing, more than HOTELSYNC_MAX_REMOVE_PERCENT (%g%%) allows",
		leaving, stored, s.run.Limits.MaxRemovePercent)}
}

// checkWitnesses is for a run in which no hotel answered. Its share of the
// catalogue may be small, and yet the supplier says "gone" to everything.
func (s *shift) checkWitnesses(ctx context.Context, d departures) error {
	defer s.occupy(&s.calling)()
	witnesses := s.healthyHotels(ctx)
	if len(witnesses) == 0 && !s.run.FromListing {
		return nil // nothing says that these hotels ever existed
	}
	for _, id := range witnesses {
		results, err := s.supplier.Fetch(ctx, []string{id})
		if err != nil || slices.ContainsFunc(results, func(r upstream.Result) bool { return r.Record != nil }) {
			return err
		}
	}
	return &guardError{fmt.Sprintf("the supplier says that %d hotels are gone and gives no other, as a wrong URL or a broken gateway would", d.Gone)}
}

func (s *shift) removeGone(ctx context.Context) error {
	var partitions []int
	err := s.patiently(ctx, func(ctx context.Context) (err error) {
		partitions, err = pg.Values[int](s.db.Query(ctx, `SELECT number FROM {sync}.tasks WHERE run_id = $1 AND gone + extra > 0 ORDER BY 1`, s.run.ID))
		return err
	})
	if err != nil {
		return err
	}
	var ids []string
	remove := func() error {
		batch := store.NewRemoval(ids)
		ids = nil
		err := s.patiently(ctx, func(ctx context.Context) error {
			if err := s.store.Compare(ctx, batch); err != nil {
				return err
			}
			return s.store.Write(ctx, batch)
		})
		if err != nil {
			return err
		}
		return s.compensateLate(ctx, batch, s.run.swaps())
	}
	for _, partition := range partitions {
		err := s.eachChunk(ctx, partition, []outcome{gone, extra}, func(c chunk) error {
			for _, index := range c.indexes(gone, extra) {
				ids = append(ids, c.IDs[index])
			}
			if len(ids) < maxBatch {
				return nil
			}
			return remove()
		})
		if err != nil {
			return err
		}
	}
	return remove()
}
