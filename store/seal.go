package store

import (
	"bytes"
	"context"
	"encoding/binary"
	"slices"

	"github.com/cespare/xxhash/v2"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// A seal lets Compare know a hotel's rows in a table without reading them. It states a fact that
// cannot go stale: the row versions with this stamp have the content with this digest. PostgreSQL gives
// each version the id of the transaction that wrote it, so whoever adds, edits or deletes a row changes
// the stamp. An Audit finds those seals broken, in one scan of each table.
//
// The zero seal says nothing.
type seal struct {
	stamp  stamp
	digest uint64
}

const sealBytes = 16

// stamp has the number of rows in its upper half, and the sum of their versions in the lower.
type stamp uint64

func (s stamp) plus(rows int, version uint32) stamp {
	return (s>>32+stamp(rows))<<32 | stamp(uint32(s)+uint32(rows)*version)
}

// digest covers the table's definition too, through its seed.
func (a *Audit) digest(t *model.Table, rows model.Rows) uint64 {
	return (xxhash.Sum64(rows) ^ a.seeds[t.Index]) | 1
}

// sealing is what a batch knows of one hotel's seals.
type sealing struct {
	storedSeals []byte
	// seals are those that hold, by the tables' Index.
	seals []seal
}

// loadSeals gives each item those of its seals that the audit has found whole.
func (s *Store) loadSeals(ctx context.Context, c *comparison) error {
	tables := len(s.model.Tables)
	all := make([]seal, len(c.items)*tables)
	for i, item := range c.items {
		item.sealing = sealing{seals: all[i*tables : (i+1)*tables]}
	}
	rows, err := s.db.Querier.Query(ctx, s.db.SQL(`
		SELECT hotel_id, seals, `+auditedTables+` & ~coalesce(broken, 0)
		FROM {sync}.seals
		LEFT JOIN (SELECT hotel_id, bit_or(tables) AS broken FROM {sync}.broken_seals WHERE hotel_id = ANY((SELECT $1::text[])::text[]) GROUP BY 1) AS found USING (hotel_id)
		WHERE hotel_id = ANY((SELECT $1::text[])::text[])`), c.ids)
	if err != nil {
		return err
	}
	defer rows.Close()
	for at := 0; rows.Next(); {
		var id, stored []byte
		var whole int64
		if err := rows.Scan(&id, &stored, &whole); err != nil {
			return err
		}
		at, _ = c.find(at, id)
		item := c.items[at]
		item.storedSeals = stored
		for t := range s.model.Each(model.Set(whole)) {
			if own := stored[min(t.Index*sealBytes, len(stored)):]; len(own) >= sealBytes {
				item.seals[t.Index] = seal{stamp(binary.BigEndian.Uint64(own)), binary.BigEndian.Uint64(own[8:])}
			}
		}
	}
	return rows.Err()
}

// isSealed reports whether the item's stored rows in the table are known to be its record's.
func (s *Store) isSealed(item *Item, t *model.Table) bool {
	return s.audit != nil && item.seals[t.Index].digest != 0 && item.seals[t.Index].digest == s.audit.digest(t, item.Record.Rows[t.Index])
}

// dropSeals goes with each write, as the audit has not seen that.
func dropSeals(ctx context.Context, tx pg.Tx, items []*Item) error {
	sealed := filter(items, func(item *Item) bool { return item.storedSeals != nil })
	if len(sealed) == 0 {
		return nil
	}
	return tx.Exec(ctx, `DELETE FROM {sync}.seals WHERE hotel_id = ANY($1)`, ids(sealed))
}

// sealsOfWrite returns the seals on what a transaction has written to a table. They cover the hotels
// all of whose rows it wrote, which so share one xmin. A trigger might change those and leave that.
func (s *Store) sealsOfWrite(ctx context.Context, tx pg.Tx, w *tableWrite) (map[*Item]seal, error) {
	whole := filter(w.items, func(item *Item) bool {
		change := item.Changes[w.Index]
		return !w.merge || !w.Many() && change.Old.Count() == 1 || len(change.Old) == 0
	})
	sampled := filter(whole, func(item *Item) bool { return len(item.Changes[w.Index].New) > 0 })
	if w.Parent == nil {
		sampled = sampled[:min(1, len(sampled))] // all hotels' rows have the same version
	}
	versions, err := w.writtenVersions(ctx, tx, sampled)
	if err != nil {
		return nil, err
	}
	seals := make(map[*Item]seal, len(whole))
	for _, item := range whole {
		rows, like := item.Changes[w.Index].New, item
		if w.Parent == nil && len(sampled) > 0 {
			like = sampled[0]
		}
		if version, known := versions[like]; known || len(rows) == 0 {
			digest := s.audit.digest(w.Table, rows) // first, as it brings the rows into the cache far quicker than counting does
			seals[item] = seal{stamp(0).plus(rows.Count(), version), digest}
		}
	}
	return seals, nil
}

// writtenVersions leaves out a hotel that has other rows than those written, as the version might be theirs.
func (w *tableWrite) writtenVersions(ctx context.Context, tx pg.Tx, items []*Item) (map[*Item]uint32, error) {
	if len(items) == 0 {
		return nil, nil
	}
	found, err := pg.Structs[struct {
		ID            string
		Rows, Version int
	}](tx.Query(ctx, w.given(nil)+" SELECT n.id, count(*) AS rows, min("+w.versionSQL()+") AS version FROM n, "+w.name+" t0"+w.matchesGiven(nil, "=")+" GROUP BY 1", ids(items)))
	versions := make(map[*Item]uint32, len(found))
	for _, f := range found {
		at, _ := slices.BinarySearchFunc(items, f.ID, compareID)
		if f.Rows == items[at].Changes[w.Index].New.Count() {
			versions[items[at]] = uint32(f.Version)
		}
	}
	return versions, err
}

// saveSeals stores those that have changed, and the items' sources. Losing them would only cost a comparison.
func (s *Store) saveSeals(ctx context.Context, batch *Batch) error {
	var ids []string
	var values [][]byte
	var known sources
	for _, item := range inKeyOrder(batch.Items) {
		if item.Removes || len(item.Failures) > 0 {
			continue
		}
		value := make([]byte, 0, len(item.seals)*sealBytes)
		for _, own := range item.seals {
			value = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(value, uint64(own.stamp)), own.digest)
		}
		if !bytes.Equal(value, item.storedSeals) {
			ids, values = append(ids, item.Record.ID), append(values, value)
		}
		s.addSource(&known, item, value)
	}
	if len(ids)+len(known.ids) == 0 {
		return nil
	}
	return s.fencedTx(ctx, func(tx pg.Tx) error {
		// What the audit found broken is not among the new seals, so a pass in a further language may trust them.
		err := tx.Exec(ctx, `
			WITH mended AS (DELETE FROM {sync}.broken_seals WHERE hotel_id = ANY((SELECT $1::text[])::text[]))
			INSERT INTO {sync}.seals SELECT * FROM unnest($1::text[], $2::bytea[]) ON CONFLICT (hotel_id) DO UPDATE SET seals = excluded.seals`, ids, values)
		if err != nil {
			return err
		}
		return known.save(ctx, tx)
	})
}
