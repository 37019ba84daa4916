package web

import (
	"embed"
	"html/template"
	"net/http"
)

//go:embed assets pages openapi.yaml
var files embed.FS

var pages = template.Must(template.ParseFS(files, "pages/*.html"))

type pageData struct {
	Version, Supplier, Schema string
	Tables                    string // their names in order, which a JSON object does not keep
	// Root is the way up to the first page from a page of one supplier among several, and else empty.
	Root string
	// Problem says why a supplier has no dashboard now.
	Problem                string
	CanSignOut, WrongToken bool
	HasCatalogue, Several  bool
	// Name is the supplier's in the catalogue.
	Name string
}

func (p *process) page() pageData {
	return pageData{Version: p.Version, CanSignOut: p.Token != "", HasCatalogue: p.Catalogue != nil, Several: p.Several}
}

func (p *process) pageOf(s Supplier) pageData {
	data := p.page()
	data.Name, data.Supplier, data.Schema = s.Name, s.Profile, s.Schema
	if p.Several {
		data.Supplier, data.Root = s.Name, "../../"
	}
	return data
}

func showPage(w http.ResponseWriter, status int, name string, data pageData) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_ = pages.ExecuteTemplate(w, name, data) // it fails only if the client has left
}

func serveAsset(w http.ResponseWriter, r *http.Request) {
	http.ServeFileFS(w, r, files, "assets/"+r.PathValue("name"))
}

func embedded(name, contentType string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", contentType)
		http.ServeFileFS(w, r, files, name)
	}
}

// redirect keeps the location relative, unlike http.Redirect, so that a proxy may add a path prefix.
func redirect(w http.ResponseWriter, location string) {
	w.Header().Set("Location", location)
	w.WriteHeader(http.StatusSeeOther)
}
