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

bench:
	@sh .setup/packages build test
	go test ./host -run '^$$' -bench SaveToEffect -benchtime 200x
	go test ./host -run '^$$' -bench 'BotRun|FirstFrame' -benchtime 9x
	go test ./host -run '^$$' -bench 'Endless|Frames' -benchtime 1x
	go test ./host -run '^$$' -bench 'Seek|History' -benchtime 1x
	go test ./host -run '^$$' -bench Recording -benchtime 5x
	go test ./host -run '^$$' -bench SaveToTrails -benchtime 100x
	go test ./host -run '^$$' -bench Runaways -benchtime 1x
	go test ./host/internal/vm -run '^$$' -bench Guards -benchtime 5s

trials:
	@sh .setup/packages build
	go test ./host -v -timeout 0 -run Trial -bench Perks -benchtime 1x -seeds 200

assets:
	go run ./assets/generate assets

$(LUALS):
	@command -v micromamba >/dev/null || { echo "make lint needs micromamba, to install lua-language-server from conda-forge."; exit 1; }
	micromamba create --yes --quiet --prefix "$(CURDIR)/.cache/luals" --override-channels --channel conda-forge lua-language-server=3.17.1
