VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
export VERSION

# The race detector needs a C compiler.
RACE ?= $(shell [ "$$(go env CGO_ENABLED)" = 1 ] && command -v "$$(go env CC)" >/dev/null && echo -race)

# By default every program built with the race detector sleeps for a second before it exits.
export GORACE ?= atexit_sleep_ms=0

# Debian keeps pgbouncer in /usr/sbin, off an ordinary user's PATH.
export PATH := $(PATH):/usr/sbin

# Each package starts its own PostgreSQL and some start many processes, so few run at once.
# The cache is off because it cannot see the program that e2e builds, nor which PostgreSQL runs.
TEST_FLAGS = -count 1 -p 2 -parallel 4 -timeout 20m

.PHONY: help build demo test newest-postgres-test lint alerts-test soak browser-test image-test bench dist

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-20s %s\n", $$1, $$2 }' Makefile

build: ## Build bin/hotelsync
	CGO_ENABLED=0 go build -trimpath -ldflags "-X main.version=$(VERSION)" -o bin/hotelsync ./cmd/hotelsync

demo: build ## Show the whole job on a private PostgreSQL and the simulator (ARGS=--keep)
	@scripts/install.sh postgresql
	bin/hotelsync demo $(ARGS)

test: ## Run the tests (ARGS go to go test)
	@scripts/install.sh postgresql pgbouncer
	@scripts/install.sh postgis
	go test $(RACE) $(TEST_FLAGS) ./... $(ARGS)

newest-postgres-test: ## Run the database tests on conda-forge's newest PostgreSQL (needs micromamba)
	@scripts/install.sh pgbouncer
	scripts/newest-postgres-test.sh $(TEST_FLAGS) $(ARGS)

lint: ## Run go vet and golangci-lint, also over files behind build tags
	go vet -tags soak,browser,image ./...
	scripts/golangci-lint.sh run

alerts-test: ## Check and test the Prometheus rules with promtool
	@scripts/install.sh prometheus
	promtool check rules deploy/alerts.yml
	promtool test rules deploy/alerts_test.yml
	@scripts/install.sh postgresql
	go test -count 1 ./internal/web -run TestAlerts

soak: ## Mix faults and killed workers, then nights, edits and undos (SOAK_SEED, SOAK_SEEDS, SOAK_HOTELS, SOAK_NIGHTS)
	@scripts/install.sh postgresql
	go test -tags soak -count 1 -parallel 6 -timeout 0 -v ./e2e -run TestSoak $(ARGS)
	go test -tags soak -count 1 -parallel 6 -timeout 0 -v ./internal/testkit/mixtest -run TestSoak $(ARGS)

browser-test: ## Test the dashboard in Chromium
	@scripts/install.sh postgresql chromium
	go test -tags browser -count 1 -timeout 15m ./internal/web/... -run Browser

image-test: ## Build the container image and run a sync from it (Linux)
	@scripts/install.sh postgresql
	scripts/image-test.sh

bench: build ## Measure hotelsync against simpler designs (ARGS=-h lists the options)
	@scripts/install.sh postgresql
	@scripts/install.sh postgis
	go run ./bench -binary bin/hotelsync $(ARGS)

dist: ## Write release archives to dist/ (PLATFORMS="linux/amd64 ...")
	scripts/dist.sh
