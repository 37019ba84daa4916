package upstream

import (
	"hotelsync/hotel"
)

// Result is what became of one hotel.
type Result struct {
	ID string
	// Record has the hotel's rows for all the tables of the profile's model. It is nil if the hotel is gone or a required call failed.
	Record *hotel.Record
	Gone   bool
	// Failure comes with rows when an optional call failed, and their Unknown then
	// names what that call feeds. So it does when a further language failed, which they then lack.
	Failure *Failure
}

// Failure says why a hotel, or a part of it, could not be fetched.
type Failure struct {
	// Cause is short and holds nothing of one hotel, so that failures group by it.
	// Detail is one redacted line of printable text, at most 500 bytes long.
	Cause, Detail string
	Attempts      int
}
