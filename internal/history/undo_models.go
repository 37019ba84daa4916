package history

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/dbschema"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// NewUndo reads the models that the changes were written with, and binds them to the tables as they are now.
func NewUndo(ctx context.Context, conn pg.Conn, from int64, hotelIDs []string) (Undo, error) {
	u := Undo{From: from, HotelIDs: hotelIDs, Models: map[string]*model.Model{}}
	return u, u.bindModels(ctx, conn, `SELECT model FROM (`+concerned+`) AS concerned`, u.arguments())
}

// OfRun is NewUndo for a run that has its plan.
func OfRun(ctx context.Context, conn pg.Conn, runID, from int64) (Undo, error) {
	u := Undo{From: from, Models: map[string]*model.Model{}}
	return u, u.bindModels(ctx, conn, `
		SELECT model FROM {sync}.change_log WHERE id IN (SELECT unnest(change_ids) FROM {sync}.undo_plan WHERE run_id = @run)`, pgx.NamedArgs{"run": runID})
}

// bindModels gives each model the after_write that the schema has now.
func (u Undo) bindModels(ctx context.Context, conn pg.Conn, selectIDs string, arguments pgx.NamedArgs) error {
	var specs map[string]model.Spec
	var afterWrite string
	err := conn.QueryRow(ctx, `
		SELECT coalesce(jsonb_object_agg(id, spec), '{}'), coalesce((SELECT model->>'after_write' FROM {sync}.state), '')
		FROM {sync}.models WHERE id IN (`+selectIDs+`)`, arguments).Scan(&specs, &afterWrite)
	for id, spec := range specs {
		spec.AfterWrite = afterWrite
		if u.Models[id], err = dbschema.BindSurviving(ctx, conn, spec, dbschema.Remove); err != nil {
			return fmt.Errorf("the tables no longer fit the model that those changes were written with: %w", err)
		}
	}
	return err
}

// Model binds a model that was noted earlier to the tables as they are now.
func Model(ctx context.Context, conn pg.Conn, id string) (*model.Model, error) {
	u := Undo{Models: map[string]*model.Model{}}
	err := u.bindModels(ctx, conn, `@id`, pgx.NamedArgs{"id": id})
	return u.Models[id], err
}
