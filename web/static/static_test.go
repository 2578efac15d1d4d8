package static

import (
	"bytes"
	"regexp"
	"testing"
)

func TestTheScreensSheetHoldsItsImportsInOrder(t *testing.T) {
	files, err := Files()
	source, _ := folder.ReadFile(screenSheet)
	imports := regexp.MustCompile(`@import "(.+)"`).FindAllSubmatch(source, -1)
	if err != nil || len(imports) == 0 {
		t.Fatalf("%d imports: %v", len(imports), err)
	}
	var want []byte
	for _, match := range imports {
		part, err := folder.ReadFile("css/" + string(match[1]))
		if err != nil {
			t.Fatal(err)
		}
		want = append(want, part...)
	}
	// An embed adopts the sheet, and an adopted sheet can import nothing.
	if got := files[screenSheet]; !bytes.HasSuffix(got, want) || bytes.Contains(got, []byte("@import")) {
		t.Errorf("the sheet has %d bytes, and its parts have %d", len(got), len(want))
	}
}
