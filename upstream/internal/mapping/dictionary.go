package mapping

import (
	"fmt"
	"slices"

	"github.com/cespare/xxhash/v2"

	"hotelsync/hotel"
	"hotelsync/internal/model"
	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/request"
	"hotelsync/upstream/internal/yamlnode"
)

// DictionaryID names a dictionary in one of the languages in use, counted from 0.
// One that does not depend on the language has only language 0.
type DictionaryID struct {
	Name     string
	Language int
}

// DictionaryEntries has the value of each code. It does not change once hotels are mapped with it.
type DictionaryEntries map[DictionaryID]map[string][]byte

// Digest changes with any entry.
func (e DictionaryEntries) Digest() (sum uint64) {
	for id, entries := range e {
		for code, value := range entries {
			sum += xxhash.Sum64(fmt.Appendf(nil, "%s\x00%d\x00%s\x00%s", id.Name, id.Language, code, value))
		}
	}
	return sum
}

// Dictionaries turn codes into values. The zero value has none.
type Dictionaries struct {
	Entries DictionaryEntries
	// Ask gets the value of a code that Entries lack, or none. Its error fails the hotel.
	Ask func(id DictionaryID, code []byte) ([]byte, error)
}

// Declare lets a lookup name one of the profile's dictionaries.
func (v *Vocabulary) Declare(dictionary yamlnode.Node) {
	if v.lookups[dictionary.Name()] != nil {
		dictionary.Fail("is also under lookups; rename one of the two")
	}
	v.dictionaries[dictionary.Name()] = dictionary.Holds(request.LanguagePlaceholder)
}

// In returns the vocabulary for the tables of one of the languages in use.
func (v *Vocabulary) In(language int) *Vocabulary {
	speaking := *v
	speaking.language = language
	return &speaking
}

// Dictionaries returns those that the columns look codes up in. One may come twice.
func (t *Tables) Dictionaries() (used []DictionaryID) {
	for _, s := range t.sources {
		used = append(used, s.sortDictionaries...)
		for i, column := range s.columns {
			if column != nil {
				used = append(used, s.dictionaries[i]...)
			}
		}
	}
	return used
}

// translatesByDictionary reports whether a translated column takes its text from a further language's dictionary.
func (s *source) translatesByDictionary() bool {
	for i, input := range s.table.Inputs {
		if s.table.Translations.ColumnIndex(input.Name) >= s.table.Translations.KeyColumns &&
			slices.ContainsFunc(s.dictionaries[i], func(id DictionaryID) bool { return id.Language > 0 }) {
			return true
		}
	}
	return false
}

// unknownCode is a code that a dictionary lacks, or a text that is not in its time_format.
type unknownCode struct {
	code   []byte
	reason string
	table  *model.Table
	input  int
}

func (v *Vocabulary) lookUpInDictionary(n yamlnode.Node) edit {
	id := DictionaryID{Name: n.Text()}
	if v.dictionaries[id.Name] {
		id.Language = v.language
	}
	if v.used == nil {
		n.Fail("a dictionary cannot look codes up in a dictionary; nest the lookups in the column")
		return nil
	}
	*v.used = append(*v.used, id)
	lacking, unread := hotel.NotInDictionary+id.Name, "the dictionary "+id.Name+" was not read from the supplier"
	return func(m *mapper, code []byte) []byte {
		entries := m.dictionaries.Entries[id]
		found := entries[string(code)]
		if len(found) == 0 && entries != nil && m.askErr == nil {
			found, m.askErr = m.dictionaries.Ask(id, code)
		}
		if entries == nil {
			m.unknownCodes = append(m.unknownCodes, unknownCode{code: code, reason: unread})
		} else if len(found) == 0 {
			m.unknownCodes = append(m.unknownCodes, unknownCode{code: code, reason: lacking})
		}
		return found
	}
}

// placeUnknownCodes gives their column to the codes from first on. If the column has a value and
// several sources fill it, the codes that earlier sources left there no longer count.
func (m *mapper) placeUnknownCodes(first int, t *model.Table, input int, filled bool) {
	for i := first; i < len(m.unknownCodes); i++ {
		m.unknownCodes[i].table, m.unknownCodes[i].input = t, input
	}
	if filled && merged(t) {
		kept := slices.DeleteFunc(m.unknownCodes[:first], func(u unknownCode) bool { return u.table == t && u.input == input })
		m.unknownCodes = append(kept, m.unknownCodes[first:]...)
	}
}

func (m *mapper) dropUnknownCodes() {
	for _, u := range m.unknownCodes {
		m.into.Drop(u.table, u.table.Inputs[u.input].Name, u.code, u.reason)
	}
	m.unknownCodes = slices.Delete(m.unknownCodes, 0, len(m.unknownCodes))
}

// Entries says where a dictionary's codes and values stand in a reply.
type Entries struct {
	Each       *jsonpath.Path
	key, value value
}

// CompileEntries reads a dictionary's each, key and value.
func (v *Vocabulary) CompileEntries(n yamlnode.Node, scope jsonpath.Scope) *Entries {
	each := n.Get("each").Required()
	path, scope, err := scope.Rows(each.Text())
	each.Check(err)
	return &Entries{path, v.value(n.Get("key").Required(), scope), v.value(n.Get("value").Required(), scope)}
}

// Key returns the code of the item that Each is at.
func (e *Entries) Key(d *jsonpath.Document) string { return string(e.key(&mapper{document: d})) }

// Read adds the reply's entries that have a code and a value. The first of a code wins.
func (e *Entries) Read(d *jsonpath.Document, into map[string]string) {
	m := &mapper{document: d}
	d.Enter(jsonpath.Root)
	e.Each.Each(d, func(jsonpath.Value) bool {
		m.scratch = m.scratch[:0]
		if key, value := e.key(m), e.value(m); len(key) > 0 && len(value) > 0 && into[string(key)] == "" {
			into[string(key)] = string(value)
		}
		return true
	})
}
