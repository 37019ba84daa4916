package upstream

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	"hotelsync/internal/model"
	"hotelsync/internal/model/coltype"
)

// sourcesRead returns the Source of each hotel of the client's one page.
func sourcesRead(t *testing.T, c *Client) (sources []uint64) {
	c.Recall = func(context.Context, []uint64) map[uint64]Result { return nil }
	page, _, err := readAll(t, c, Pass{})
	for _, result := range must(page.Results, err) {
		sources = append(sources, result.Record.Source)
	}
	return sources
}

func TestASourceCoversAllThatARecordIsMadeFrom(t *testing.T) {
	t.Parallel()
	sourceWith := func(p *Profile, name, town string) uint64 {
		return sourcesRead(t, connect(t, p, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			visit{ResponseWriter: w}.send(200, `{"hotels":[{"id":1,"name":"`+name+`","town":"t"}],"list":[{"id":"t","name":"`+town+`"}]}`)
		})))[0]
	}
	usual := must(loadText(t, askingProfile))
	source := sourceWith(usual, "Inn", "Bath")
	wantEqual(t, "on a second reading", sourceWith(must(loadText(t, askingProfile)), "Inn", "Bath"), source)

	narrow := model.Binding{Types: map[model.ColumnName]coltype.Type{{Table: "hotels", Column: "name"}: must(coltype.Parse("varchar(20)"))}}
	for what, other := range map[string]uint64{
		"entry":      sourceWith(usual, "Inn!", "Bath"),
		"dictionary": sourceWith(usual, "Inn", "Wells"),
		"profile":    sourceWith(must(loadText(t, strings.Replace(askingProfile, "name: name}", "name: town}", 1))), "Inn", "Bath"),
		"column":     sourceWith(must(usual.BoundTo(must(model.New(usual.Model().Spec, narrow)))), "Inn", "Bath"),
	} {
		wantEqual(t, "the same with another "+what, other == source, false)
	}
}

func TestARecordThatTookAQuestionHasNoSource(t *testing.T) {
	t.Parallel()
	sources := sourcesRead(t, connectToTowns(t, "hidden1", "listed1", "hidden2", "unknown1"))
	for i, hasSource := range []bool{false, true, false, false} {
		wantEqual(t, "has a source", sources[i] != 0, hasSource)
	}
}

func TestARecalledEntryIsNotMapped(t *testing.T) {
	t.Parallel()
	c := connectToTowns(t, "listed1", "listed2")
	known := sourcesRead(t, c)[1]
	c.Recall = func(context.Context, []uint64) map[uint64]Result {
		return map[uint64]Result{known: {ID: "listed2", Memo: "memo"}}
	}
	page, _, err := readAll(t, c, Pass{})
	results := must(page.Results, err)
	wantEqual(t, "the first is mapped", results[0].Record != nil, true)
	wantEqual(t, "the second is recalled", results[1].Record == nil && results[1].Memo == "memo", true)
}

func TestASourceChangesWithTheRulesOfATimeZone(t *testing.T) {
	t.Parallel()
	const zone = "Europe/Madrid"
	text := strings.Replace(askingProfile, "name: name}", "name: {path: name, time_zone: "+zone+"}}", 1)
	before, after := must(loadText(t, text)), must(loadText(t, text))
	wantEqual(t, "under the same rules", mappingDigest(after, "", nil), mappingDigest(before, "", nil))
	wantEqual(t, "the profile knows the zone", after.Zones[zone] != nil, true)
	after.Zones[zone] = must(time.LoadLocation("Europe/Paris")) // whose offsets differ only in the past
	wantEqual(t, "the same under other rules", mappingDigest(after, "", nil) == mappingDigest(before, "", nil), false)
}
