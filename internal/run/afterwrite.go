package run

import (
	"context"

	"hotelsync/internal/ledger"
)

// adoptAfterWrite makes the profile's function the schema's, as a sync would, and returns its name.
// The schema's tables stay those of its last sync, which wrote the rows that the function is to read.
func (s *steering) adoptAfterWrite(ctx context.Context) (string, error) {
	spec, err := ledger.LastModel(ctx, s.tx.Conn)
	if err != nil {
		return "", err
	}
	spec.AfterWrite = s.config.Profile.Model().Spec.AfterWrite
	return spec.AfterWrite, ledger.SetModel(ctx, s.tx, spec)
}
