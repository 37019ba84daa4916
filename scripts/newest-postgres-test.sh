#!/bin/sh
# Runs the packages that use a database on the newest PostgreSQL that conda-forge has.
# Needs micromamba. The arguments go to go test.
set -eu
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' INT TERM
chmod 755 "$work" # under root, the server runs as another user
micromamba create --yes --quiet --prefix "$work/postgresql" --override-channels --channel conda-forge postgresql

# internal/demo/localpg prefers the server on PATH.
PATH=$work/postgresql/bin:$PATH
"$work/postgresql/bin/postgres" --version

packages=$(go list -f '{{.ImportPath}} {{.TestImports}} {{.XTestImports}}' ./... | awk '/\/(pgtest|localpg)/ { print $1 }')
# shellcheck disable=SC2086 # the list is meant to split into words
go test $packages "$@"
