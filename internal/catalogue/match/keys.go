package match

import (
	"math"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// The sorts of key, which keep equal values of different meaning apart.
const (
	giataKey = iota + 1
	phoneKey
	nameKey
	namePlaceKey
	rareWordKey
	wordPlaceKey
	startPlaceKey
	endCityKey
	housePostcodeKey
	houseStreetKey
	twoWordsKey
	startStreetKey
	initialCityKey
)

// appendKeys appends a hotel's blocking keys, no more than rareKeys has bits. Two hotels are compared only
// if they share a key that at most 32 hotels have, so the work for a hotel is bounded however crowded its
// postcode is.
func appendKeys(keys []uint64, v *view) []uint64 {
	add := func(sort, one, other uint64) {
		if one != 0 && other != 0 {
			keys = append(keys, mix(mix(sort, one), other))
		}
	}
	var buffer [128]byte
	core := v.name.appendCore(buffer[:0])
	name, city, postcode, house := hashOf(core), v.city.townHash(), uint64(v.postcode), v.address.firstNumber()
	cell, shiftedCell := v.cell(0), v.cell(0.5)

	add(giataKey, v.giata, 1)
	add(phoneKey, uint64(v.phone), 1)
	add(nameKey, name, 1)
	if v.nameCrowd > few {
		for _, place := range [...]uint64{postcode, city, cell, house} {
			add(namePlaceKey, name, place)
		}
	}
	rarest := v.name.rarestWords(&v.city)
	if rarest[1] != nil && rarest[0].crowd > few {
		add(twoWordsKey, xxhash.Sum64String(rarest[0].text)+xxhash.Sum64String(rarest[1].text), 1)
	}
	for _, w := range rarest {
		if w == nil {
			break
		}
		hash := xxhash.Sum64String(w.text)
		if w.crowd == few {
			add(rareWordKey, hash, 1)
			continue
		}
		for _, place := range [...]uint64{postcode, city, cell, shiftedCell} {
			add(wordPlaceKey, hash, place)
		}
	}
	// The ends of a name outlast a misspelling, and words that are split or joined.
	start, end := hashOf(core[:min(len(core), 4)]), hashOf(core[max(len(core)-5, 0):])
	for _, place := range [...]uint64{postcode, city, cell, house} {
		add(startPlaceKey, start, place)
	}
	add(endCityKey, end, city)
	if i := slices.IndexFunc(v.name.words, func(w word) bool { return !w.isGeneric() }); i >= 0 && len(v.name.words[i].text) < 3 {
		// An initial is too short to be the start, or a rare word.
		add(initialCityKey, xxhash.Sum64String(v.name.words[i].text), city)
	}
	add(housePostcodeKey, house, postcode)
	if w := v.address.rarestWords(&v.city)[0]; w != nil {
		add(houseStreetKey, house, xxhash.Sum64String(w.text))
		add(startStreetKey, start, xxhash.Sum64String(w.text))
	}
	return keys
}

// hasRareGiata is false for an id that dozens have, which is a placeholder. The id is the first key.
func (r *record) hasRareGiata() bool { return r.giata != 0 && r.rareKeys&1 != 0 }

func hashOf(text []byte) uint64 {
	if len(text) == 0 {
		return 0
	}
	return xxhash.Sum64(text)
}

// cell names the square of about 2 km that holds the hotel, in a grid that is shifted by a part of a square.
func (r *record) cell(shift float64) uint64 {
	const cellsPerDegree = 50
	if !r.hasPosition() {
		return 0
	}
	row := math.Floor(float64(r.latitude)*cellsPerDegree + shift)
	column := math.Floor(float64(r.longitude)*cellsPerDegree + shift)
	return mix(math.Float64bits(row+shift), math.Float64bits(column))
}

// appendCore appends the letters of the words that tell one hotel from another.
func (p *phrase) appendCore(core []byte) []byte {
	for _, w := range p.words {
		if !w.isGeneric() {
			core = append(core, w.text...)
		}
	}
	if len(core) == 0 {
		return append(core, p.letters...)
	}
	return core
}

func (p *phrase) coreHash() uint64 {
	var buffer [128]byte
	return hashOf(p.appendCore(buffer[:0]))
}

// townHash takes a city's first long word, as suppliers add the island, region or state.
func (p *phrase) townHash() uint64 {
	for _, w := range p.words {
		if w.kind == plain && len(w.text) > 3 {
			return xxhash.Sum64String(w.text)
		}
	}
	return p.coreHash()
}

func (p *phrase) firstNumber() uint64 {
	for _, w := range p.words {
		if w.kind == number {
			return xxhash.Sum64String(w.text)
		}
	}
	return 0
}

// rarestWords are up to three plain words that are not the city's, the rarest first, and then nils.
func (p *phrase) rarestWords(city *phrase) (rarest [3]*word) {
	for i := range p.words {
		w := &p.words[i]
		if w.kind != plain || city.mentions(w) {
			continue
		}
		for j, other := range rarest {
			if other == nil || w.crowd < other.crowd {
				copy(rarest[j+1:], rarest[j:])
				rarest[j] = w
				break
			}
		}
	}
	return rarest
}
