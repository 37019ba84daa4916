package simulator

import (
	"strconv"
	"strings"
)

// section is a part of a hotel that changes on its own.
type section int

const (
	contactSection section = iota
	addressSection
	descriptionSection
	policySection
	amenitySection
	roomSection
	imageSection
	reviewSection
	sectionCount
)

// changePercent is how often a change to a hotel touches each section.
var changePercent = [sectionCount]float64{
	contactSection: 10, addressSection: 5, descriptionSection: 20, policySection: 15,
	amenitySection: 25, roomSection: 25, imageSection: 40, reviewSection: 60,
}

// generator makes up one hotel. Every section differs from its previous version in a stored value.
type generator struct {
	*shape
	seed     uint64
	number   int
	versions [sectionCount]int
}

// generate returns a hotel with the parts that the endpoints serve. Where it can, it reuses h.
func (c *catalogue) generate(h *Hotel, number int, endpoints Endpoint) *Hotel {
	edit := c.edits[number]
	if edit != nil {
		// An edit sees the whole hotel, and may put in slices that must not be overwritten later.
		h, endpoints = new(Hotel), Details|Content
	}
	g := generator{shape: shapes[c.Shape](), seed: c.supplierSeed, number: number}
	for revision := range c.revision(number) {
		g.revise(revision)
	}
	h.ID = ID(number)
	switch {
	case endpoints&Details == 0:
	case c.Supplier == 0:
		g.fillContactAndAddress(h)
	default:
		g.spellRealHotel(h, new(world{c.Seed, c.Flats}.hotel(c.realNumber(number))))
	}
	if g.bare {
		*h = Hotel{ID: h.ID, Name: h.Name, Type: h.Type, Chain: h.Chain, Stars: h.Stars, Phone: h.Phone, Email: h.Email, Address: h.Address}
		endpoints = 0
	}
	if endpoints&Details != 0 {
		h.Descriptions = g.appendDescriptions(h.Descriptions[:0])
		h.Policies = g.appendPolicies(h.Policies[:0])
		h.Amenities = g.appendAmenities(h.Amenities[:0])
	}
	if endpoints&Content != 0 {
		h.Rooms = g.appendRooms(h.Rooms[:0])
		h.Images = g.appendImages(h.Images[:0])
		h.Reviews = g.appendReviews(h.Reviews[:0])
	}
	if edit != nil {
		edit(h)
	}
	c.spoil(h, number)
	return h
}

func (g *generator) revise(revision int) {
	d := newDice(g.seed, g.number, int(sectionCount)+revision)
	for before := g.versions; g.versions == before; {
		for s, percent := range changePercent {
			if d.chance(percent) && (!g.bare || section(s) <= addressSection) {
				g.versions[s]++
			}
		}
	}
}

// begin returns the choices that a section keeps for ever, and how often it has changed.
func (g *generator) begin(s section) (dice, int) {
	return newDice(g.seed, g.number, int(s)), g.versions[s]
}

func (g *generator) fillContactAndAddress(h *Hotel) {
	d, version := g.begin(contactSection)
	city := pick(&d, cities)
	h.Name = pick(&d, nameStarts) + " " + pick(&d, nameEnds)
	h.Type, h.Chain = pick(&d, hotelTypes), pick(&d, chains)
	h.Stars, h.Phone, h.Email = nil, "", ""
	if d.chance(90) {
		h.Stars = new(float64(2+d.below(9)) / 2)
	}
	if d.chance(80) {
		h.Email = "desk" + strconv.Itoa(g.number) + "@example.com"
	}
	if d.chance(95) || version > 0 {
		h.Phone = city.dialCode + strconv.Itoa(200_000_000+d.below(700_000_000)+version)
	}

	d, version = g.begin(addressSection)
	h.Address = Address{
		Line: strconv.Itoa(1+d.below(300)+version) + " " + city.street,
		City: city.name, Region: city.region, Country: city.country,
	}
	if d.chance(92) {
		h.Address.PostalCode = strconv.Itoa(10_000 + d.below(90_000))
	}
	if d.chance(98) {
		h.Address.Latitude = new(float64(city.latitude-1000+d.below(2000)) / 10_000)
		h.Address.Longitude = new(float64(city.longitude-1000+d.below(2000)) / 10_000)
	}
}

