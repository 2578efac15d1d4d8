package frame

import (
	"testing"

	"github.com/a-h/templ"
)

func TestFrameHoldsOnlyChangedRegionsAsRawHTML(t *testing.T) {
	page := pageContent{regions: map[string]string{}}
	regions := []Region{{"a", templ.Raw("<p>1</p>")}, {"b", templ.Raw("<p>2</p>")}, {"c", templ.Raw("<p>3</p>")}}
	page.update(regions)
	regions[0].Content, regions[2].Content = templ.Raw("<p>订单\n</p>"), templ.Raw("")
	changed, html := page.update(regions)
	got := encode(Header{Frame: 2, Applied: 1, Regions: changed, Stage: []byte("{}")}, html)
	want := `{"frame":2,"applied":1,"whole":false,"regions":[{"name":"a","length":14},{"name":"c","length":0}],"stage":{}}` +
		"\n<p>订单\n</p>"
	if string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
