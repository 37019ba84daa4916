package mixtest

import (
	"os"
	"path/filepath"
	"regexp"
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
	// Format and Compression are set for a file, and Total may be for pages.
	Format, Compression string
	Total               bool
}

var listPath = regexp.MustCompile(`each: lists\.(\w+)`)

// adapt has bulk's tables read the rows of a CSV file, where each names its list.
func (s source) adapt(profile string) string {
	if s.Format != "csv" {
		return profile
	}
	calls, bulk, _ := strings.Cut(profile, "\nbulk:")
	return calls + "\nbulk:" + listPath.ReplaceAllString(bulk, `each: "rows[?list == '$1']"`)
}

// profileValues fills the templates in testdata.
type profileValues struct {
	growth
	source
	Schema   string
	PageSize int
	Mirrored bool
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
	w.must(templates.Execute(&text, profileValues{w.growth, from, w.layout.schema, pageSize, w.isMirrored(), w.layout.merged}))
	file := filepath.Join(w.dir, "acme.yaml")
	w.must(os.WriteFile(file, []byte(from.adapt(text.String())), 0o600))
	profile, err := upstream.LoadProfile(file)
	w.must(err)
	profile, err = profile.InLanguages(append([]string{firstLanguage}, w.languages...))
	w.must(err)
	return profile
}
