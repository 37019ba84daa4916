package simulator

import "strings"

// What hotels are made of. Empty entries become nulls.

type city struct {
	name, region, country, dialCode, street string
	latitude, longitude                     int // in ten-thousandths of a degree
}

var cities = []city{
	{"Lisbon", "Lisboa", "PT", "+351 ", "Rua do Cais", 387078, -91366},
	{"São Paulo", "São Paulo", "BR", "+55 ", "Avenida São João", -235505, -466333},
	{"München", "Bayern", "DE", "+49 ", "Goethestraße", 481351, 115820},
	{"Kraków", "Małopolskie", "PL", "+48 ", "ulica Długa", 500647, 199450},
	{"東京", "東京都", "JP", "+81 ", "銀座通り", 356762, 1396503},
	{"上海", "", "CN", "+86 ", "南京东路", 312304, 1214737},
	{"Αθήνα", "Αττική", "GR", "+30 ", "Οδός Ερμού", 379838, 237275},
	{"دبي", "", "AE", "+971 ", "شارع الوصل", 252048, 552708},
	{"Paris", "Île-de-France", "FR", "+33 ", "Rue de l'Église", 488566, 23522},
	{"London", "England", "GB", "+44 ", "King's Road", 515072, -1276},
	{"New York", "New York", "US", "+1 ", "West 44th Street", 407128, -740060},
	{"Chicago", "Illinois", "US", "+1 ", "North Wabash Avenue", 418781, -876298},
	{"Sydney", "New South Wales", "AU", "+61 ", "George Street", -338688, 1512093},
	{"Cape Town", "Western Cape", "ZA", "+27 ", "Long Street", -339249, 184241},
	{"Singapore", "", "SG", "+65 ", "Beach Road", 13521, 1038198},
	{"Rome", "Lazio", "IT", "+39 ", "Via del Corso", 419028, 124964},
}

var (
	nameStarts = []string{"Harbour", "Grand", "Old Town", "Royal", "Château", "Riverside", "Alpine", "Sakura", "Palm", "St. Mary's", "Central", "Sunset", "Złota", "Lakeview", "Union", "Meridian"}
	nameEnds   = []string{"Garden", "Plaza", "Inn", "Suites", "Lodge", "Résidence", "House", "Palace", "Hotel & Spa", "Court", "Retreat", "酒店"}
	hotelTypes = []string{"hotel", "hotel", "hotel", "apartment", "hostel", "resort", "guest_house", ""}
	chains     = []string{"", "", "", "", "Northlight Hotels", "Étoile Collection", "Wayfarer Inns", "Blue Heron Resorts"}

	languages        = []string{"en", "fr", "de", "es", "pt", "ja", "zh", ""}
	descriptionKinds = []string{"overview", "location", "dining", "rooms", "business"}
	policyKinds      = []string{"check_in", "check_out", "pets", "children", "cancellation", "deposit", ""}

	roomNames = []string{"Single", "Double", "Twin", "Deluxe King", "Junior Suite", "Family Room", "Studio with Kitchenette", "Suite Supérieure", "和室", "Penthouse", ""}
	captions  = []string{"Terrace", "Lobby", "Guest room", "Bathroom", "Façade at dusk", "Breakfast buffet", "Pool", "View from the roof", `The "Blue" bar`, "庭園", "", ""}

	reviewSources = []Review{{Source: "guests", Scale: 5}, {Source: "partners", Scale: 10}, {Source: "critics", Scale: 100}}
)

// Each set of phrases gives a sentence when one phrase is taken from each of its lists.
var (
	hotelPhrases = [][]string{
		{"The hotel", "This family-run house", "Our restored 19th-century wing", "The rooftop café", "A quiet inner courtyard", `The "Garden Annexe"`, "The main building", "Every upper floor", "The spa", "Our newest extension"},
		{"looks out over the old harbour", "is a short walk from the station", "was renovated from top to bottom", "serves regional dishes until late", "suits families and business guests", "keeps its original tiles and beams", "lies 400 m from the cathedral", "stays cool when it is 35 °C outside", "has step-free access throughout"},
		{"and is open all year.", "with the museums close by.", "and guests return for the crème brûlée.", "while the airport is 25 minutes away.", "in the liveliest part of town.\n", "as the staff will gladly show you.", "and welcomes long stays.", "near the night market (夜市).", "with a view of the hills 🌄.", "away from the traffic."},
	}
	policyPhrases = [][]string{
		{"Check-in", "Late check-out", "An extra bed", "Bringing a pet", "Changing a booking", "Luggage storage", "Parking", "A cot"},
		{"is possible from 15:00", "costs €25 a night", "must be arranged ahead", "is free of charge", "needs a deposit", "depends on the season"},
		{"at the front desk.", "for direct bookings.", "except on holidays.", "with photo ID.", "up to 48 h before.", "on request."},
	}
	roomPhrases = [][]string{
		{"A bright room", "A corner room", "The sleeping area", "A 6 m² alcove", "The lounge", "A loft"},
		{"with a king-size bed", `with a 43" television`, "with a desk and armchair", "with a walk-in shower", "with blackout curtains", "with a tea/coffee tray"},
		{"faces the garden.", "opens onto a balcony.", "has a view of the river.", "is fully soundproofed.", "is cleaned every day.", "overlooks the square."},
	}
)

// amenities has a power of two entries, so that any odd stride through it repeats none.
var amenities = func() (all []Amenity) {
	for name := range strings.SplitSeq("WiFi,Parking,Breakfast,Pool,Gym,Spa,Sauna,Bar,"+
		"Restaurant,Café,Room service,Laundry,Dry cleaning,Lift,Garden,Terrace,"+
		"Safe,Minibar,Concierge,Shuttle,Bicycles,Car hire,EV charging,Valet,"+
		"Crèche,Playground,Games room,Library,Cinema,Karaoke,Tennis,Golf,"+
		"Beach,Kayaks,Diving,Ski storage,Yoga,Massage,Hot tub,Steam room,"+
		"Meeting rooms,Printer,Coworking,Ballroom,Kitchen,Barbecue,Picnic area,Shop,"+
		"Cash machine,Tour desk,Lockers,Porter,Heating,Air conditioning,Fireplace,Cots,"+
		"Pet beds,Newspapers,Ironing,Hairdresser,Solarium,Water park,Onsen,Wine cellar", ",") {
		code := strings.ReplaceAll(strings.ToLower(name), " ", "_")
		all = append(all, Amenity{code, name}, Amenity{code + "_paid", name + " (surcharge)"})
	}
	return all
}()
