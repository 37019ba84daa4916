package store

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/sync/errgroup"

	"hotelsync/internal/pg"
)

// Audit is a run's look at who has touched which rows. The stores that share one may trust its seals.
// That is so only while no other run writes, so ForgetAudit must be called whenever one may have.
type Audit struct {
	mu    sync.Mutex
	seeds []uint64 // by the tables' Index; nil until it is done
}

// auditedTables is an expression for the set of those whose broken seals are known.
const auditedTables = `coalesce((SELECT bit_or(tables) FROM {sync}.broken_seals WHERE hotel_id = ''), 0)`

func (a *Audit) seedOfAll() (sum uint64) {
	for _, seed := range a.seeds {
		sum += seed
	}
	return sum
}

// ForgetAudit leaves no seal to be trusted until the next audit.
func ForgetAudit(ctx context.Context, tx pg.Tx) error {
	if some, err := tx.Found(ctx, `SELECT FROM {sync}.broken_seals LIMIT 1`); err != nil || !some {
		return err
	}
	return tx.Exec(ctx, `TRUNCATE {sync}.broken_seals`)
}

// Audit carries out the store's, if it has one, with so many scans at once. It must come before the first Compare.
// Tables that another process has audited are not scanned again.
func (s *Store) Audit(ctx context.Context, scans int) error {
	if s.audit == nil {
		return nil
	}
	s.audit.mu.Lock()
	defer s.audit.mu.Unlock()
	if s.audit.seeds != nil {
		return nil
	}
	seeds := make([]uint64, len(s.live))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(scans)
	// Lists take longest, so they go first.
	for _, r := range slices.SortedStableFunc(slices.Values(s.live), func(a, b *relation) int { return b.KeyColumns - a.KeyColumns }) {
		group.Go(func() (err error) {
			seeds[r.Index], err = s.auditTable(ctx, r)
			return err
		})
	}
	err := group.Wait()
	if err == nil {
		s.audit.seeds = seeds
	}
	return err
}

// auditTable returns the table's seed. A table that is locked gets 0, and so is read, rather than hold up the calls.
func (s *Store) auditTable(ctx context.Context, r *relation) (seed uint64, err error) {
	err = s.fencedTx(ctx, func(tx pg.Tx) (err error) {
		if err := tx.Lock(ctx, "audit "+r.Name); err != nil {
			return err
		}
		if err := tx.Exec(ctx, `SET LOCAL lock_timeout = '200ms'`); err != nil {
			return err
		}
		if seed, err = r.seed(ctx, tx); err != nil || seed == 0 {
			return err
		}
		return r.audit(ctx, tx)
	})
	if pg.Contended(err) {
		return 0, nil
	}
	return seed, err
}

// seed changes with anything that could give the same row versions another meaning, such as another table or column under the old name,
// or an enum's new label. It is 0 for a table that cannot be audited: a grant on some of its columns does not cover xmin,
// and a foreign partition has none.
func (r *relation) seed(ctx context.Context, tx pg.Tx) (uint64, error) {
	var definition string
	var isReadable bool
	err := tx.QueryRow(ctx, `
		SELECT concat_ws(' ', oid, relfilenode, (SELECT array_agg((attnum, attname, atttypid) ORDER BY attnum) FROM pg_attribute WHERE attrelid = c.oid),
			(SELECT array_agg(enumlabel ORDER BY e.oid) FROM pg_enum e)), has_column_privilege(oid, 'xmin', 'SELECT')
			AND NOT EXISTS (SELECT FROM pg_partition_tree(c.oid) JOIN pg_foreign_table ON ftrelid = relid)
		FROM pg_class c WHERE oid = $1::text::regclass`, tx.SQL(r.name)).Scan(&definition, &isReadable)
	if err != nil || !isReadable {
		return 0, err
	}
	return xxhash.Sum64String(definition+r.selectSQL()) | 1, nil
}

// versionSQL is an integer that stands for the version of the row t0. It works xmin out from its age, as no cast
// from xid is quick, and hashes it, as plain ids that lie close together often have equal sums.
// A child's covers its link, because it comes to another hotel, untouched, when its parent does.
func (r *relation) versionSQL() string {
	const ofRow = `hashint8(((SELECT age('3'::xid)::bigint + 3) - age(t0.xmin)) & 4294967295)`
	if r.Parent == nil {
		return ofRow
	}
	return "(" + ofRow + " # hashtext(" + column(0, r.HotelID.Name) + `::text COLLATE "C"))`
}

func (r *relation) stampSQL() string {
	return "(count(*) << 32) + (sum(" + r.versionSQL() + ") & 4294967295)"
}

// readsVersions reports whether each row is read with its version.
func (r *relation) readsVersions() bool {
	return r.auditor != nil && r.auditor.seeds != nil && r.auditor.seeds[r.Index] != 0
}

func (r *relation) audit(ctx context.Context, tx pg.Tx) error {
	first, err := tx.Found(ctx, `INSERT INTO {sync}.broken_seals VALUES ('', $1) ON CONFLICT DO NOTHING`, int64(r.Set()))
	if err != nil || !first {
		return err
	}
	err = tx.Exec(ctx, `SET LOCAL work_mem = '32MB'; SET LOCAL jit = off; SET LOCAL enable_nestloop = off; SET LOCAL enable_mergejoin = off; SET LOCAL enable_indexscan = off`)
	if err != nil {
		return err
	}
	id := r.Root().HotelID.Type.IDText(r.id) + ` COLLATE "C"`
	if untouched, err := r.hasSealedTotal(ctx, tx, id); err != nil || untouched {
		return err
	}
	return tx.Exec(ctx, fmt.Sprintf(`
		INSERT INTO {sync}.broken_seals SELECT hotel_id, $1 FROM {sync}.seals
		LEFT JOIN (SELECT %s AS id, %s AS stamp %s GROUP BY 1) AS stamps ON id = hotel_id
		WHERE EXISTS (TABLE {sync}.seals) AND substr(seals, $2, 8) <> int8send(coalesce(stamp, 0))`, id, r.stampSQL(), r.from("")),
		int64(r.Set()), r.Index*sealBytes+1)
}

// hasSealedTotal compares the sum of all the table's versions with that of its seals, which is far quicker than going by hotel.
// Each hotel has a weight of its own, or rows without a seal could make up for deleted ones of the same version.
func (r *relation) hasSealedTotal(ctx context.Context, tx pg.Tx, id string) (bool, error) {
	return tx.Found(ctx, fmt.Sprintf(`
		SELECT FROM (SELECT coalesce(sum(%s::bigint * (hashtext(%s) | 1)), 0) AS total %s) AS stored,
			(SELECT coalesce(sum((get_byte(seals, $1) << 24 | (get_byte(seals, $1 + 1) << 16) | (get_byte(seals, $1 + 2) << 8) | get_byte(seals, $1 + 3))::bigint
				* (hashtext(hotel_id) | 1)), 0) AS total FROM {sync}.seals WHERE length(seals) > $1) AS sealed
		WHERE (stored.total - sealed.total) %% 4294967296 = 0`, r.versionSQL(), id, r.from("")), r.Index*sealBytes+4)
}
