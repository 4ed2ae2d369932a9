LUALS := .cache/luals/bin/lua-language-server

.PHONY: play test lint bench trials assets

# Pass flags as in: make play FLAGS="--seed 7"
play:
	@sh .setup/packages build
	go run . $(FLAGS)

test:
	@sh .setup/packages build test
	go test ./...

lint: $(LUALS)
	@sh .setup/packages build lint
	@unformatted=$$(gofmt -l *.go assets host loop) && [ -z "$$unformatted" ] || { echo "gofmt would change: $$unformatted"; exit 1; }
	go vet ./...
	go tool staticcheck ./...
	luacheck --quiet scripts host
	$(LUALS) --check=. --checklevel=Information --logpath=.cache/luals-log
	@rm -rf .cache/new-mod && go run . new .cache/new-mod >/dev/null
	$(LUALS) --check=.cache/new-mod --checklevel=Information --logpath=.cache/luals-log

# A missed target fails its benchmark, and the others still run.
bench:
	@sh .setup/packages build test bench
	@missed=0; bench() { go test "$$1" -timeout 0 -run '^$$' -bench "$$2" -benchtime "$$3" || missed=1; }; \
	bench ./host RainBesideLOVE 5x; \
	bench ./host RainGrowth 3x; \
	bench ./host SaveToEffect 200x; \
	bench ./host 'BotRun|FirstFrame' 9x; \
	bench ./host 'Check|Endless|Frames|Seek|History|Runaways' 1x; \
	bench ./host Recording 5x; \
	bench ./host SaveToTrails 100x; \
	bench ./host/internal/vm Guards 5s; \
	exit $$missed

trials:
	@sh .setup/packages build
	go test ./host -v -timeout 0 -run Trial -bench Perks -benchtime 1x -seeds 200

assets:
	go run ./assets/generate assets scripts/examples/plums/assets

$(LUALS):
	@command -v micromamba >/dev/null || { echo "make lint needs micromamba, to install lua-language-server from conda-forge."; exit 1; }
	micromamba create --yes --quiet --prefix "$(CURDIR)/.cache/luals" --override-channels --channel conda-forge lua-language-server=3.17.1
