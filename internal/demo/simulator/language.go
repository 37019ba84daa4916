package simulator

import "slices"

// languageNames holds the languages beside English. A translation is the text behind its language's name.
var languageNames = map[string]string{
	"ar": "العربية", "de": "Deutsch", "es": "Español", "fr": "Français", "it": "Italiano", "ja": "日本語",
	"ko": "한국어", "nl": "Nederlands", "pl": "Polski", "pt": "Português", "ru": "Русский", "zh": "中文",
}

func isEnglish(language string) bool { return language == "" || language == "en" }

// Speaks reports whether the hotel calls take this code as their language.
func Speaks(language string) bool { return isEnglish(language) || languageNames[language] != "" }

// In returns the hotel as it is served in a language that the simulator speaks, and leaves h as it is.
// Translated are its name, the texts of descriptions and policies, rooms' names and descriptions,
// captions and amenities' names. Empty text stays empty.
func (h *Hotel) In(language string) *Hotel {
	if isEnglish(language) {
		return h
	}
	if !Speaks(language) {
		panic("simulator: " + language + " is not one of its languages")
	}
	translate := func(texts ...*string) {
		for _, text := range texts {
			if *text != "" {
				*text = languageNames[language] + ": " + *text
			}
		}
	}
	out := *h
	translate(&out.Name)
	out.Descriptions = altered(h.Descriptions, func(d *Description) { translate(&d.Text) })
	out.Policies = altered(h.Policies, func(p *Policy) { translate(&p.Text) })
	out.Amenities = altered(h.Amenities, func(a *Amenity) { translate(&a.Name) })
	out.Rooms = altered(h.Rooms, func(r *Room) { translate(&r.Name, &r.Description) })
	out.Images = altered(h.Images, func(i *Image) { translate(&i.Caption) })
	return &out
}

func altered[T any](list []T, alter func(*T)) []T {
	list = slices.Clone(list)
	for i := range list {
		alter(&list[i])
	}
	return list
}
