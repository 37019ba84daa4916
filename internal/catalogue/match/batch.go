package match

import (
	"math"
	"slices"

	"golang.org/x/text/language"
)

// batchSize is how many hotels share their storage, and are one piece of work for a core.
const batchSize = 2048

// batch holds normalised hotels, with no pointer or allocation for each.
type batch struct {
	records []record
	words   []storedWord
	letters string // of all words, with nothing between
}

// record is a hotel without its words.
type record struct {
	giata, signature         uint64
	firstWord, firstLetter   uint32
	postcode, phone          uint32
	rareKeys                 uint32 // a bit for each of its keys that few hotels have
	latitude, longitude      float32
	country                  language.Region
	supplier, postalArea     uint16
	wordCounts               [3]uint8 // of name, address and city
	stars                    uint8
	phoneCrowd, addressCrowd crowd
	postcodeCrowd, nameCrowd crowd
}

type storedWord struct {
	length uint8
	traits uint8 // the kind in the high half, the crowd in the low
}

func newBatch(hotels []Hotel) batch {
	records := make([]record, len(hotels))
	words := make([]storedWord, 0, 16*len(hotels))
	letters := make([]byte, 0, 96*len(hotels))
	var split []string
	for i, h := range hotels {
		r := newRecord(h)
		r.firstWord, r.firstLetter = uint32(len(words)), uint32(len(letters))
		for field, text := range [...]string{h.Name, h.Address, h.City} {
			split = appendWords(split[:0], text)
			r.wordCounts[field] = uint8(len(split))
			for _, w := range split {
				t := termOf(w)
				words = append(words, storedWord{uint8(len(t.spelling)), uint8(t.kind) << 4})
				letters = append(letters, t.spelling...)
			}
		}
		records[i] = r
	}
	return batch{records, slices.Clone(words), string(letters)}
}

func newRecord(h Hotel) record {
	r := record{
		giata: giataOf(h.GiataID), phone: phoneOf(h.Phone),
		country: countryOf(h.Country), supplier: uint16(h.Supplier),
	}
	r.postcode, r.postalArea = postcodeOf(h.PostalCode)
	if h.Stars >= 1 && h.Stars <= 7 {
		r.stars = uint8(h.Stars)
	}
	if h.HasPosition && math.Abs(h.Latitude) <= 90 && math.Abs(h.Longitude) <= 180 {
		r.latitude, r.longitude = float32(h.Latitude), float32(h.Longitude)
	}
	return r
}

// hasPosition is false at 0, 0 too, which is where suppliers put a hotel whose position they lack.
func (r *record) hasPosition() bool { return r.latitude != 0 || r.longitude != 0 }

// view is one hotel, unpacked. It is large, so each core fills the same few again and again.
type view struct {
	*record
	name, address, city phrase
}

// phrase is a name, an address or a city.
type phrase struct {
	letters string
	words   []word
}

type word struct {
	text  string
	start int // in the phrase's letters
	kind  kind
	crowd crowd
	found int // how many of its letters the phrase that it was last compared with has
}

func (v *view) phrases() [3]*phrase { return [...]*phrase{&v.name, &v.address, &v.city} }

func (b *batch) load(i int, v *view) {
	v.record = &b.records[i]
	stored, letters := b.words[v.firstWord:], b.letters[v.firstLetter:]
	for field, p := range v.phrases() {
		count, end := v.wordCounts[field], 0
		p.words = p.words[:0]
		for _, w := range stored[:count] {
			start := end
			end += int(w.length)
			p.words = append(p.words, word{text: letters[start:end], start: start, kind: kind(w.traits >> 4), crowd: crowd(w.traits & 15)})
		}
		p.letters = letters[:end]
		stored, letters = stored[count:], letters[end:]
	}
}
