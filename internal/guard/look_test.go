package guard

import (
	"strings"
	"testing"
)

func listed(s Sighting) string {
	var signs []string
	for _, hit := range s.Hits {
		sign := strings.TrimSpace(string(hit.Kind) + " " + hit.Name() + " " + hit.Language)
		if !hit.Counts() {
			sign = "(" + sign + ")"
		}
		signs = append(signs, sign)
	}
	return strings.Join(signs, ", ")
}

func TestTheSignsInADiff(t *testing.T) {
	const renamed = "rewritten property.title, same property.title"
	for name, c := range map[string]struct {
		change func(*property)
		want   string
	}{
		"no change":              {func(*property) {}, ""},
		"a name respelt":         {func(p *property) { p.title = "HOTEL BELLA-VISTA" }, ""},
		"a name extended":        {func(p *property) { p.title += " & Spa" }, "same property.title"},
		"a name shortened":       {func(p *property) { p.title = "Bella Vista" }, "same property.title"},
		"a name cut to one word": {func(p *property) { p.title = "Hotel" }, renamed},
		"a word exchanged":       {func(p *property) { p.title = "Hotel Bella Costa" }, renamed},
		"a name of no words":     {func(p *property) { p.title = "???" }, renamed},
		"a translated name":      {func(p *property) { p.german = "TEST" }, "rewritten property_translations.title de, same property_translations.title de"},
		"a translation lost":     {func(p *property) { p.german = "" }, "emptied property_translations de"},
		"a value lost":           {func(p *property) { p.phone = "" }, "lost property.phone"},
		"a value replaced":       {func(p *property) { p.phone = "000" }, "same property.phone"},
		"a value filled in":      {func(p *property) { p.fax = "1" }, "(same property.fax)"},
		"a number nudged":        {func(p *property) { p.reviews = 210 }, "same property.reviews"},
		"a number replaced":      {func(p *property) { p.reviews = 0 }, "same property.reviews"},
		"moved by 4 km":          {func(p *property) { p.lat = "39.536" }, "same property.lat"},
		"moved by 6 km":          {func(p *property) { p.lat = "39.554" }, "moved property.lat"},
		"one coordinate left":    {func(p *property) { p.lat, p.lng = "", p.lat }, "lost property.lat, moved property.lat"},
		"no longer listed":       {func(p *property) { p.unlisted = true }, "gone property.listed"},
		"all rows lost":          {func(p *property) { p.rooms = nil }, "emptied room"},
		"most rows lost":         {func(p *property) { p.rooms = p.rooms[:1] }, "shrunk room"},
		"a row lost":             {func(p *property) { p.rooms = p.rooms[1:] }, ""},
		"a sentence added":       {func(p *property) { p.rooms[0] += ". Ask at the desk." }, "same room.body"},
		"texts replaced":         {func(p *property) { p.rooms = []string{"the sea", "a roof", "bath"} }, "rewritten room.body"},
		"other tokens":           {func(p *property) { p.photos = []string{"a.jpg?t=1", "b.jpg?t=2"} }, ""},
		"captions lost":          {func(p *property) { p.captions = nil }, "lost photo.caption"},
		"many bare rows gained":  {func(p *property) { p.photos, p.captions = strings.Split("abcdefgh", ""), append(p.captions, "Spa") }, ""},
	} {
		if got := listed(sightingOf(c.change)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestANewHotelSharesTheFateOfItsName(t *testing.T) {
	if got, want := listed(Look(shop, diffOf(nil, sample().rows()))), "added, (same property.title)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestATableThatACallFailedForShowsNothing(t *testing.T) {
	p := sample()
	p.rooms = nil
	item := diffOf(sample().rows(), p.rows())
	item.Record.Unknown = shop.Table("room").Set()
	if s := Look(shop, item); len(s.Hits) > 0 || s.couldShow(Subject{Table: "room"}) {
		t.Errorf("got %+v", s)
	}
}
