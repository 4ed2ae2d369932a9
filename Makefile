LUALS := .cache/luals/bin/lua-language-server
# The tests make garbage quickly on a small heap, so collecting less often saves about a fifth of their time.
# make lint runs go vet.
GO_TEST := GOGC=400 GOMEMLIMIT=1GiB go test -vet=off
# These take longest, so they start first.
LONG_TESTS := ./host/tests/window ./host/tests/game

.PHONY: play test race lint dist try-dist export notices bench soak trials assets

# Pass flags as in: make play FLAGS="--seed 7"
play:
	@sh .setup/packages build
	go run . $(FLAGS)

test:
	@sh .setup/packages build test
	$(GO_TEST) -timeout 30m $(LONG_TESTS) ./...

# A race in a game that a test has started ends that game, and so fails the test.
# The tests of the shipped rules only run Lua on one goroutine, for minutes, so they are left out.
race:
	@sh .setup/packages build test
	GORACE="halt_on_error=1 atexit_sleep_ms=0" $(GO_TEST) -race -timeout 60m $$(go list ./... | grep -Ev '/tests/(game|trials|compat|docs)$$')

# Each game has modules and a state of its own, so its types are checked apart from the others'.
lint: $(LUALS)
	@sh .setup/packages build lint
	@unformatted=$$(gofmt -l *.go assets host loop) && [ -z "$$unformatted" ] || { echo "gofmt would change: $$unformatted"; exit 1; }
	go vet -tags dist ./...
	GOOS=windows CGO_ENABLED=0 go vet ./...
	GOOS=darwin CGO_ENABLED=0 go vet ./...
	go tool staticcheck -tags dist ./...
	luacheck --quiet scripts examples host
	$(LUALS) --check=. --checklevel=Information --logpath=.cache/luals-log
	@rm -rf .cache/new-mod && go run . new .cache/new-mod >/dev/null
	$(LUALS) --check=.cache/new-mod --checklevel=Information --logpath=.cache/luals-log
	@rm -rf .cache/new-game && go run . new .cache/new-game --game >/dev/null
	$(LUALS) --check=.cache/new-game --checklevel=Information --logpath=.cache/luals-log
	@for game in examples/games/*; do \
		rm -f .cache/new-game/*.lua && cp $$game/*.lua .cache/new-game && echo "lua-language-server: $$game" && \
		$(LUALS) --check=.cache/new-game --checklevel=Information --logpath=.cache/luals-log || exit 1; \
	done
	@rm -rf .cache/new-rules && go run . new .cache/new-rules --full >/dev/null
	$(LUALS) --check=.cache/new-rules --checklevel=Information --logpath=.cache/luals-log

dist:
	@sh .setup/packages build
	@rm -rf dist
	go run ./host/internal/dist dist

# Name the game as in: make export GAME=examples/games/platformer FLAGS="--no-tools"
# go run would not stamp the version, which must be that of the downloads.
export:
	@[ -n "$$GAME" ] || { echo "Name the game, as in: make export GAME=my-game"; exit 1; }
	@$(MAKE) --no-print-directory dist
	go build -trimpath -buildvcs=auto -o .cache/windfall .
	.cache/windfall export "$$GAME" --from dist $(FLAGS)

notices:
	go run ./host/internal/dist -notices

try-dist: dist
	@sh .setup/packages test wine
	go test ./host/tests/downloads -v -count=1 -timeout 30m -tags dist

# A missed target fails its benchmark, and the others still run.
# A process inherits its parent's peak memory, so Endless and Runaways, which measure it, run apart from the others.
bench:
	@sh .setup/packages build test bench
	@missed=0; bench() { go test "$$1" -timeout 0 -run '^$$' -bench "$$2" -benchtime "$$3" || missed=1; }; \
	bench ./host/tests/bench RainBesideLOVE 3x; \
	bench ./host/tests/bench TilesBesideLOVE 5x; \
	bench ./host/tests/bench RainGrowth 3x; \
	bench ./host/tests/bench AssetGrowth 21x; \
	bench ./host/tests/bench 'GrowingText|LongestLoadingFrame' 3x; \
	bench ./host/tests/bench SaveToEffect 200x; \
	bench ./host/tests/bench 'BotRun|FirstFrame' 9x; \
	bench ./host/tests/bench 'Endless|Runaways' 1x; \
	bench ./host/tests/bench 'Check|Frames|Seek|History|Continue|Leak' 1x; \
	bench ./host/tests/bench Recording 5x; \
	bench ./host/tests/bench Snapshot 1x; \
	bench ./host/tests/bench 'Answer|Plot|Ghost' 1x; \
	bench ./host/tests/bench Why 5x; \
	bench ./host/tests/bench 'Rest$$' 3x; \
	bench ./host/tests/bench SaveToPixel 100x; \
	bench ./host/tests/bench SaveToTrails 60x; \
	bench ./host/tests/bench Drag 5x; \
	bench ./host/internal/vm Guards 5s; \
	exit $$missed

soak:
	@sh .setup/packages build test
	go test ./host/tests/soak -v -timeout 0 -bench Soak -benchtime 1x

trials:
	@sh .setup/packages build
	go test ./host/tests/trials -v -timeout 0 -bench . -benchtime 1x -seeds 100

assets:
	@sh .setup/packages assets
	go run ./assets/generate

$(LUALS):
	@command -v micromamba >/dev/null || { echo "make lint needs micromamba, to install lua-language-server from conda-forge."; exit 1; }
	micromamba create --yes --quiet --prefix "$(CURDIR)/.cache/luals" --override-channels --channel conda-forge lua-language-server=3.17.1
