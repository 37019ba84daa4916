package upstream

import (
	"testing"
	"time"

	"hotelsync/internal/testkit/nine"
)

func TestALoneObjectIsAListOfOne(t *testing.T) {
	t.Parallel()
	const one = `{"id":"h1","name":"Inn","rooms":{"id":"r1","name":"Double"},"phones":{"kind":"desk","number":"1"},
		"mails":{"to":"a@b"},"features":{"spa":1,"wifi":1}}`
	profile := innsWith(t, "lone_items: true")
	c := connect(t, profile, answering("application/json", `{"hotels":`+one+`,"count":1}`), noCredentials)
	wantList(t, "ids", must(listAll(t.Context(), c, time.Time{})), "h1")
	for _, result := range []Result{mapOne(profile, "h1", one), onlyHotel(t, firstPass(t, c))} {
		wantRows(t, result, nine.Hotels, "Inn|-|-|-|1|a@b")
		wantRows(t, result, nine.Rooms, "r1|Double|-|-|-")
		wantRows(t, result, nine.Amenities, "spa|-", "wifi|-")
	}
	empty := connect(t, profile, answering("application/json", `{"hotels":{ }}`), noCredentials)
	_ = firstPass(t, empty)(func(p Portion) error {
		wantEqual(t, "entries in an empty object", len(p.Results)+len(p.Unidentified), 0)
		return nil
	})

	wantRows(t, mapOne(profile, "h1", `{"id":"h1","name":"Inn","rooms":[{"id":"a"},{"id":"b"}]}`), nine.Rooms, "a|-|-|-|-", "b|-|-|-|-")
	wantEqual(t, "dropped of an empty object", len(mapOne(profile, "h1", `{"id":"h1","name":"Inn","rooms":{ }}`).Record.Dropped), 0)
	wantFailure(t, mapOne(profile, "h1", `{"id":"h1","name":"Inn","rooms":"unavailable"}`), "hotel call: rooms is not an array", 1)
	wantFailure(t, mapOne(innsWith(t, ""), "h1", one), "hotel call: rooms is not an array", 1)
}
