package held

import (
	"context"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/guard"
	"hotelsync/internal/pg"
)

// Verdict is a finding that a run has made, or kept open.
type Verdict struct {
	Sign  guard.Sign
	Holds bool
	Text  string
}

// count is a guard.Count as the database gives it, with an example.
type count struct {
	Key                                               string
	Hits, OldValues, NewValues, Replaced, Peak, Still int
	SlightHits, SlightReplaced                        int
	HotelID, Old, New                                 string
}

// A finding that the run has opened itself, as it paused, is judged afresh.
const selectCounts = `
	WITH own AS (SELECT * FROM {sync}.signs WHERE run_id = @run),
	counted AS (
		SELECT sign, count(*) FILTER (WHERE counts) AS hits, count(*) FILTER (WHERE slight) AS slight_hits,
			min(ARRAY[hotel_id, old, new] COLLATE "C") FILTER (WHERE counts) AS example
		FROM own, LATERAL (SELECT old <> '' OR NOT starts_with(sign, @same) AS counts) AS c GROUP BY sign),
	summed AS (
		SELECT *, sum(hits) OVER subject::bigint AS replaced, sum(slight_hits) OVER subject::bigint AS slight_replaced
		FROM counted WINDOW subject AS (PARTITION BY (string_to_array(sign, chr(31)))[:4])),
	weighed AS (
		SELECT summed.*, id, CASE WHEN runs[1] <> @run THEN peak END AS peak FROM summed LEFT JOIN {sync}.holds USING (sign)
		WHERE hits > @free OR id IS NOT NULL OR sign = @departure OR split_part(sign, chr(31), 1) IN (@emptied, @shrunk)),
	olds AS (SELECT sign, count(DISTINCT old) AS old_values, count(DISTINCT new) AS new_values FROM own WHERE old <> '' AND sign IN (SELECT sign FROM weighed) GROUP BY sign),
	stills AS (
		SELECT hold AS id, count(*) AS still FROM {sync}.hold_hotels m JOIN weighed ON id = hold
		WHERE peak IS NOT NULL AND (hotel_id, sign) IN (
			SELECT hotel_id, sign FROM own UNION ALL SELECT hotel_id, sign FROM {sync}.held, weighed WHERE run_id <> @run AND peak IS NOT NULL)
		GROUP BY hold)
	SELECT sign AS key, hits, coalesce(old_values, 0) AS old_values, coalesce(new_values, 0) AS new_values, replaced, coalesce(peak, 0) AS peak, coalesce(still, 0) AS still,
		slight_hits, slight_replaced, coalesce(example[1], '') AS hotel_id, coalesce(example[2], '') AS old, coalesce(example[3], '') AS new
	FROM weighed LEFT JOIN olds USING (sign) LEFT JOIN stills USING (id) ORDER BY sign`

// Judge makes the run's waiting hotels part of the findings that their signs amount to. It can be repeated.
func Judge(ctx context.Context, tx pg.Tx, runID int64, judge guard.Judge) (verdicts []Verdict, err error) {
	if err := planForSets(ctx, tx); err != nil {
		return nil, err
	}
	counts, err := pg.Structs[count](tx.Query(ctx, selectCounts, pgx.NamedArgs{
		"run": runID, "free": guard.FreeHotels, "same": guard.Same, "emptied": guard.Emptied, "shrunk": guard.Shrunk, "departure": guard.Departure.Key(),
	}))
	if err != nil {
		return nil, err
	}
	var keys, remarks []string
	var coulds []int
	for _, c := range counts {
		var sign guard.Sign
		if err := sign.UnmarshalText([]byte(c.Key)); err != nil {
			return nil, err
		}
		response := judge.RespondsTo(sign.Kind)
		if response != guard.Holds {
			c.Still = 0 // only what is written needs an open finding's protection
		}
		found, of := judge.IsFinding(guard.Count{
			Sign: sign, Hits: c.Hits, OldValues: c.OldValues, NewValues: c.NewValues, Replaced: c.Replaced,
			SlightHits: c.SlightHits, SlightReplaced: c.SlightReplaced, Peak: c.Peak, Still: c.Still,
		})
		if !found || response == guard.Ignores {
			continue
		}
		verdicts = append(verdicts, Verdict{sign, response == guard.Holds, sign.Describe(c.Hits, of, c.HotelID, c.Old, c.New)})
		if response == guard.Holds {
			keys, coulds, remarks = append(keys, c.Key), append(coulds, of), append(remarks, judge.Remark(sign))
		}
	}
	err = tx.Exec(ctx, `DELETE FROM {sync}.hold_hotels WHERE hotel_id IN (SELECT hotel_id FROM {sync}.held WHERE run_id = $1)`, runID)
	if err != nil {
		return nil, err
	}
	// Not by ON CONFLICT, which would use up an id every night.
	err = tx.Exec(ctx, `
		WITH found AS (SELECT * FROM unnest($2::text[], $3::integer[], $4::text[]) AS found (sign, could, remark)),
		kept AS (
			UPDATE {sync}.holds h SET runs = runs || CASE WHEN $1 <> ALL(runs) THEN ARRAY[$1::bigint] END, could = greatest(h.could, f.could)
			FROM found f WHERE h.sign = f.sign RETURNING id, h.sign),
		opened AS (
			INSERT INTO {sync}.holds (sign, runs, could, remark)
			SELECT sign, ARRAY[$1::bigint], could, remark FROM found WHERE sign NOT IN (SELECT sign FROM kept) RETURNING id, sign)
		INSERT INTO {sync}.hold_hotels
		SELECT id, hotel_id, $1, old, new FROM {sync}.signs JOIN (TABLE kept UNION ALL TABLE opened) AS holds USING (sign)
		WHERE run_id = $1 AND hotel_id IN (SELECT hotel_id FROM {sync}.held WHERE run_id = $1) ON CONFLICT DO NOTHING`, runID, keys, coulds, remarks)
	if err != nil {
		return nil, err
	}
	return verdicts, Recount(ctx, tx)
}

