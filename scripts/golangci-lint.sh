#!/bin/sh
# Runs the pinned golangci-lint, building it into bin/ if it is not on PATH.
set -eu
cd "$(dirname "$0")/.."

version=2.15.0

for linter in golangci-lint bin/golangci-lint; do
	if [ "$("$linter" version --short 2>/dev/null)" = "$version" ]; then
		exec "$linter" "$@"
	fi
done
echo "Not found: golangci-lint $version. Building it into bin/." >&2
GOBIN="$PWD/bin" go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
exec bin/golangci-lint "$@"
