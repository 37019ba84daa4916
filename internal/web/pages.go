package web

import (
	"embed"
	"html/template"
	"net/http"
	"strings"
)

//go:embed assets pages openapi.yaml
var files embed.FS

var pages = template.Must(template.ParseFS(files, "pages/*.html"))

type pageData struct {
	Version, Supplier, Schema string
	Tables                    string // their names in order, which a JSON object does not keep
	CanSignOut, WrongToken    bool
}

func showPage(w http.ResponseWriter, status int, name string, data pageData) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_ = pages.ExecuteTemplate(w, name, data) // it fails only if the client has left
}

func (s *server) showDashboard(w http.ResponseWriter, _ *http.Request) {
	showPage(w, http.StatusOK, "dashboard.html", pageData{
		Version: s.Version, Supplier: s.Supplier, Schema: s.Schema, Tables: strings.Join(s.tables, "\n"), CanSignOut: s.Token != "",
	})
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
