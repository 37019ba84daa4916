#!/bin/sh
# Copies the licence texts of Go, and of each module linked in for GOOS and GOARCH, to the given folder.
# It fails if a module has none.
set -eu
to=$1

modules=$(CGO_ENABLED=0 go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/hotelsync)
mkdir -p "$to/go"
cat "$(go env GOROOT)/LICENSE" >"$to/go/LICENSE"

echo "$modules" | sort -u | while read -r module dir; do
	# Parts of a module may have licences of their own.
	texts=$(cd "$dir" && find . -type f ! -name '*.go' \( -iname 'licen[sc]e*' -o -iname 'copying*' -o -iname 'notice*' -o -iname 'patents*' \))
	if ! echo "$texts" | grep -Eiq '^\./(licen[sc]e|copying)'; then
		echo "$module has no licence text in $dir; it cannot be shipped without one" >&2
		exit 1
	fi
	echo "$texts" | while read -r text; do
		mkdir -p "$to/$module/${text%/*}"
		cat "$dir/$text" >"$to/$module/$text"
	done
done
