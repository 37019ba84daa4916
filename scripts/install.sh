#!/bin/sh
# Installs those of the named programs that are missing, with apt or Homebrew.
# Usage: install.sh postgresql|postgis|pgbouncer|chromium|buildah|prometheus...
# Ask for postgis in a later call than postgresql, whose version it needs.
set -eu

have() { command -v "$1" >/dev/null 2>&1; }

# The same folders as in internal/demo/localpg.
have_postgresql() {
	for folder in "$(dirname "$(command -v postgres || echo /nowhere/postgres)")" \
		/usr/lib/postgresql/*/bin /usr/pgsql-*/bin \
		/opt/homebrew/opt/postgresql*/bin /usr/local/opt/postgresql*/bin \
		/home/linuxbrew/.linuxbrew/opt/postgresql*/bin \
		/Applications/Postgres.app/Contents/Versions/*/bin /usr/local/pgsql/bin; do
		if [ -x "$folder/initdb" ] && [ -x "$folder/postgres" ] && [ -x "$folder/pg_ctl" ]; then
			return 0
		fi
	done
	return 1
}

# PostGIS is built for one version of the server. The tests take the newest of Debian's.
debian_postgresql() {
	for server in /usr/lib/postgresql/*/bin/postgres; do
		[ ! -x "$server" ] || echo "$server"
	done | cut -d/ -f5 | sort -n | tail -n 1
}

# For a server that is not Debian's there is nothing to install, and the test that needs PostGIS is skipped.
have_postgis() {
	version=$(debian_postgresql)
	[ -z "$version" ] || [ -e "/usr/share/postgresql/$version/extension/postgis.control" ]
}

installed() {
	case $1 in
	postgresql) have_postgresql ;;
	postgis) have_postgis ;;
	pgbouncer) have pgbouncer || [ -x /usr/sbin/pgbouncer ] ;;
	chromium) have chromium || have chromium-browser || have google-chrome ;;
	buildah) have buildah ;;
	prometheus) have promtool ;;
	*) echo "install.sh: unknown program $1" >&2 && exit 2 ;;
	esac
}

missing=
for program; do
	installed "$program" || missing="$missing $program"
done
[ -n "$missing" ] || exit 0

as_root=
[ "$(id -u)" = 0 ] || as_root=sudo

# shellcheck disable=SC2046,SC2086 # the lists are meant to split into words
if have apt-get && { [ -z "$as_root" ] || have sudo; }; then
	echo "Not found:$missing. Installing with ${as_root:+sudo }apt-get." >&2
	echo "Debian's server packages also start a service of their own, which hotelsync does not use." >&2
	$as_root apt-get update -qq || echo "Some package lists were not updated; trying with the old ones." >&2
	# From Debian 13 on, promtool has a package of its own.
	if apt-cache show promtool 2>/dev/null | grep -q '^Package:'; then
		missing=$(echo "$missing" | sed 's/prometheus/promtool/')
	fi
	postgis=postgresql-$(debian_postgresql)-postgis-3
	missing=$(echo "$missing" | sed "s/postgis/$postgis $postgis-scripts/")
	$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
		-o DPkg::Lock::Timeout=300 $missing
elif have brew; then
	echo "Not found:$missing. Installing with Homebrew." >&2
	brew install $(echo "$missing" | sed 's/postgresql/postgresql@17/')
else
	echo "Not found:$missing. Install the packages of these names and try again." >&2
	case $missing in
	*postgresql*) echo "On Fedora and RHEL, PostgreSQL's is postgresql-server. Version 14 or later is needed." >&2 ;;
	esac
	exit 1
fi
