package guard

import (
	"slices"
	"strings"

	"hotelsync/internal/model"
)

// addedMark begins the Value of a Same sign whose hotels gain the same words.
const addedMark = "\x1e"

// noteSlight notes a change that is harmless in one hotel, but not if many make the very same.
func (l *looker) noteSlight(subject Subject, value, old, fresh string) {
	l.Hits = append(l.Hits, Hit{Sign: Sign{Same, subject, shown(value)}, Old: shown(old), New: shown(fresh), Slight: true})
}

// atAddedWords follows the first of a column's texts that changes. A text that is one
// token, such as a link, may gain what it likes, unless it is a name or can be translated.
func (l *looker) atAddedWords(place model.Place, subject Subject, oldTexts, newTexts []string) {
	old := firstAmiss(oldTexts, newTexts)
	if !place.Column().Type.IsText() || old == "" || slices.Contains(newTexts, old) {
		return
	}
	isProse := place == l.model.Roles[model.Name] || slices.Contains(place.Table.Translatable, place.Index)
	for _, fresh := range newTexts {
		if !isProse && !strings.Contains(fresh, " ") || slices.Contains(oldTexts, fresh) {
			continue
		}
		added := addedWords(old, fresh)
		if added == "" {
			continue
		}
		// The beginnings of two long texts would look the same.
		l.noteSlight(subject, addedMark+added, old, strings.Replace(fresh, old, "…", 1))
		return
	}
}

// atPosition takes a short move as slight, since a town's hotels may all be put at its centre.
func (l *looker) atPosition(latitude model.Place) {
	subject := Subject{Table: latitude.Table.Name, Column: latitude.Column().Name}
	from := position{l.text(model.Latitude, l.oldRows), l.text(model.Longitude, l.oldRows)}
	to := position{l.text(model.Latitude, l.newRows), l.text(model.Longitude, l.newRows)}
	switch {
	case from.isFarFrom(to):
		l.note(Moved, subject, from.String(), to.String())
	case from != to && from.latitude != "" && to.latitude != "":
		l.noteSlight(subject, to.String(), from.String(), to.String())
	}
}
