package run

import (
	"context"

	"hotelsync/internal/fit"
)

// GuessModel drafts a model of existing tables. It needs no migration.
func (e *Engine) GuessModel(ctx context.Context, tables []string) (fit.Draft, error) {
	return fit.Guess(ctx, e.db.Conn, tables)
}
