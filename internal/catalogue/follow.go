package catalogue

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/sirupsen/logrus"

	"hotelsync/internal/pg"
	"hotelsync/internal/roles"
)

const (
	hotelsPerPage = 10_000
	// pageTimeout keeps a supplier's silent database from holding up the others.
	pageTimeout = 2 * time.Minute
)

// follower brings the copies of the suppliers' hotels up to date.
type follower struct {
	tx   pg.Tx
	log  logrus.FieldLogger
	last int32
	// edited are the hotels that came, went or changed.
	edited hotelSet
}

// unreadError is a failure on the supplier's side, which leaves the transaction usable.
type unreadError struct{ error }

// followAll returns the hotels that were edited, and why each supplier that could not be read was not.
func (c *Catalogue) followAll(ctx context.Context, tx pg.Tx) (edited hotelSet, unread map[string]string, err error) {
	f, unread := follower{tx: tx, log: c.config.Log}, map[string]string{}
	if f.last, err = lastNumber(ctx, tx.Conn); err != nil {
		return nil, nil, err
	}
	for _, s := range c.config.Suppliers {
		err := c.atSupplier(ctx, s, func(db pg.DB) error { return f.follow(ctx, s.Name, db) })
		if _, isUnread := errors.AsType[unreadError](err); isUnread && ctx.Err() == nil {
			unread[s.Name] = err.Error()
			c.config.Log.WithError(err).WithField("supplier", s.Name).Warn("cannot read the supplier; its hotels stay in the catalogue as they were")
		} else if err != nil {
			return nil, nil, err
		}
	}
	unlisted, err := pg.Values[string](tx.Query(ctx, `DELETE FROM {sync}.cursors WHERE supplier <> ALL($1) RETURNING supplier`, c.supplierNames()))
	if err != nil {
		return nil, nil, err
	}
	for _, name := range unlisted {
		if err := f.removeAllBut(ctx, name, nil); err != nil {
			return nil, nil, err
		}
	}
	return f.edited, unread, nil
}

// atSupplier runs step on the supplier's schema, in whichever database that is.
func (c *Catalogue) atSupplier(ctx context.Context, s Supplier, step func(pg.DB) error) error {
	if s.Err != nil {
		return unreadError{s.Err}
	}
	if s.DatabaseURL == "" {
		return step(pg.NewDB(c.db.Pool, s.Schema))
	}
	pool, err := pg.Connect(ctx, s.DatabaseURL, "hotelsync catalogue", 1)
	if err != nil {
		return unreadError{err}
	}
	defer pool.Close()
	return step(pg.NewDB(pool, s.Schema))
}

// follow reads one supplier's changes. If it fails midway, what it copied stays, and the next try reads that again.
func (f *follower) follow(ctx context.Context, supplier string, db pg.DB) error {
	var cursor roles.Cursor
	var lastSource string
	err := f.tx.QueryRow(ctx, `SELECT source, cursor FROM {sync}.cursors WHERE supplier = $1`, supplier).Scan(&lastSource, &cursor)
	isNew := errors.Is(err, pgx.ErrNoRows)
	if err != nil && !isNew {
		return err
	}
	source, err := identifySource(ctx, db)
	switch {
	case pg.Missing(err) && isNew:
		return nil // it has yet to sync
	case err != nil:
		return unreadError{err}
	case source != lastSource:
		cursor = roles.Cursor{}
		if err := f.keepCursor(ctx, supplier, source, cursor); err != nil {
			return err
		}
	}
	var seen hotelSet
	var isAfresh, hasNames bool
	for more := true; more; {
		page, err := readPage(ctx, db, cursor)
		if err != nil {
			return unreadError{err}
		}
		if page.Afresh {
			seen, isAfresh = nil, true
		}
		if err := f.copyPage(ctx, supplier, page.Hotels, &seen); err != nil {
			return err
		}
		hasNames = hasNames || slices.ContainsFunc(page.Hotels, func(h roles.Hotel) bool { return parseValues(h.Values).name != "" })
		cursor, more = page.Next, page.More
	}
	if isAfresh && len(seen) > 0 && !hasNames {
		f.log.WithField("supplier", supplier).Warn("no hotel has a name, so few can be matched; say which column holds it, under roles in the profile's model")
	}
	if isAfresh {
		if err := f.removeAllBut(ctx, supplier, seen); err != nil {
			return err
		}
	}
	return f.keepCursor(ctx, supplier, source, cursor)
}

// identifySource tells the supplier's log from any other, such as that of a schema which was dropped and made again.
func identifySource(ctx context.Context, db pg.DB) (source string, err error) {
	ctx, cancel := context.WithTimeout(ctx, pageTimeout)
	defer cancel()
	err = db.QueryRow(ctx, `SELECT concat_ws(' ', current_database(), $1::text, $1::text::regclass::oid)`, db.SQL(`{sync}.change_log`)).Scan(&source)
	return source, err
}

func readPage(ctx context.Context, db pg.DB, cursor roles.Cursor) (roles.Page, error) {
	ctx, cancel := context.WithTimeout(ctx, pageTimeout)
	defer cancel()
	return roles.Read(ctx, db, copiedRoles, cursor, hotelsPerPage)
}

func (f *follower) keepCursor(ctx context.Context, supplier, source string, cursor roles.Cursor) error {
	return f.tx.Exec(ctx, `
		INSERT INTO {sync}.cursors AS old VALUES ($1, $2, $3, (SELECT coalesce(max(number), 0) + 1 FROM {sync}.cursors))
		ON CONFLICT (supplier) DO UPDATE SET source = $2, cursor = $3
		WHERE (old.source, old.cursor) <> ($2, $3)`, supplier, source, cursor)
}

func (f *follower) copyPage(ctx context.Context, supplier string, page []roles.Hotel, seen *hotelSet) error {
	refs := make([]Ref, len(page))
	for i, read := range page {
		refs[i] = Ref{supplier, read.ID}
	}
	known, err := findHotels(ctx, f.tx.Conn, refs)
	if err != nil {
		return err
	}
	var w writes
	for i, read := range page {
		old, isKnown := known[refs[i]]
		h := old
		h.stored = read.Stored
		if read.Stored {
			h.Ref, h.values = refs[i], parseValues(read.Values)
			if !isKnown {
				f.last++
				h.number = f.last
			}
			seen.add(h.number)
		}
		if h != old {
			known[h.Ref] = h
			f.edited.add(h.number)
			w.note(!isKnown, h.copyRow())
		}
	}
	return copiesTable.write(ctx, f.tx, w)
}

func (f *follower) removeAllBut(ctx context.Context, supplier string, seen hotelSet) error {
	var gone []int32
	var number int32
	// IS TRUE has the table read in its own order, and not through the index.
	err := each(ctx, f.tx.Conn, `SELECT number FROM {sync}.copies WHERE stored AND (supplier = $1) IS TRUE`, []any{supplier}, []any{&number}, func() {
		if !seen.has(number) {
			gone = append(gone, number)
			f.edited.add(number)
		}
	})
	if err != nil {
		return err
	}
	for part := range slices.Chunk(gone, hotelsPerPage) {
		if err := f.tx.Exec(ctx, `UPDATE {sync}.copies SET stored = false WHERE number = ANY($1)`, part); err != nil {
			return err
		}
	}
	return nil
}
