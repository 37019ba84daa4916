package match

// Evidence is the set of facts behind a score. It is stored, so a fact keeps its bit.
type Evidence int32

const (
	sameGiata Evidence = 1 << iota
	differentGiata
	sameName
	similarName
	partlySameName
	differentName
	commonName
	siblingName
	partName
	sameAddress
	similarAddress
	differentNumber
	differentAddress
	sharedAddress
	samePhone
	sharedPhone
	samePostcode
	sameCity
	differentTown
	differentCountry
	samePosition
	nearPosition
	farPosition
	differentStars
	sameSupplier
	extraMarker
	rivalWords
	sequelName
	nearPostcode
	genericName
)

// keepsApart are the facts that no likeness outweighs, also through a third hotel.
const keepsApart = differentGiata | siblingName

var wordings = []struct {
	fact Evidence
	text string
}{
	{sameGiata, "same GIATA id"},
	{differentGiata, "different GIATA ids"},
	{sameName, "same name"},
	{similarName, "similar names"},
	{partlySameName, "names partly alike"},
	{differentName, "different names"},
	{commonName, "many hotels have such a name"},
	{genericName, "the names share only words such as hotel"},
	{siblingName, "the names differ in a number, letter or direction"},
	{extraMarker, "one name adds a number, letter or direction"},
	{rivalWords, "each name has a word that the other lacks"},
	{sequelName, "one name ends in a number, letter or direction that the other lacks"},
	{partName, "one may be a part of the other, such as its bar"},
	{sameAddress, "same address"},
	{similarAddress, "similar addresses"},
	{differentNumber, "different house numbers"},
	{differentAddress, "different addresses"},
	{sharedAddress, "many hotels share the address"},
	{samePhone, "same phone"},
	{sharedPhone, "same phone, which many hotels share"},
	{samePostcode, "same postcode"},
	{nearPostcode, "postcodes start alike"},
	{sameCity, "same city"},
	{differentTown, "different towns"},
	{differentCountry, "different countries"},
	{samePosition, "within 100 m"},
	{nearPosition, "within 1 km"},
	{farPosition, "over 1 km apart"},
	{differentStars, "two or more stars apart"},
	{sameSupplier, "both from one supplier"},
}

// Reasons words the evidence, for and against, a phrase for each fact.
func (e Evidence) Reasons() []string {
	var reasons []string
	for _, w := range wordings {
		if e.has(w.fact) {
			reasons = append(reasons, w.text)
		}
	}
	return reasons
}

// has reports whether any of the facts is there.
func (e Evidence) has(facts Evidence) bool { return e&facts != 0 }

// refutesLink reports whether something speaks clearly against a link. A value that went missing does not.
func (p Pair) refutesLink() bool {
	const elsewhere = differentTown | differentCountry | differentAddress | farPosition
	e := p.Evidence
	switch {
	case e.has(keepsApart):
		return true
	case p.Score >= AskScore:
		return false
	case e.has(differentName):
		// A hotel that changes its brand stays where it is.
		return e.has(sharedAddress) || !e.has(sameAddress|samePhone)
	default:
		return e.has(partName) || e.has(elsewhere) && !e.has(sameAddress|samePhone|samePosition)
	}
}
