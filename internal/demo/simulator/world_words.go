package simulator

import "strings"

// What the real hotels of overlapping suppliers are made of. Lists that skewed picks from have the commonest first.

type country struct {
	code, dialCode      string
	streetKinds         []string
	kindFirst           bool // "Rue Marina", not "Marina Road"
	latitude, longitude int  // in hundred-thousandths of a degree
}

var countries = []*country{
	{"US", "1", []string{"Street", "Avenue", "Boulevard", "Drive"}, false, 3_900_000, -9_800_000},
	{"GB", "44", []string{"Street", "Road", "Lane", "Square"}, false, 5_300_000, -200_000},
	{"AU", "61", []string{"Street", "Road", "Avenue"}, false, -3_000_000, 14_500_000},
	{"IN", "91", []string{"Road", "Street"}, false, 2_200_000, 7_900_000},
	{"DE", "49", []string{"Straße", "Platz", "Weg"}, false, 5_100_000, 1_000_000},
	{"FR", "33", []string{"Rue", "Avenue", "Boulevard"}, true, 4_700_000, 200_000},
	{"ES", "34", []string{"Calle", "Avenida", "Plaza"}, true, 4_000_000, -400_000},
	{"IT", "39", []string{"Via", "Piazza", "Corso"}, true, 4_300_000, 1_200_000},
	{"BR", "55", []string{"Rua", "Avenida", "Praça"}, true, -1_500_000, -4_800_000},
}

var (
	syllables = strings.Fields("ba bel bor bri ca cas cor dal den dor du fa fen fio gal gor gua ha hel hum ja jor ka kel kir la lé lin lom lu ma mar " +
		"mé mon mu na nor nú pa pel pri quin ra ren ró ru sa sel sö sti ta tor tré tu val ven vi wal wen xa yor za zel zü")
	commonWords = strings.Fields("Grand Park Central Royal Beach Garden Plaza Palace City View Station Saint Lake Golden Old New Bay Mountain River Sun " +
		"Blue Green Harbour Castle Market Church Bridge Sea Palm Star Crown Forest Hill Valley Spring Island Mill North South West " +
		"East Rose Oak Pine White Red Silver Château Belvédère Panorama Continental Imperial Europa Bellavista Miramar Alpine Sunset Marina Abbey Orchard")
	lodgingWords = strings.Fields("Hotel Hotel Apartments Inn Villa Guesthouse Resort Hostel Résidence Suites Lodge Motel Casa Pension House")
	brandEnds    = strings.Fields("Inn Express Suites Hotels Lodge")
	quarters     = []string{"Centre", "Airport", "North", "South", "Station", "Old Town", "East", "West"}
	siblingWords = []string{"Annex", "II", "Apartments", "Garden Wing"}
	flatWords    = []string{"Studio", "Sea View", "Cosy", "Luxury", "Family", "Modern"}

	// nameEndings are what a name gains and loses from one change to the next.
	nameEndings = []string{"", " & Spa", " - Adults Only", " (Newly Renovated)"}

	abbreviations = map[string]string{
		"Street": "St", "Avenue": "Ave.", "Boulevard": "Blvd", "Drive": "Dr", "Road": "Rd", "Lane": "Ln", "Square": "Sq.",
		"Straße": "Str.", "Platz": "Pl.", "Calle": "C/", "Avenida": "Av.", "Piazza": "P.za", "Rua": "R.",
		"Saint": "St.", "Mountain": "Mtn", "North": "N", "South": "S", "East": "E", "West": "W", "Centre": "Ctr",
		"Apartments": "Apts", "Apartment": "Apt", "Guesthouse": "Guest House",
	}
	withoutAccents = strings.NewReplacer("é", "e", "è", "e", "â", "a", "ó", "o", "ö", "oe", "ú", "u", "ü", "u", "ç", "c", "ß", "ss")
)
