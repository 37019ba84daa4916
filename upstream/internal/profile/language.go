package profile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hotelsync/upstream/internal/request"
	"hotelsync/upstream/internal/yamlnode"
)

// language has the name that the setting and the tables use, and the supplier's code for it.
// An empty code is asked for by leaving the parameter out.
type language struct{ Name, Code string }

// languages are those in use. The first fills the tables. A profile that has none has one without a name.
type languages []language

// languagePattern lets a code stand in a path or a condition as it is.
var languagePattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,34}$`)

func readLanguages(n yamlnode.Node) (offered languages) {
	for _, entry := range n.Entries() {
		l := language{entry.Name(), entry.Text()}
		if !languagePattern.MatchString(l.Name) || l.Code != "" && !languagePattern.MatchString(l.Code) {
			entry.Fail("expected a language and the supplier's code for it, as in de: ALE, each of up to 35 letters, digits, dashes and underscores")
		}
		offered = append(offered, l)
	}
	return offered
}

// InLanguages returns the profile for some of its languages, of which the first fills the tables and
// each other their translations. Its model is unbound. With none given, the profile stays as it is.
func (p *Profile) InLanguages(names []string) (*Profile, error) {
	if len(names) == 0 || len(names) == 1 && p.Offered == nil {
		return p, nil
	}
	if p.Offered == nil {
		return nil, fmt.Errorf("the profile %s has no languages; add its key languages, or give only one", p.name)
	}
	var chosen languages
	for _, name := range names {
		i := slices.IndexFunc(p.Offered, func(l language) bool { return strings.EqualFold(l.Name, name) })
		if i < 0 {
			return nil, fmt.Errorf("the profile %s has no language %.40q; choose from %s, or add it to the profile's languages",
				p.name, name, strings.Join(p.Offered.Names(), ", "))
		}
		if slices.Contains(chosen, p.Offered[i]) {
			return nil, fmt.Errorf("%s is given twice", name)
		}
		chosen = append(chosen, p.Offered[i])
	}
	speaking, err := p.recompile(chosen, nil)
	if err == nil && len(chosen) > 1 && speaking.Translated == 0 && !speaking.Bulk.translates() {
		return nil, fmt.Errorf("the profile %s translates nothing: no column under translate is fed by a request or a path that holds {language}; give only one language", p.name)
	}
	return speaking, err
}

func (all languages) Names() (names []string) {
	for _, l := range all {
		names = append(names, l.Name)
	}
	return names
}

// forRequest returns what a request in the index-th language fills its placeholders with.
func (all languages) forRequest(index int) request.Languages {
	filling := request.Languages{One: all[index].Code}
	for _, l := range all {
		if l.Name != "" {
			filling.All = append(filling.All, l.Code)
		}
	}
	return filling
}

// in returns n with the language's code, or else its name, in place of {language}.
func (l language) in(n yamlnode.Node) yamlnode.Node {
	if l.Name == "" {
		return n
	}
	return n.Replacing(request.LanguagePlaceholder, cmp.Or(l.Code, l.Name))
}
