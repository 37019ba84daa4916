// Package catalogue keeps each real hotel once, as a property, across all suppliers. It follows
// the suppliers' tables and writes only to its own schema. Package match says which hotels are the same.
//
// In its SQL, {live} is the catalogue's schema.
package catalogue

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/pg"
)

// Connections is the most that a catalogue opens to its database. It opens one more to a supplier's own, while it reads there.
const Connections = 3

// Supplier is one whose hotels are in the catalogue.
type Supplier struct {
	Name, Schema string
	// DatabaseURL is empty, or the catalogue's, if the supplier is in the same database.
	DatabaseURL string
	// Err says why the supplier cannot be read, such as bad settings. Its hotels then stay as they were last read.
	Err error
}

// Config says where the catalogue and its suppliers are.
type Config struct {
	DatabaseURL, Schema string
	// Suppliers are all of them, the best first. Match takes the hotels of any other out of the catalogue.
	Suppliers []Supplier
	// Retention is how long the feed keeps a change. Zero keeps it for ever.
	Retention time.Duration
	// Log may be nil.
	Log logrus.FieldLogger
}

// Catalogue is safe for concurrent use, also by several processes.
type Catalogue struct {
	config Config
	db     pg.DB
	// matching guards the copies and the pairs, and writing all that follows from them. A match takes
	// writing only for its last step, so a decision does not wait while hotels are read and compared.
	matching, writing lock
}

// Open checks the names in config. It connects on first use.
func Open(ctx context.Context, config Config) (*Catalogue, error) {
	if err := pg.CheckSchema(config.Schema); err != nil {
		return nil, refuse(ErrSchema, "HOTELSYNC_CATALOGUE: %v", err)
	}
	if len(config.Suppliers) == 0 {
		return nil, refuse(ErrInvalid, "a catalogue needs suppliers; list them in HOTELSYNC_SUPPLIERS")
	}
	config.Suppliers = slices.Clone(config.Suppliers)
	for i := range config.Suppliers {
		s := &config.Suppliers[i]
		if s.DatabaseURL == config.DatabaseURL {
			s.DatabaseURL = ""
		}
		if s.DatabaseURL == "" && (config.Schema == s.Schema || config.Schema == s.Schema+"_sync") {
			return nil, refuse(ErrSchema, "schema %s belongs to supplier %s; set HOTELSYNC_CATALOGUE to a schema of its own", config.Schema, s.Name)
		}
	}
	if config.Log == nil {
		config.Log = &logrus.Logger{Level: logrus.PanicLevel}
	}
	pool, err := pg.Connect(ctx, config.DatabaseURL, "hotelsync catalogue", Connections)
	if err != nil {
		return nil, fmt.Errorf("the catalogue's database: %w", err)
	}
	return &Catalogue{config: config, db: pg.NewDB(pool, config.Schema), matching: newLock("match"), writing: newLock("write")}, nil
}

// Close ends its connections.
func (c *Catalogue) Close() { c.db.Pool.Close() }

func (c *Catalogue) supplierNames() []string {
	names := make([]string, len(c.config.Suppliers))
	for i, s := range c.config.Suppliers {
		names[i] = s.Name
	}
	return names
}
