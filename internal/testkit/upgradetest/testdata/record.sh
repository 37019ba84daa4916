#!/bin/sh
# Makes a release's databases in this folder again, with its own program, simulator and engine.
# Needs git, Go and PostgreSQL's programs. Use PostgreSQL 15 or older: later dumps do not load on 14.
set -eu
release=${1:?name the release: 99d01fb or a8cad19}
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

git -C "$here/../../../.." archive "$release" | tar -x -C "$work"
mkdir "$work/record"
cp "$here"/*.go "$work/record"
cd "$work"
go build -o bin/ ./cmd/hotelsync ./record
bin/record bin/hotelsync "$here" "$release"
