package match

import "strings"

// kind is what a word does in a name or an address.
type kind uint8

const (
	plain    kind = iota
	filler        // an article or the like
	lodging       // a kind of place to stay
	street        // a kind of street or district
	number        // digits
	marker        // a letter or direction, which tells siblings apart
	facility      // a part of a hotel
)

// term is a word's usual spelling and its kind.
type term struct {
	spelling string
	kind     kind
}

// The vocabulary holds words of the trade and of grammar, never of places or brands. Counts alone cannot
// tell that "motel" says little in a small catalogue. In "a=b=c", b and c are read as a.
const (
	fillers = `the and=und=et by at in of on an de del della di da do du des la le les el los las il al am im zum zur
		der das near opposite=opp formerly previously ex managed operated`
	lodgings = `hotel=hotels=otel=hoteles=htl=hotell hostel=hostal=hostels motel inn resort=resorts lodge suites=suite
		apartments=apartment=apts=apt=apartamentos=apartamento=appartement=appartements=appartamenti aparthotel
		guesthouse guest house pension=pensione=pensao=pansiyon villa=villas residence=residences=residency homestay
		bed breakfast bnb rooms studios boutique spa albergo auberge gasthof gasthaus pousada posada ryokan riad
		serviced furnished accommodation holiday=holidays vacation youth backpackers=backpacker condo=condominium
		motor garni branch collection inclusive adults only`
	streets = `st=street=saint=sankt road=rd avenue=ave=av=avenida=avda boulevard=blvd=bd drive=dr lane=ln highway=hwy
		place=pl square=sq parade=pde terrace=tce parkway=pkwy court=ct way mount=mt strasse=str rue via viale calle
		rua carretera=ctra jalan=jl=jln ulitsa=ul=ulica cad=caddesi=cd sok=sokak=sk mah=mahallesi soi moo
		no=number=nr district city town building=bldg floor`
	numbers = `1=one=first 2=two=second=ii 3=three=third=iii 4=four=fourth=iv 5=five=fifth 6=six=sixth 7=seven=seventh=vii
		8=eight=eighth=viii 9=nine=ninth 10=ten=tenth`
	markers = `north=norte=nord south=sur=sud east=ost west=oeste=ouest upper lower`
	//nolint:misspell // the last is French
	facilities = `bar lounge pool deck lobby restaurant cafe grill bistro gym fitness ballroom parking carpark garage
		rooftop shop salon reception office kitchen annex=annexe=anexo=dependance`
)

var vocabulary = func() map[string]term {
	terms := make(map[string]term)
	for k, list := range map[kind]string{filler: fillers, lodging: lodgings, street: streets, number: numbers, marker: markers, facility: facilities} {
		for entry := range strings.FieldsSeq(list) {
			spellings := strings.Split(entry, "=")
			for _, spelling := range spellings {
				terms[spelling] = term{spellings[0], k}
			}
		}
	}
	return terms
}()

func termOf(word string) term {
	word = word[:min(len(word), maxWordBytes)]
	switch {
	case isDigit(word[0]):
		return term{word, number}
	case len(word) == 1:
		return term{word, marker}
	}
	if known, ok := vocabulary[word]; ok {
		return known
	}
	return term{word, plain}
}
