package main

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// rememberSQL notes which hotels were together before the night.
const rememberSQL = `CREATE UNLOGGED TABLE earlier_hotels AS SELECT supplier, hotel_id, property_id FROM nightly.property_hotels`

// compareSQL sets the two catalogues side by side. Their ids differ, so a hotel is grouped alike if its property
// in each has the same hotels. A link was kept if hotels that were together still are, but afresh are not. That may
// settle the doubts of their neighbours otherwise, so it excuses all that a candidate or a shared hotel joins to it.
const compareSQL = `
	WITH RECURSIVE hotels AS MATERIALIZED (
		SELECT supplier, hotel_id, n.property_id AS nightly, a.property_id AS afresh
		FROM nightly.property_hotels n FULL JOIN afresh.property_hotels a USING (supplier, hotel_id)),
	unlike AS MATERIALIZED (
		SELECT * FROM hotels WHERE nightly IS NULL OR afresh IS NULL
		UNION SELECT * FROM hotels WHERE nightly IN (SELECT nightly FROM hotels GROUP BY 1 HAVING min(afresh) <> max(afresh))
		UNION SELECT * FROM hotels WHERE afresh IN (SELECT afresh FROM hotels GROUP BY 1 HAVING min(nightly) <> max(nightly))),
	kept AS (
		SELECT DISTINCT nightly FROM unlike JOIN earlier_hotels e USING (supplier, hotel_id)
		GROUP BY nightly, e.property_id HAVING min(afresh) <> max(afresh)),
	candidates AS MATERIALIZED (
		SELECT least(one, other) || ' and ' || greatest(one, other) AS pair, min(h.nightly) AS one, max(o.nightly) AS other,
			count(*) = 2 AND min(score) = max(score) AS is_alike
		FROM (TABLE nightly.candidates UNION ALL TABLE afresh.candidates) c
		JOIN hotels h USING (supplier, hotel_id)
		JOIN hotels o ON (o.supplier, o.hotel_id) = (other_supplier, other_hotel_id),
			concat(h.supplier, ':', h.hotel_id) one, concat(o.supplier, ':', o.hotel_id) other
		GROUP BY 1),
	neighbours AS MATERIALIZED (
		SELECT one, other FROM candidates UNION ALL SELECT other, one FROM candidates
		UNION ALL SELECT h.nightly, o.nightly FROM unlike h JOIN unlike o USING (afresh)),
	excused AS (TABLE kept UNION SELECT other FROM excused JOIN neighbours ON one = nightly)
	SELECT (SELECT count(*) FROM kept), (SELECT count(*) FROM unlike),
		array(SELECT supplier || ':' || hotel_id FROM unlike h WHERE NOT EXISTS (SELECT FROM excused WHERE nightly = h.nightly)),
		array(SELECT pair FROM candidates WHERE NOT is_alike AND NOT EXISTS (SELECT FROM excused WHERE nightly = one))`

// compareWithAfresh fails if the catalogues differ in a property or a candidate that no kept link explains.
func compareWithAfresh(ctx context.Context, conn *pgx.Conn) (keptLinks, unlike int, err error) {
	// PostgreSQL misjudges the size of the steps' results, and a nested loop over millions of hotels would never end.
	_, err = conn.Exec(ctx, `
		SET enable_nestloop = off; SET work_mem = '512MB'; SET jit = off;
		ANALYZE nightly.property_hotels, afresh.property_hotels, earlier_hotels`)
	if err != nil {
		return 0, 0, err
	}
	var hotels, candidates []string
	if err := conn.QueryRow(ctx, compareSQL).Scan(&keptLinks, &unlike, &hotels, &candidates); err != nil {
		return 0, 0, err
	}
	if len(hotels)+len(candidates) > 0 {
		const shown = 5
		err = fmt.Errorf("matching afresh differs, with no kept link to explain it, in the properties of %d hotels %q and in %d candidates %q",
			len(hotels), hotels[:min(len(hotels), shown)], len(candidates), candidates[:min(len(candidates), shown)])
	}
	return keptLinks, unlike, err
}
