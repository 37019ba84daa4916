package guard

import (
	"fmt"
	"strings"
)

// Kind is a kind of drastic change. Its values are public.
type Kind string

// The kinds.
const (
	Gone      Kind = "gone"
	Added     Kind = "added" // drastic only beside as many hotels that are gone, as when ids change their form
	Emptied   Kind = "emptied"
	Shrunk    Kind = "shrunk"
	Lost      Kind = "lost"
	Same      Kind = "same"
	Rewritten Kind = "rewritten"
	Moved     Kind = "moved"
)

// Subject is a column, or without one a table. Language is set in a table of translations.
type Subject struct{ Table, Column, Language string }

// Name is the table's, or the column's with its table's.
func (s Subject) Name() string {
	if s.Column == "" {
		return s.Table
	}
	return s.Table + "." + s.Column
}

// Sign is one kind of drastic change to one subject. Hotels that show equal signs are counted together.
type Sign struct {
	Kind Kind
	Subject
	// Value is the one that a Same sign's hotels take, or the words that they gain, or its beginning.
	Value string
}

// Departure and Arrival are the signs of a whole hotel that is to be removed, or added.
var (
	Departure = Sign{Kind: Gone}
	Arrival   = Sign{Kind: Added}
)

const unitSeparator = "\x1f"

// Key is the sign as it is stored.
func (s Sign) Key() string {
	return strings.Join([]string{string(s.Kind), s.Table, s.Column, s.Language, s.Value}, unitSeparator)
}

// MarshalText lets a sign be a key in JSON.
func (s Sign) MarshalText() ([]byte, error) { return []byte(s.Key()), nil }

// UnmarshalText reads a Key.
func (s *Sign) UnmarshalText(key []byte) error {
	parts := strings.SplitN(string(key), unitSeparator, 5)
	if len(parts) < 5 {
		return fmt.Errorf("%q is no sign", key)
	}
	*s = Sign{Kind(parts[0]), Subject{parts[1], parts[2], parts[3]}, parts[4]}
	return nil
}

// Hit is a sign in one hotel. Old and New are values, or counts of rows, fit to be shown.
type Hit struct {
	Sign
	Old, New string
	// Slight marks a Same sign for which a number or position is only nudged, or words are added.
	Slight bool
}

// Counts is false for a value that is filled in. That makes no finding, but shares the fate of one.
func (h Hit) Counts() bool { return h.Kind != Same || h.Old != "" }

// Describe says what so many hotels do, of those that could, with one of them as an example.
func (s Sign) Describe(hotels, of int, hotelID, old, fresh string) string {
	where := s.Name()
	if s.Language != "" {
		where += " in " + s.Language
	}
	counted := fmt.Sprintf("%s: %d of %d hotels", where, hotels, max(of, hotels))
	switch {
	case s == Departure:
		return fmt.Sprintf("%d of %d stored hotels are gone, such as hotel %s", hotels, max(of, hotels), hotelID)
	case s == Arrival:
		return fmt.Sprintf("%d hotels are new while about as many have left, as when ids change their form, such as hotel %s", hotels, hotelID)
	case s.Kind == Gone:
		return fmt.Sprintf("%s take the values of a removed hotel, such as hotel %s", counted, hotelID)
	case s.Kind == Emptied:
		return fmt.Sprintf("%s lose all their rows, such as hotel %s, which had %s", counted, hotelID, old)
	case s.Kind == Shrunk:
		return fmt.Sprintf("%s lose most of their rows, such as hotel %s, from %s to %s", counted, hotelID, old, fresh)
	case s.Kind == Lost:
		return fmt.Sprintf("%s lose their value, such as hotel %s, which had %q", counted, hotelID, old)
	case s.Kind == Same && strings.HasPrefix(s.Value, addedMark):
		return fmt.Sprintf("%s gain the same words, such as hotel %s, from %q to %q", counted, hotelID, old, fresh)
	case s.Kind == Same:
		return fmt.Sprintf("%s take the same value, %q, such as hotel %s, which had %q", counted, fresh, hotelID, old)
	case s.Kind == Moved:
		return fmt.Sprintf("%s move by more than %d km, such as hotel %s, from %s to %s", counted, farKilometres, hotelID, old, fresh)
	}
	return fmt.Sprintf("%s have it replaced beyond recognition, such as hotel %s, from %q to %q", counted, hotelID, old, fresh)
}
