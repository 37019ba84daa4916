// Package shop is a company's existing tables, and a profile that fills them from the simulator.
// They have surrogate keys, foreign keys and another supplier's rows, and every one is merged.
package shop

import (
	"context"
	_ "embed"
	"errors"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/demo/simcheck"
	"hotelsync/internal/demo/simulator"
)

var (
	// Profile is the text of the profile file.
	//go:embed profile.yaml
	Profile []byte
	//go:embed tables.sql
	tablesSQL string
	//go:embed views.sql
	viewsSQL string
)

// Tables are the names of the shop's tables.
var Tables = []string{
	"shop.property", "shop.address", "shop.description", "shop.policy", "shop.room", "shop.photo", "shop.facility", "shop.review",
}

// Create makes the tables in an empty database.
func Create(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, tablesSQL+viewsSQL)
	return err
}

// Check returns nil if the tables hold exactly the simulator's hotels, and the other supplier's as it was.
func Check(ctx context.Context, conn *pgx.Conn, sim *simulator.Simulator) error {
	var untouched bool
	err := conn.QueryRow(ctx, `
		SELECT count(*) = 1 AND bool_and(listed AND p.title = 'Not ours' AND r.title = 'Not ours') IS TRUE
		FROM shop.property p JOIN shop.room r ON r.property_id = p.id WHERE supplier = 'other'`).Scan(&untouched)
	if err != nil {
		return err
	}
	if !untouched {
		return errors.New("the other supplier's hotel was changed")
	}
	return simcheck.Compare(ctx, conn.Config().ConnString(), "as_nine", sim)
}
