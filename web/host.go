package web

// PageOptions say what a page shows and where it is served.
type PageOptions struct {
	Room *Room  // drawn as the first picture
	Lang string // such as "en"
	Root string // the relative URL of the site's root, such as "../"
	Host Host
}

// Host says where the page finds its room: behind Socket if that is set, and otherwise in a
// Web Worker that runs Wasm. URLs are relative to the page.
type Host struct {
	Socket string

	Wasm      string // the gzipped module
	WasmBytes int    // its size, since a plain file host need not tell
	WasmExec  string // Go's wasm_exec.js
	Scenario  string // empty for the default scene
}

// ContentSecurityPolicy allows nothing inline and nothing from another origin.
func (h Host) ContentSecurityPolicy() string {
	scripts := "'self'"
	if h.Socket == "" {
		scripts += " 'wasm-unsafe-eval'"
	}
	return "default-src 'none'; script-src " + scripts + "; style-src 'self'; img-src 'self' data:; " +
		"font-src 'self'; connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'"
}
