export CGO_ENABLED = 0
# As releases are built, so that all targets share one build cache.
export GOFLAGS += -trimpath -buildvcs=false

VERSION ?= $(shell sed -n 's/^var version = "\(.*\)"/\1/p' cmd/fabledc/version.go)
TARGETS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
DIST ?= dist

# Linted with this release; `make lint` builds it on first use unless one is on the PATH.
GOLANGCI_LINT ?= $(shell command -v golangci-lint || echo go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2)
FUZZTIME ?= 30s

.PHONY: fabledc example test race lint fuzz bench dist

fabledc:
	go build -o fabledc ./cmd/fabledc

example: fabledc
	./fabledc build examples/keeper

test: node_modules
	go test -timeout 20m ./...

# The packages whose values are shared between goroutines.
race: node_modules
	CGO_ENABLED=1 go test -race -short ./runtime ./compiler ./scenario/... ./campaign/... ./internal/campaign/... ./server/... ./cmd/fabledc/internal/dev/... ./cmd/fabledc/internal/lsp

lint: node_modules bench/node_modules editors/vscode/node_modules
	go vet ./...
	$(GOLANGCI_LINT) run
	cd bench && go vet . && $(GOLANGCI_LINT) run
	npx oxlint --deny-warnings
	node --test tools/compat/compat.test.js
	for project in $$(git ls-files '*tsconfig.json' ':!:*/testdata/*' ':!:*/editor/files/*' ':!:examples/*'); do npx tsc -p $$project || exit 1; done

# Runs each fuzzer for FUZZTIME.
fuzz: node_modules
	git grep '^func Fuzz' -- '*_test.go' | sed -E 's|/[^/]*:func ([A-Za-z]+).*| \1|' | while read -r package name; do \
		go test ./$$package -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x || exit 1; done

bench: node_modules bench/node_modules
	cd bench && { test -e node_modules/isolated-vm/out || npm rebuild isolated-vm; }
	cd bench && go run . $(SUITES)

dist:
	go run ./tools/release -version $(VERSION) -o $(DIST) $(TARGETS)

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	@touch $@

%/node_modules: %/package-lock.json
	cd $* && npm ci --no-audit --no-fund --ignore-scripts
	@touch $@
