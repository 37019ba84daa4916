package mixtest

import (
	"os"
	"path/filepath"
	"strings"
	"text/template"

	"hotelsync/upstream"
)

// growth says which columns the model has gained.
type growth struct {
	// FaxMapped is for a column that was the user's, and FloorMapped for one that is new.
	FaxMapped, FloorMapped bool
}

// source is what a profile says about reading the supplier.
type source struct {
	Calls bool
	// Compression is set for a file, and Total may be for pages.
	Compression string
	Total       bool
}

// profileValues fills the templates in testdata.
type profileValues struct {
	growth
	source
	Schema   string
	PageSize int
	merged   map[string]bool
}

func (v profileValues) Write(table string) string {
	if v.merged[table] {
		return "merge"
	}
	return "replace"
}

// profile has the model and the languages as they now stand.
func (w *world) profile(from source) *upstream.Profile {
	w.t.Helper()
	templates, err := template.ParseFiles("testdata/supplier.yaml", "testdata/"+w.layout.name+".yaml")
	w.must(err)
	var text strings.Builder
	w.must(templates.Execute(&text, profileValues{w.growth, from, w.layout.schema, pageSize, w.layout.merged}))
	file := filepath.Join(w.dir, "acme.yaml")
	w.must(os.WriteFile(file, []byte(text.String()), 0o600))
	profile, err := upstream.LoadProfile(file)
	w.must(err)
	profile, err = profile.InLanguages(append([]string{firstLanguage}, w.languages...))
	w.must(err)
	return profile
}
