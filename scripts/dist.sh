#!/bin/sh
# Writes an archive for each platform, and their checksums, to dist/.
set -eu
cd "$(dirname "$0")/.."

version=${VERSION:-dev}
rm -rf dist

for platform in ${PLATFORMS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64}; do
	os=${platform%/*} arch=${platform#*/}
	name=hotelsync_${version}_${os}_$arch
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -ldflags "-s -w -X main.version=$version" \
		-o "dist/$name/hotelsync" ./cmd/hotelsync
	for extra in README.md CHANGELOG.md LICENSE docs; do
		[ ! -e "$extra" ] || cp -R "$extra" "dist/$name/"
	done
	go run ./scripts/licences -os "$os" -arch "$arch" "dist/$name/licences"
	mkdir "dist/$name/deploy"
	cp deploy/*.y*ml deploy/*.env "dist/$name/deploy/"
	tar -C dist -czf "dist/$name.tar.gz" "$name"
	rm -r "dist/$name"
	echo "dist/$name.tar.gz"
done

cd dist
if command -v sha256sum >/dev/null; then sha256sum -- *.tar.gz; else shasum -a 256 -- *.tar.gz; fi >SHA256SUMS
