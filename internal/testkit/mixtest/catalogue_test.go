package mixtest

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"slices"
)

const (
	firstLanguage = "en"
	hotelCount    = 14
	// fewestHotels keeps a night's removals under the removal guard's limit.
	fewestHotels = 9
)

var (
	furtherLanguages = []string{"de", "fr"}
	listNames        = []string{"rooms", "photos", "policies", "descriptions", "amenities"}
)

// item is an entry in one of a hotel's lists. Only Text is translated.
type item struct {
	Key   string `json:"key"`
	Text  string `json:"text"`
	Flag  bool   `json:"flag"`
	Floor int    `json:"floor"`
}

// hotel is what the supplier sends.
type hotel struct {
	ID      string            `json:"id"`
	Name    string            `json:"name"`
	City    string            `json:"city"`
	Fax     string            `json:"fax"`
	Open    bool              `json:"open"`
	Reviews int               `json:"reviews"`
	Lists   map[string][]item `json:"lists"`

	// edition decides the wording, gaps and order of the translations.
	edition   int
	withdrawn bool
}

// in returns the hotel in a language. A further language lacks some items, has one of its own,
// and has another order. Items with one key are all there or all missing, and keep their order.
func (h hotel) in(language string) hotel {
	if language == firstLanguage {
		return h
	}
	dice := func(key string) uint32 {
		return crc32.ChecksumIEEE(fmt.Append(nil, h.ID, key, language, h.edition)) >> 8
	}
	translate := func(text string) string {
		if text == "" {
			return ""
		}
		return fmt.Sprintf("%s%d %s", language, dice(text)%2, text)
	}
	h.Name = translate(h.Name)
	h.Lists = maps.Clone(h.Lists)
	for name, list := range h.Lists {
		var translated []item
		for _, it := range append(slices.Clone(list), item{Key: "only-" + language, Text: "stray"}) {
			if dice(it.Key)%4 != 0 {
				it.Text = translate(it.Text)
				translated = append(translated, it)
			}
		}
		slices.SortStableFunc(translated, func(a, b item) int { return cmp.Compare(dice(a.Key), dice(b.Key)) })
		h.Lists[name] = translated
	}
	return h
}

// catalogue is every hotel that the supplier has or had.
type catalogue struct {
	hotels []*hotel
	words  int
}

func newCatalogue(random *rand.Rand) *catalogue {
	c := &catalogue{}
	for number := range hotelCount {
		h := &hotel{
			ID: fmt.Sprintf("H%02d", number+1), Name: c.word("name"), City: c.word("city"), Fax: c.word("fax"),
			Open: random.IntN(5) != 0, Reviews: 1 + random.IntN(50), Lists: map[string][]item{},
			withdrawn: number >= hotelCount-2,
		}
		for _, name := range listNames {
			for range 1 + random.IntN(4) {
				h.Lists[name] = append(h.Lists[name], c.newItem(random, name))
			}
		}
		c.hotels = append(c.hotels, h)
	}
	return c
}

// word returns a text that no other value has, so that a misplaced one shows.
func (c *catalogue) word(stem string) string {
	c.words++
	return fmt.Sprint(stem, c.words)
}

// newItem draws keys from a few, so that they repeat within a list and come back after leaving it.
func (c *catalogue) newItem(random *rand.Rand, list string) item {
	it := item{Key: fmt.Sprint("k", random.IntN(7)), Text: c.word("text"), Flag: random.IntN(4) == 0, Floor: random.IntN(9)}
	if list == "photos" && random.IntN(6) == 0 {
		it.Text = ""
	}
	return it
}

// offered returns the hotels that are not withdrawn.
func (c *catalogue) offered(language string) (hotels []hotel) {
	for _, h := range c.hotels {
		if !h.withdrawn {
			hotels = append(hotels, h.in(language))
		}
	}
	return hotels
}

// moveOn changes about half of the hotels, and withdraws or brings back a few.
func (c *catalogue) moveOn(random *rand.Rand) {
	for _, h := range c.hotels {
		if h.withdrawn {
			h.withdrawn = random.IntN(3) != 0
		} else if random.IntN(10) == 0 {
			h.withdrawn = len(c.offered(firstLanguage)) > fewestHotels
		}
		for range random.IntN(2) * (1 + random.IntN(5)) {
			c.change(random, h)
		}
	}
}

func (c *catalogue) change(random *rand.Rand, h *hotel) {
	switch random.IntN(16) {
	case 0:
		h.Name = c.word("name")
	case 1:
		h.City, h.Reviews = c.word("city"), h.Reviews+1
	case 2:
		h.Fax = c.word("fax")
	case 3:
		h.Open = !h.Open
	case 4:
		h.edition++
	default:
		name := pick(random, listNames)
		h.Lists[name] = c.changedList(random, name, slices.Clone(h.Lists[name]))
	}
}

func (c *catalogue) changedList(random *rand.Rand, name string, list []item) []item {
	if len(list) == 0 {
		return []item{c.newItem(random, name)}
	}
	at := random.IntN(len(list))
	switch random.IntN(7) {
	case 0, 1:
		return slices.Insert(list, at, c.newItem(random, name))
	case 2:
		return slices.Delete(list, at, at+1)
	case 3:
		random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	case 4:
		list[at].Text = c.word("text")
	case 5:
		list[at].Flag, list[at].Floor = !list[at].Flag, list[at].Floor+1
	case 6:
		list[at].Key = c.newItem(random, name).Key
	}
	return list
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }
