package catalogue

import (
	"errors"
	"fmt"

	"hotelsync/internal/pg"
)

// The kinds of refusal, for errors.Is. Each error's own text names the cause and the way out.
var (
	// ErrSchema says that the schema cannot be the catalogue's.
	ErrSchema = errors.New("unusable schema")
	// ErrInvalid says that a reference or a decision is malformed, or names a supplier that is not in the list.
	ErrInvalid = errors.New("invalid")
	// ErrNotFound says that there is no such hotel or decision.
	ErrNotFound = errors.New("not found")
	// ErrContradiction says that decisions would make two hotels both the same and different.
	ErrContradiction = errors.New("contradiction")
	// ErrBusy says that the context ended while another match or decision was being written. Nothing was stored.
	ErrBusy = errors.New("the catalogue is being written; try again in a moment")
	// ErrCursorExpired says that changes after a cursor have been pruned.
	ErrCursorExpired = errors.New("the cursor is too old: changes after it have been pruned (HOTELSYNC_RETENTION); read all properties afresh, and follow again without a cursor")
	// ErrCursorUnknown says that the feed never gave out a cursor.
	ErrCursorUnknown = errors.New("the cursor is not one that this catalogue gave out; pass the next of an earlier reply, or none to begin")
)

type refusal struct {
	kind error
	text string
}

func (r refusal) Error() string { return r.text }
func (r refusal) Unwrap() error { return r.kind }

func refuse(kind error, format string, args ...any) error {
	return refusal{kind, fmt.Sprintf(format, args...)}
}

func notInCatalogue(ref Ref) error {
	return refuse(ErrNotFound, "hotel %q is not in the catalogue; check its id, or run hotelsync match if it has just been synced", ref.String())
}

func explainMissing(err error) error {
	if pg.Missing(err) {
		return refuse(ErrNotFound, "the catalogue has no tables yet; run hotelsync match")
	}
	return err
}