// revisedText picks the text of a list's entry. Only the first entry's moves on with the version.
func revisedText(d *dice, texts []string, entry, version int) string {
	choice := d.below(len(texts))
	if entry == 0 {
		choice += version
	}
	return texts[choice%len(texts)]
}

func (g *generator) appendDescriptions(list []Description) []Description {
	d, version := g.begin(descriptionSection)
	for i := range d.around(g.descriptions) {
		text := revisedText(&d, g.descriptionTexts, i, version)
		list = append(list, Description{languages[i%len(languages)], pick(&d, descriptionKinds), text})
	}
	return list
}

func (g *generator) appendPolicies(list []Policy) []Policy {
	d, version := g.begin(policySection)
	for i := range d.around(g.policies) {
		list = append(list, Policy{pick(&d, policyKinds), revisedText(&d, g.policyTexts, i, version)})
	}
	return list
}

// appendAmenities swaps one amenity for another with each version.
func (g *generator) appendAmenities(list []Amenity) []Amenity {
	d, version := g.begin(amenitySection)
	start, stride := d.below(len(amenities)), d.below(len(amenities))|1
	for i := range d.around(g.amenities) {
		list = append(list, amenities[(start+(version+i)*stride)%len(amenities)])
	}
	return list
}

// appendRooms rewords the first room, and adds a room or takes it away again, with each version.
func (g *generator) appendRooms(list []Room) []Room {
	d, version := g.begin(roomSection)
	for i := range d.around(g.rooms) + version%2 {
		room := Room{ID: "r" + strconv.Itoa(i+1), Name: pick(&d, roomNames)}
		if i == 0 || d.chance(95) {
			room.Description = revisedText(&d, g.roomTexts, i, version)
		}
		if d.chance(95) {
			room.MaxOccupancy = new(1 + d.below(6))
		}
		if d.chance(80) {
			room.SizeSqm = new(float64(120+d.below(700)) / 10)
		}
		list = append(list, room)
	}
	return list
}

// appendImages retires the oldest image and adds a new one with each version.
func (g *generator) appendImages(list []Image) []Image {
	d, version := g.begin(imageSection)
	count := d.around(g.images)
	if d.chance(0.5) && version == 0 {
		return list
	}
	cover := d.below(count + count/4) // Past the end, the hotel has no cover.
	firstPhoto := d.source.Uint64()

	// The URLs share one allocation.
	var urls strings.Builder
	urls.Grow(count * 80)
	for i := range count {
		photo := newDice(firstPhoto, version+i)
		start := urls.Len()
		var digits [16]byte
		urls.WriteString("https://img.example.com/hotels/")
		urls.Write(appendID(digits[:0], g.number))
		urls.WriteString("/1024x768/")
		urls.Write(strconv.AppendUint(digits[:0], photo.source.Uint64(), 16))
		urls.WriteString(".jpg")
		list = append(list, Image{URL: urls.String()[start:], Caption: pick(&photo, captions), IsCover: i == cover})
	}
	return list
}

// appendReviews gains a review from each source with each version.
func (g *generator) appendReviews(list []Review) []Review {
	d, version := g.begin(reviewSection)
	if d.chance(8) && version == 0 {
		return list
	}
	for _, review := range reviewSources[:1+d.below(len(reviewSources))] {
		tenths := int(review.Scale * 10)
		review.Score = float64(tenths-d.below(tenths/2)) / 10
		review.Count = 1 + d.below(2000) + version
		list = append(list, review)
	}
	return list
}
