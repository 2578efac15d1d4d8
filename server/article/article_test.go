package article

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/figuremode"
	"github.com/mqlab/mqlab/web/sandbox"
)

// drawn matches a place, a message with its state and first line, or a chip.
var drawn = regexp.MustCompile(`data-anchor="(?:queue:broker-a/|node:)?([^":]*)[^"]*"|data-state="(\w+)".*?<text[^>]*>([^<]*)|>(order-\d \w[^<]*)<`)

// messagesAt lists what a figure draws at a time, by place.
func messagesAt(t *testing.T, source []byte, at time.Duration) string {
	t.Helper()
	room, err := sandbox.Open(source)
	if err != nil {
		t.Fatal(err)
	}
	f := figuremode.New(room, "en")
	for f.Seek(at); f.Seeking(); {
		f.Tick(time.Time{})
	}
	svg, _ := f.Picture().Draw()
	var list, place string
	for _, match := range drawn.FindAllStringSubmatch(string(svg), -1) {
		if match[1] != "" {
			place = "; " + match[1] + ":"
			continue
		}
		list, place = list+place+" "+strings.TrimSuffix(match[3]+"="+match[2], "=")+match[4], ""
	}
	return list + ";"
}

// Each caption makes a claim about its instant. These are the claims, one for each caption after the first.
var claims = map[string][][]string{
	"unordered": {
		{"shipping-1: create=working pay=working ship=working;"},
		{"shipping-1: create=working;", "order: pay=done ship=done;"},
		{"order: pay=done ship=done create=late;"},
	},
	"ordered": {
		{"create=working pay=waiting ship=waiting;", "shipping-1: create=working create=working;"},
		{"create=working pay=waiting ship=waiting;", "create=done pay=done ship=working;"},
		{"order: create=done pay=done create=done ship=done pay=done ship=done;"},
	},
	"unpaid": {
		{"; schedule: check=parked check=parked; app: order-1 unpaid order-2 unpaid;"},
		{"; schedule: check=parked check=parked; app: order-1 paid order-2 unpaid;"},
		{"closer-1: check=working check=working;"},
		{"app: order-1 paid order-2 closed;"},
	},
	"duplicates": {
		{"orders/0: pay=done;", "app: order-1 charged ×1;"},
		{"orders/0: pay=done; app: order-1 charged ×1;"},
		{"billing-2: pay=working;", "app: order-1 charged ×1;"},
		{"app: order-1 charged ×2;"},
	},
	"retry": {
		{"schedule: pay=parked;"},
		{"schedule: pay=parked;", "%RETRY%billing/0: pay=retrying;"},
		{"%DLQ%billing/0: pay=dead;"},
	},
}

func TestEachCaptionTellsWhatIsDrawn(t *testing.T) {
	for name, wanted := range claims {
		source, _ := files.ReadFile("files/" + name + ".yaml")
		s, err := scenario.Parse(source)
		if err != nil || len(s.View.Captions) != len(wanted)+1 {
			t.Fatalf("%s has other captions than claims: %v", name, err)
		}
		for i, caption := range s.View.Captions[1:] {
			got := messagesAt(t, source, caption.At)
			for _, claim := range wanted[i] {
				if !strings.Contains(got, claim) {
					t.Errorf("%s at %v lacks %q in %q", name, caption.At, claim, got)
				}
			}
		}
	}
}

func TestEachLanguageHasFiveFiguresWithPlaceholdersOfTheirSize(t *testing.T) {
	site, err := Files(false)
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range []string{Path, "zh/" + Path} {
		for name := range claims {
			if !strings.Contains(string(site[folder+"index.html"]), fmt.Sprintf(`<mq-lab src="%s.yaml">`, name)) {
				t.Errorf("%s lacks %s", folder, name)
			}
			for _, file := range []string{folder + name + ".svg", folder + name + ".narrow.svg"} {
				if head, _, _ := strings.Cut(string(site[file]), ">"); !strings.Contains(head, `height="418"`) { // within the border
					t.Errorf("%s begins %s", file, head)
				}
			}
		}
	}
}
