WASM_FILES := server/internal/wasmfiles/built
NPM_TOOLS := web/node_modules/.package-lock.json

.PHONY: run build wasm generate test test-go test-browser bench

# Pass flags as in: make run ARGS="--http 127.0.0.1:0 --no-open"
run: build
	bin/mqlab serve $(ARGS)

build: wasm
	go build -trimpath -o bin/mqlab ./server/cmd/mqlab

wasm:
	GOOS=js GOARCH=wasm go build -trimpath -ldflags='-s -w' -o bin/mqlab.wasm ./wasm
	go run ./server/internal/wasmfiles/pack <bin/mqlab.wasm >bin/mqlab.wasm.gz
	mv bin/mqlab.wasm.gz $(WASM_FILES)/
	cat "$$(go env GOROOT)/lib/wasm/wasm_exec.js" >$(WASM_FILES)/wasm_exec.js

generate:
	go tool templ generate -path web

test: test-go test-browser

test-go: wasm
	go test ./...

# Pass Playwright's flags as in: make test-browser ARGS="--project native connection"
test-browser: build $(NPM_TOOLS)
	cd web && npx playwright test $(ARGS)

bench: wasm
	go test -run '^$$' -bench . ./...

$(NPM_TOOLS): web/package.json web/package-lock.json
	cd web && npm ci --no-audit --no-fund
