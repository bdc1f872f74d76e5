# The module needs this Go for wasm SIMD; an older go command downloads it.
export GOTOOLCHAIN := $(shell cat wasm/build/go.version)

GOLANGCI := .cache/bin/golangci-lint
BENCH ?= *
FUZZTIME ?= 2m
# These start neither a browser nor Playwright.
QUICK_TESTS := accept compare diff-command memory-cap vectors
# Public test images: pngsuite/, pairs/ and changes/. The tests that need them are skipped where they are missing.
export STEPGLASS_CORPUS ?= $(abspath ../shared/corpus)

.PHONY: build browser demo check go-test test matrix fuzz bench lint format generate vectors clean

build: node_modules/.package-lock.json
	node js/scripts/build.mjs

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts

browser: node_modules/.package-lock.json
	node js/scripts/browser.mjs

demo: build browser
	node js/scripts/demo.mjs

# go test says nothing of a skipped test.
go-test: build
	go test ./...
	@test -d "$(STEPGLASS_CORPUS)/pngsuite" || echo "SKIPPED: the corpus tests, since there are no images in $(STEPGLASS_CORPUS)"

check: go-test
	node --test --test-concurrency=2 --test-reporter=spec $(QUICK_TESTS:%=js/test/%.test.mjs)

test: go-test browser
	node --test --test-concurrency=2 --test-reporter=spec js/test/*.test.mjs

matrix: build browser
	node js/scripts/matrix.mjs $(CELLS)

fuzz:
	node js/scripts/fuzz.mjs $(FUZZTIME)

bench: build browser
	for file in js/bench/$(BENCH).bench.mjs; do node --expose-gc $$file || exit; done
ifeq ($(BENCH),*)
	go test ./wasm/host -run '^$$' -bench .
endif

lint: build $(GOLANGCI)
	$(GOLANGCI) run --config .ci/golangci.yml --allow-parallel-runners ./...
	GOEXPERIMENT=simd GOOS=wasip1 GOARCH=wasm $(GOLANGCI) run --config .ci/golangci.yml --allow-parallel-runners ./core/... ./wasm
	cd js && npx --no -- biome ci --error-on-warnings .
	npx --no -- tsc --project js --noEmit

format: node_modules/.package-lock.json
	gofmt -w cmd core tools wasm
	cd js && npx --no -- biome check --write .

$(GOLANGCI):
	GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

generate:
	go run ./tools/codecs
	go run ./tools/reference

vectors:
	go test ./wasm/host -run TestVectorsHoldNatively -update

clean:
	rm -rf dist .cache js/src/wasm/operations.generated.ts