// planForSets is for statements over tables that a night may have filled since they were last analysed.
func planForSets(ctx context.Context, tx pg.Tx) error {
	return tx.Exec(ctx, `SET LOCAL work_mem = '64MB'; SET LOCAL enable_nestloop = off; SET LOCAL jit = off`)
}

// Recount takes the hotels that are no longer held out of their findings, and ends those that have none left.
func Recount(ctx context.Context, tx pg.Tx) error {
	if err := planForSets(ctx, tx); err != nil {
		return err
	}
	return tx.Exec(ctx, `
		DELETE FROM {sync}.hold_hotels m WHERE NOT EXISTS (SELECT FROM {sync}.held WHERE hotel_id = m.hotel_id);
		UPDATE {sync}.holds SET (hotels, peak) = (SELECT count(*), greatest(peak, count(*)) FROM {sync}.hold_hotels WHERE hold = id);
		DELETE FROM {sync}.holds WHERE hotels = 0;
		UPDATE {sync}.holds SET hotels_of_all = (SELECT count(DISTINCT hotel_id) FROM {sync}.hold_hotels);
		SET LOCAL enable_nestloop = DEFAULT`)
}

// HeldByRun selects the hotels whose rows from @run a finding holds, some of them twice.
const HeldByRun = `SELECT hotel_id FROM {sync}.hold_hotels WHERE run_id = @run`

// FreeOfRun selects the hotels that wait with rows from @run, and that no finding holds, some of them twice.
const FreeOfRun = `SELECT hotel_id FROM {sync}.held h WHERE run_id = @run AND NOT EXISTS (SELECT FROM {sync}.hold_hotels WHERE hotel_id = h.hotel_id AND run_id = @run)`

// LeftOver stands for the run in the rows that LeaveToNextNight has kept.
const LeftOver = 0

// LeaveToNextNight keeps from Close the rows that a run's verdict has left free, and that it has not written.
func LeaveToNextNight(ctx context.Context, tx pg.Tx, runID int64) error {
	return tx.Exec(ctx, `UPDATE {sync}.held SET run_id = @left WHERE record IS NOT NULL AND hotel_id IN (`+FreeOfRun+`)`, pgx.NamedArgs{"run": runID, "left": LeftOver})
}

// Close forgets the signs of a run that is ending, and the rows that it has not written and that no finding holds.
func Close(ctx context.Context, tx pg.Tx, runID int64) error {
	if err := planForSets(ctx, tx); err != nil {
		return err
	}
	err := tx.Exec(ctx, `
		WITH signs AS (DELETE FROM {sync}.signs WHERE run_id = @run)
		DELETE FROM {sync}.held WHERE hotel_id IN (`+FreeOfRun+`)`, pgx.NamedArgs{"run": runID})
	if err != nil {
		return err
	}
	return Recount(ctx, tx)
}
