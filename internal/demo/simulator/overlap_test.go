package simulator

import (
	"crypto/sha256"
	"fmt"
	"reflect"
	"testing"
)

func TestSupplierZeroKeepsItsCatalogue(t *testing.T) {
	hash := sha256.New()
	sim := New(Options{Hotels: 300, Seed: 7, Night: 4, ChurnPercent: 20, DropPerNight: 3, AddPerNight: 3, BrokenPercent: 2})
	if err := sim.WriteDump(hash, "en"); err != nil {
		t.Fatal(err)
	}
	if got, want := fmt.Sprintf("%x", hash.Sum(nil)[:8]), "2b5fd95f83283805"; got != want {
		t.Errorf("the catalogue's hash is %s, want %s", got, want)
	}
}

func TestSuppliersOverlapAndSpellDifferently(t *testing.T) {
	const hotels = 5000
	first, second := New(Options{Hotels: hotels, Supplier: 1, Shape: ShapeBare}), New(Options{Hotels: hotels, Supplier: 2, Shape: ShapeBare})
	byReal := map[int]Hotel{}
	for h := range first.Hotels() {
		byReal[first.RealHotel(h.ID)] = *h
	}
	var shared, sameID, sameName int
	for h := range second.Hotels() {
		other, ok := byReal[second.RealHotel(h.ID)]
		if !ok {
			continue
		}
		if shared++; shared < 12 {
			t.Logf("%s, %s, %s | %s, %s, %s", h.Name, h.Address.Line, h.Address.City, other.Name, other.Address.Line, other.Address.City)
		}
		if h.Address.Country != other.Address.Country {
			t.Fatalf("one hotel is in two countries: %+v and %+v", h, other)
		}
		if h.ID == other.ID {
			sameID++
		}
		if h.Name == other.Name {
			sameName++
		}
	}
	twice := hotels - len(byReal)
	if shared < hotels/2 || shared > hotels*3/4 || sameID > shared/20 || sameName < shared/5 || sameName > shared*2/3 || twice == 0 || twice > hotels/100 {
		t.Errorf("%d hotels are shared, %d under the same id and %d under the same name; %d are there twice", shared, sameID, sameName, twice)
	}
}

func TestRealHotelsCanBeToldApart(t *testing.T) {
	w := world{flats: 2000}
	seen, phones := map[string]bool{}, map[int]int{}
	const hotels = 50_000
	for number := 1; number <= hotels; number++ {
		h := w.hotel(number)
		seen[fmt.Sprint(h.name, h.house, h.street, h.town.name)] = true
		if number > w.flats {
			phones[h.phone]++
		} else if h.postalCode != w.hotel(1).postalCode {
			t.Fatalf("flat %d has the postcode %d", number, h.postalCode)
		}
	}
	if len(seen) < hotels-5 {
		t.Errorf("only %d of %d hotels differ in name or address", len(seen), hotels)
	}
	if largestChain := phones[800_000_000]; largestChain < 50 {
		t.Errorf("only %d hotels share the largest chain's phone", largestChain)
	}
}

func TestEveryChangeOfABareHotelShows(t *testing.T) {
	for supplier := range 2 {
		o := Options{Hotels: 200, Supplier: supplier, Shape: ShapeBare, ChurnPercent: 100}
		for o.Night = 1; o.Night < 6; o.Night++ {
			before, after := New(o), New(o)
			after.Update(func(o *Options) { o.Night++ })
			for h := range after.Hotels() {
				if old, _ := before.Hotel(h.ID); reflect.DeepEqual(&old, h) {
					t.Fatalf("supplier %d: %s did not change after night %d", supplier, h.ID, o.Night)
				}
			}
		}
	}
}
