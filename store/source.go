package store

import (
	"context"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// Recalled is a hotel whose stored rows are known to be what a source maps to.
type Recalled struct {
	ID string
	// Memo is that of the item which showed it.
	Memo []byte
}

// Recall returns hotels by the Source of a record that an earlier Write left them equal to, if the audit
// has found their rows untouched since. Those need be neither mapped nor compared.
func (s *Store) Recall(ctx context.Context, sources []uint64) (map[uint64]Recalled, error) {
	if s.audit == nil {
		return nil, nil
	}
	keys := make([]int64, len(sources))
	for i, source := range sources {
		keys[i] = int64(source ^ s.audit.seedOfAll())
	}
	// What an unfinished swap run has staged must meet the hotel's rows, to be withdrawn.
	rows, err := s.db.Querier.Query(ctx, s.db.SQL(`
		SELECT source, hotel_id, memo FROM {sync}.sources s
		WHERE source = ANY((SELECT $1::bigint[])::bigint[]) AND NOT EXISTS (TABLE {sync}.staged) AND tables & ~`+auditedTables+` = 0
			AND seals = (SELECT seals FROM {sync}.seals WHERE hotel_id = s.hotel_id)
			AND NOT EXISTS (SELECT FROM {sync}.broken_seals b WHERE b.hotel_id = s.hotel_id AND b.tables & s.tables <> 0)`), keys)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	found := make(map[uint64]Recalled, len(sources))
	for rows.Next() {
		var key int64
		var r Recalled
		if err := rows.Scan(&key, &r.ID, &r.Memo); err != nil {
			return nil, err
		}
		found[uint64(key)^s.audit.seedOfAll()] = r
	}
	return found, rows.Err()
}

// sources are rows for Recall, as an array for each column.
type sources struct {
	ids, languages []string
	keys, tables   []int64
	seals, memos   [][]byte
}

// addSource takes an item if all of its record is stored, and sealed.
func (s *Store) addSource(to *sources, item *Item, seals []byte) {
	record, tables := item.Record, s.model.Where(func(t *model.Table) bool { return item.dependsOn(s.model, t) })
	if record.Source == 0 || item.Memo == nil || item.Differs&^item.Written != 0 {
		return
	}
	for t := range s.model.Each(tables) {
		if item.seals[t.Index].digest == 0 {
			return
		}
	}
	to.ids, to.languages = append(to.ids, record.ID), append(to.languages, record.FurtherLanguage)
	to.keys, to.tables = append(to.keys, int64(record.Source^s.audit.seedOfAll())), append(to.tables, int64(tables))
	to.seals, to.memos = append(to.seals, seals), append(to.memos, item.Memo)
}

func (s *sources) save(ctx context.Context, tx pg.Tx) error {
	if len(s.ids) == 0 {
		return nil
	}
	return tx.Exec(ctx, `
		INSERT INTO {sync}.sources SELECT * FROM unnest($1::text[], $2::text[], $3::bigint[], $4::bigint[], $5::bytea[], $6::bytea[])
		ON CONFLICT (hotel_id, language) DO UPDATE SET (source, tables, seals, memo) = (excluded.source, excluded.tables, excluded.seals, excluded.memo)`,
		s.ids, s.languages, s.keys, s.tables, s.seals, s.memos)
}
