package catalogue

import (
	"context"
	"regexp"
	"slices"
	"sync"
	"time"

	"hotelsync/internal/dbschema"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

const photoTimeout = 2 * time.Second

var imageTableName = regexp.MustCompile(`(?i)image|photo|picture`)

// addPhotos asks the suppliers' own tables. One that does not answer in time gives none.
func (c *Catalogue) addPhotos(ctx context.Context, hotels []*Hotel) {
	ctx, cancel := context.WithTimeout(ctx, photoTimeout)
	defer cancel()
	var readers sync.WaitGroup
	for _, s := range c.config.Suppliers {
		own := slices.DeleteFunc(slices.Clone(hotels), func(h *Hotel) bool { return h.Supplier != s.Name })
		if len(own) == 0 {
			continue
		}
		readers.Go(func() {
			if err := c.atSupplier(ctx, s, func(db pg.DB) error { return readPhotos(ctx, db, own) }); err != nil {
				c.config.Log.WithError(err).WithField("supplier", s.Name).Debug("cannot read the hotels' photos")
			}
		})
	}
	readers.Wait()
}

func readPhotos(ctx context.Context, db pg.DB, hotels []*Hotel) error {
	spec, err := ledger.LastModel(ctx, db.Conn)
	if err != nil {
		return err
	}
	m, err := dbschema.Bind(ctx, db.Conn, spec)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(m.Tables, func(t *model.Table) bool { return imageTableName.MatchString(t.Name) && t.ColumnIndex("url") >= 0 })
	if i < 0 {
		return nil
	}
	url := model.Place{Table: m.Tables[i], Index: m.Tables[i].ColumnIndex("url")}
	ids := make([]string, len(hotels))
	for i, h := range hotels {
		ids[i] = h.HotelID
	}
	rows, err := store.New(db.Pool, db.Schema, store.Options{Model: m}).ReadTable(ctx, url.Table, slices.Compact(slices.Sorted(slices.Values(ids))))
	if err != nil {
		return err
	}
	for _, h := range hotels {
		for fields := range url.Table.Sorted(rows[h.HotelID]).Each() {
			if field := fields[url.Index+1]; field != nil && !url.Table.IsRetired(fields) {
				h.Photo = url.Column().Type.Format(field)
				break
			}
		}
	}
	return nil
}
