package history

import (
	"context"
	"encoding/binary"
	"hash/crc32"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// firstKeys tells the rows that a write gave a hotel which had none from those that were added by hand later.
// It has a checksum of each row's key, so that a first load keeps no copy. Nil stands for any key: the
// table has one row for a hotel, or an earlier release wrote it.
type firstKeys []byte

// firstKeysOf has an element for each write, or is nil if none needs one.
func firstKeysOf(t *model.Table, writes []Write) (all [][]byte) {
	for i, w := range writes {
		if len(w.Old) > 0 || t.KeyColumns == 0 {
			continue
		}
		if all == nil {
			all = make([][]byte, len(writes))
		}
		for rows := w.New; len(rows) > 0; {
			var checksum uint32
			checksum, rows = cutChecksum(t, rows)
			all[i] = binary.BigEndian.AppendUint32(all[i], checksum)
		}
	}
	return all
}

// cutChecksum returns that of the first row's key, and the other rows.
func cutChecksum(t *model.Table, rows model.Rows) (checksum uint32, rest model.Rows) {
	key, rest := rows.Cut(t.KeyColumns)
	return crc32.ChecksumIEEE(key), rest
}

// divide parts the rows into those that the write added, and the others.
func (k firstKeys) divide(t *model.Table, rows []model.Draft) (added, others []model.Draft) {
	if k == nil {
		return rows, nil
	}
	unclaimed := map[uint32]int{}
	for at := 0; at < len(k); at += crc32.Size {
		unclaimed[binary.BigEndian.Uint32(k[at:])]++
	}
	for _, row := range rows {
		checksum, _ := cutChecksum(t, model.Rows(nil).Append(row.Fields...))
		if unclaimed[checksum] == 0 {
			others = append(others, row)
			continue
		}
		unclaimed[checksum]--
		added = append(added, row)
	}
	return added, others
}

// among returns those of the rows that the write added.
func (k firstKeys) among(t *model.Table, rows model.Rows) (written model.Rows) {
	var drafts []model.Draft
	for _, row := range t.Split(rows) {
		drafts = append(drafts, model.Draft{Fields: row.Fields()})
	}
	added, _ := k.divide(t, drafts)
	for _, row := range added {
		written = written.Append(row.Fields...)
	}
	return written
}

// stageKeys keeps the first keys of a swap run's batch, until RecordSwitch.
func stageKeys(ctx context.Context, tx pg.Tx, t *model.Table, writes []Write) error {
	keys := firstKeysOf(t, writes)
	if keys == nil {
		return nil
	}
	ids := make([]string, len(writes))
	for i, w := range writes {
		ids[i] = w.HotelID
	}
	return tx.Exec(ctx, `INSERT INTO {sync}.staged_keys (table_name, hotel_ids, first_keys) VALUES ($1, $2, $3)`, t.Name, ids, keys)
}

// hotelChange names what one entry of the log did to one hotel.
type hotelChange struct {
	HotelID  string
	ChangeID int64
}

// plannedKeys returns the first keys of the hotels' changes that the run has yet to take back.
// It is a query of its own so that each entry's arrays are unpacked once, and not for each hotel.
func plannedKeys(ctx context.Context, conn pg.Conn, runID int64, hotelIDs []string) (map[hotelChange]firstKeys, error) {
	type entry struct {
		hotelChange
		Keys []byte
	}
	keys := map[hotelChange]firstKeys{}
	err := pg.Each(conn.Query(ctx, `
		SELECT hotel_id, id AS change_id, keys FROM {sync}.change_log, unnest(hotel_ids, first_keys) AS one (hotel_id, keys)
		WHERE id = ANY(ARRAY(SELECT DISTINCT unnest(change_ids) FROM {sync}.undo_plan WHERE run_id = $1 AND hotel_id = ANY($2)))
			AND first_keys IS NOT NULL AND hotel_id = ANY($2)`, runID, hotelIDs), func(e entry) error {
		keys[e.hotelChange] = e.Keys
		return nil
	})
	return keys, err
}
