.PHONY: test-clients

test-clients: tests/clients/node_modules/.package-lock.json ## Test with the TypeScript SDK, MCP Inspector and the conformance suite
	@$(PROVIDE) node22 ruby
	go test -tags clients -count=1 ./tests/clients

tests/clients/node_modules/.package-lock.json: tests/clients/package-lock.json
	@$(PROVIDE) node22
	npm ci --prefix tests/clients --ignore-scripts --no-audit --no-fund
