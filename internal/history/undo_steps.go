package history

import (
	"context"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// Step takes back those of a hotel's changes in a row that were written with one model.
type Step struct {
	HotelID string
	ModelID string
	// Removes says that the undo leaves the hotel as a removed one.
	Removes bool
	// Tables are those that it concerns.
	Tables model.Set

	oldest int64
	// addedHotel says that its model's main table had no row of the hotel before.
	addedHotel bool
	facts      []fact // the newest first
}

// fact is what one write did to the hotel in one table. If the hotel had no rows there, it has keys and no Change.
type fact struct {
	table *model.Table
	model.Change
	deleted map[int]model.UserValues
	keys    firstKeys
}

// Sizes returns about how many bytes Steps would hold for each of the hotels.
func Sizes(ctx context.Context, conn pg.Conn, runID int64, hotelIDs []string) (sizes map[string]int, err error) {
	err = conn.QueryRow(ctx, `
		SELECT coalesce(jsonb_object_agg(hotel_id, size), '{}') FROM {sync}.undo_plan WHERE run_id = $1 AND hotel_id = ANY($2)`, runID, hotelIDs).Scan(&sizes)
	return sizes, err
}

// Steps returns what the run has yet to do for each of the hotels, in order.
func (u Undo) Steps(ctx context.Context, conn pg.Conn, runID int64, hotelIDs []string) (map[string][]*Step, error) {
	type entry struct {
		HotelID, Model, TableName string
		Removes, Lost             bool
		ID, UndoneFrom            int64
		Columns                   []string
		Rows                      []byte
		Origins                   []int
		UserValues                map[int]model.UserValues
	}
	keys, err := plannedKeys(ctx, conn, runID, hotelIDs)
	if err != nil {
		return nil, err
	}
	steps, undoneFrom := map[string][]*Step{}, map[string]int64{}
	err = pg.Each(conn.Query(ctx, `
		SELECT p.hotel_id, removes, c.id, model, table_name, columns, rows, origins, user_values,
			rows IS NULL AND coalesce(p.hotel_id = ANY(kept_ids), true) AS lost,
			coalesce((SELECT undo_from FROM {sync}.runs WHERE id = c.run_id AND status = 'succeeded'), 0) AS undone_from
		FROM {sync}.undo_plan p CROSS JOIN unnest(change_ids) AS planned (id) JOIN {sync}.change_log c USING (id)
		LEFT JOIN LATERAL (SELECT * FROM {sync}.history WHERE hotel_id = p.hotel_id AND change_id = c.id OFFSET 0) AS h ON true
		WHERE p.run_id = $1 AND p.hotel_id = ANY($2) ORDER BY c.id DESC`, runID, hotelIDs), func(e entry) error {
		// An earlier undo and what it took back cancel out. Its rows stay, with whatever the user has given them since.
		if from, skipping := undoneFrom[e.HotelID]; skipping && e.ID >= from {
			return nil
		}
		if e.UndoneFrom >= u.From {
			undoneFrom[e.HotelID] = e.UndoneFrom
			return nil
		}
		if e.Lost {
			return errOutOfReach
		}
		t := u.Models[e.Model].Table(e.TableName)
		if t == nil {
			return nil
		}
		change, err := unpack(e.Rows, e.Columns, t)
		change.Origins = e.Origins
		own := steps[e.HotelID]
		if len(own) == 0 || own[len(own)-1].ModelID != e.Model {
			own = append(own, &Step{HotelID: e.HotelID, ModelID: e.Model, Removes: e.Removes})
			steps[e.HotelID] = own
		}
		step := own[len(own)-1]
		step.Tables, step.oldest = step.Tables|t.Set(), e.ID
		if t == u.Models[e.Model].Main {
			step.addedHotel = len(change.Old) == 0
		}
		step.facts = append(step.facts, fact{t, change, e.UserValues, keys[hotelChange{e.HotelID, e.ID}]})
		return err
	})
	return steps, err
}

// NoteDone takes the steps out of the run's plan. It belongs in the transaction that carries them out, as none may be repeated.
func NoteDone(ctx context.Context, tx pg.Tx, runID int64, steps []*Step) error {
	ids, oldest := columnsOf(steps)
	return tx.Exec(ctx, `
		UPDATE {sync}.undo_plan SET change_ids = ARRAY(SELECT id FROM unnest(change_ids) AS id WHERE id < oldest)
		FROM unnest($2::text[], $3::bigint[]) AS done (id_of_hotel, oldest) WHERE run_id = $1 AND hotel_id = id_of_hotel AND hotel_id = ANY($2)`, runID, ids, oldest)
}

// AlreadyDone returns the hotels whose steps NoteDone has taken out of the plan.
func AlreadyDone(ctx context.Context, conn pg.Conn, runID int64, steps []*Step) ([]string, error) {
	ids, oldest := columnsOf(steps)
	return pg.Values[string](conn.Query(ctx, `
		SELECT hotel_id FROM {sync}.undo_plan, unnest($2::text[], $3::bigint[]) AS step (id_of_hotel, oldest)
		WHERE run_id = $1 AND hotel_id = id_of_hotel AND hotel_id = ANY($2) AND oldest <> ALL(change_ids)`, runID, ids, oldest))
}

func columnsOf(steps []*Step) (hotelIDs []string, oldest []int64) {
	for _, step := range steps {
		hotelIDs, oldest = append(hotelIDs, step.HotelID), append(oldest, step.oldest)
	}
	return hotelIDs, oldest
}
