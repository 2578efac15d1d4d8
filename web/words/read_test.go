package words

import (
	"io/fs"
	"testing"

	"go.yaml.in/yaml/v3"
)

func TestFilesAreReadAsYAMLReadsThem(t *testing.T) {
	sources := map[string]string{"every form": `
# a: comment
plain: a text
single: 'it''s: "so" # too'
double: "it's \"so\"\\"
"a key: quoted": ''
anchored: &name '*strong*'
alias: *name
` + "windows: 'line'\r\nlast: 'unended'"}
	paths, _ := fs.Glob(files, "*/*")
	for _, path := range paths {
		source, _ := files.ReadFile(path)
		sources[path] = string(source)
	}
	for name, source := range sources {
		got, want := map[string]string{}, map[string]string{}
		if err := yaml.Unmarshal([]byte(source), want); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		read(source, got)
		for key, text := range want {
			if found, ok := got[key]; !ok || found != text {
				t.Errorf("%s: %s reads %q, want %q; keep a key and its text alone on one line", name, key, found, text)
			}
		}
		if len(got) != len(want) {
			t.Errorf("%s gives %d keys, want %d", name, len(got), len(want))
		}
	}
}
