.PHONY: dist test-dist test-wine

dist: ## Build the release archives, the .rbz and their checksums in dist/
	rm -rf dist
	go run ./tools/dist -out dist

test-dist: ## Install from a release archive and from `go install`, and fault every step of an install
	@$(PROVIDE) ruby
	TRYSQUARE_EVERY_STEP=1 go test -count=1 -timeout 30m -tags dist -run 'Release|Fault' ./tests/lifecycle

test-wine: ## Run the Windows binary under Wine (Debian: wine wine64 gcc-mingw-w64-x86-64-win32)
	@$(PROVIDE) ruby
	go test -count=1 -timeout 20m -tags wine ./tests/wine
