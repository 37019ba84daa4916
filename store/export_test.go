package store

import "hotelsync/hotel"

// Was returns the rows that Compare found in the tables that differ.
func (item *Item) Was() (was [hotel.TableCount]hotel.Rows) {
	for t, change := range item.inner.Changes {
		was[t] = change.Was
	}
	return was
}
