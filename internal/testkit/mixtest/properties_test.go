package mixtest

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	onecatalogue "hotelsync/internal/catalogue"
	"hotelsync/internal/testkit/runtest"
)

// The catalogue reads the site's tables as two suppliers. The twin cannot always be read, so it falls behind and catches up.
// The profiles make a hotel's name its GIATA id, so twins link and part as their names agree and differ.
const bestSupplier, twinSupplier = "acme", "twin"

// matchAndDecide follows a step with a match and a few decisions, and checks the catalogue after each.
func (w *world) matchAndDecide(random *rand.Rand) {
	ctx, m := w.t.Context(), &w.properties
	suppliers := []onecatalogue.Supplier{{Name: bestSupplier, Schema: "public"}, {Name: twinSupplier, Schema: "public"}}
	if random.IntN(3) == 0 {
		w.say("the twin cannot be read")
		suppliers[1].Err = errors.New("bad settings")
	}
	c, err := onecatalogue.Open(ctx, onecatalogue.Config{DatabaseURL: w.site.URL, Schema: "catalogue", Suppliers: suppliers})
	w.must(err)
	defer c.Close()

	_, err = c.Match(ctx)
	w.must(err)
	for _, s := range suppliers {
		if s.Err == nil {
			m.read(s.Name, w.shownNames())
		}
	}
	w.checkProperties(c)
	for range random.IntN(4) {
		w.decide(random, c)
		w.checkProperties(c)
	}

	before := w.catalogueVersions()
	_, err = c.Match(ctx)
	w.must(err)
	runtest.Equal(w.t, "the catalogue's rows after a match with no change", w.catalogueVersions(), before)
	runtest.Equal(w.t, "the properties in the feed after a match with no change", len(w.followProperties(c)), 0)
}

// decide draws from the first few hotels, so that decisions meet.
func (w *world) decide(random *rand.Rand, c *onecatalogue.Catalogue) {
	m := &w.properties
	if len(m.decisions) > 0 && random.IntN(4) == 0 {
		at := random.IntN(len(m.decisions))
		d := m.decisions[at]
		w.say("take back %+v", d)
		_, err := c.TakeBack(w.t.Context(), d.B, d.A)
		w.must(err)
		m.decisions = slices.Delete(m.decisions, at, at+1)
		return
	}
	const few = 6
	stored := slices.SortedFunc(maps.Keys(m.names), func(a, b ref) int {
		return cmp.Or(cmp.Compare(a.HotelID, b.HotelID), cmp.Compare(a.Supplier, b.Supplier))
	})
	if len(stored) < few {
		return
	}
	order := random.Perm(few)
	d := onecatalogue.Decision{A: stored[order[0]], B: stored[order[1]], Same: random.IntN(2) == 0}
	w.say("decide %+v", d)
	_, err := c.Decide(w.t.Context(), []onecatalogue.Decision{d})
	if m.decide(d) {
		w.must(err)
	} else if !errors.Is(err, onecatalogue.ErrContradiction) {
		w.t.Fatalf("%+v contradicts %+v, but gave %v", d, m.decisions, err)
	}
}

func (w *world) checkProperties(c *onecatalogue.Catalogue) {
	now := map[int64]property{}
	for _, p := range runtest.Column[property](w.site, `
		SELECT jsonb_build_object('ID', property_id, 'Name', name, 'Active', active, 'MergedInto', merged_into, 'Hotels', (
			SELECT jsonb_agg(jsonb_build_object('supplier', supplier, 'hotel_id', hotel_id) ORDER BY supplier, hotel_id)
			FROM catalogue.property_hotels h WHERE h.property_id = p.property_id))
		FROM catalogue.properties p`) {
		now[p.ID] = p
	}
	found := w.properties.observe(now, w.followProperties(c))
	if len(found) > 0 {
		found = append(found, fmt.Sprint("the properties are ", now))
	}
	w.failOn(found)
}

// followProperties returns the ids that the feed has named since the last call.
func (w *world) followProperties(c *onecatalogue.Catalogue) (ids []int64) {
	page, err := c.ReadFeed(w.t.Context(), w.propertyCursor, 1000)
	w.must(err)
	w.propertyCursor = page.Next
	for _, change := range page.Changes {
		ids = append(ids, change.PropertyID)
	}
	return ids
}

// catalogueVersions changes when a row of the documented tables is written or deleted.
func (w *world) catalogueVersions() []string {
	return runtest.Column[string](w.site, `
		SELECT concat_ws(' ', 'properties', ctid, xmin) FROM catalogue.properties
		UNION ALL SELECT concat_ws(' ', 'property_hotels', ctid, xmin) FROM catalogue.property_hotels
		UNION ALL SELECT concat_ws(' ', 'candidates', ctid, xmin) FROM catalogue.candidates
		ORDER BY 1`)
}
