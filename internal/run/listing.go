package run

import (
	"context"
	"time"

	"hotelsync/internal/pg"
)

// list starts from the first page every time, because cursors expire.
func (s *shift) list(ctx context.Context) error {
	err := s.transact(ctx, func(tx pg.Tx) error {
		return tx.Exec(ctx, `
			WITH spent AS (DELETE FROM {sync}.listing WHERE run_id = $1)
			UPDATE {sync}.runs SET listed = 0, stored = coalesce(stored, CASE WHEN $2 THEN
				greatest((SELECT count(*) FROM {live}.hotels), (SELECT count(*) FROM {live}.hotel_summaries WHERE active)) END)
			WHERE id = $1`, s.run.ID, s.run.coversCatalogue())
	})
	if err != nil {
		return err
	}
	head, err := s.newHeadStart(ctx)
	if err != nil {
		return err
	}
	var since time.Time
	if s.run.Since != nil {
		since = *s.run.Since
	}
	var pending []string
	savedAt := time.Now()
	save := func() error {
		page := pending
		pending, savedAt = nil, time.Now()
		if len(page) == 0 {
			return nil
		}
		return s.transact(ctx, func(tx pg.Tx) error { return addPage(ctx, tx.Conn, s.run.ID, page) })
	}
	defer s.occupy(&s.calling)()
	err = s.supplier.List(ctx, since, func(ids []string) error {
		if err := head.offer(ctx, ids); err != nil {
			return err
		}
		if pending = append(pending, ids...); len(pending) < idsPerPage && time.Since(savedAt) < time.Second {
			return nil
		}
		return save()
	})
	if err != nil {
		return err
	}
	return save()
}
