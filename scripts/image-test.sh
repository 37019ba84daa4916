#!/bin/sh
# Builds the Dockerfile and runs deploy/image_test.go on the result.
# IMAGE_ENGINE is buildah or docker. Unset, it is docker only where buildah is missing and an engine answers.
set -eu
cd "$(dirname "$0")/.."

export VERSION="${VERSION:-dev}" IMAGE=hotelsync:image-test
if [ -z "${IMAGE_ENGINE:-}" ]; then
	IMAGE_ENGINE=buildah
	if ! command -v buildah >/dev/null && docker info >/dev/null 2>&1; then
		IMAGE_ENGINE=docker
	fi
fi
export IMAGE_ENGINE

# These settings need no daemon, container runtime or overlay file system, and leave no image behind.
use_private_buildah_storage() {
	work=$(mktemp -d)
	# Without root, some of the files belong to buildah's subordinate user ids.
	trap 'rm -rf "$work" 2>/dev/null || buildah unshare rm -rf "$work"' EXIT
	trap 'exit 1' INT TERM
	export BUILDAH_ISOLATION=chroot STORAGE_DRIVER=vfs CONTAINERS_STORAGE_CONF="$work/storage.conf"
	cat >"$CONTAINERS_STORAGE_CONF" <<-END
		[storage]
		driver = "vfs"
		runroot = "$work/run"
		graphroot = "$work/storage"
		rootless_storage_path = "$work/storage"
	END
}

# The stand-in has what the Dockerfile takes from the golang image, so no registry is needed.
make_stand_in_builder() {
	container=$(buildah from scratch)
	mkdir -p "$work/root/tmp"
	buildah copy --quiet "$container" "$work/root" /
	buildah copy --quiet "$container" "$(go env GOROOT)" /usr/local/go
	for bundle in /etc/ssl/certs/ca-certificates.crt /etc/pki/tls/certs/ca-bundle.crt; do
		[ ! -e "$bundle" ] || break
	done
	buildah copy --quiet "$container" "$(readlink -f "$bundle")" /etc/ssl/certs/ca-certificates.crt
	buildah config --env PATH=/usr/local/go/bin --env GOPROXY=off --env GOTOOLCHAIN=local \
		--env GOMODCACHE=/modules --env GOCACHE=/cache "$container"
	buildah commit --quiet --rm "$container" stand-in-builder >/dev/null
}

case $IMAGE_ENGINE in
docker)
	docker build --build-arg VERSION="$VERSION" --tag "$IMAGE" .
	;;
buildah)
	scripts/install.sh buildah
	use_private_buildah_storage
	make_stand_in_builder
	go mod download
	buildah build --pull-never --build-arg BUILDER=localhost/stand-in-builder --build-arg VERSION="$VERSION" \
		--volume "$(go env GOMODCACHE):/modules" --volume "$(go env GOCACHE):/cache" --tag "$IMAGE" .
	;;
*)
	echo "IMAGE_ENGINE must be buildah or docker" >&2
	exit 2
	;;
esac

go test -tags image -count 1 -v ./deploy
