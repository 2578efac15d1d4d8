package filter

import (
	"slices"
	"testing"
)

func TestHASH1_JavaStringHashCode(t *testing.T) {
	for text, want := range map[string]int32{
		"": 0, "TagA": 2598919, "Aa": 2112, "BB": 2112, "order-1": -1207111310,
		"polygenelubricants": -2147483648,
		"订单":                 0x8BA2*31 + 0x5355,
		"😀":                  0xD83D*31 + 0xDE00,
	} {
		if got := Hash(text); got != want {
			t.Errorf("Hash(%q) = %d, want %d", text, got, want)
		}
	}
}

func TestTAG1_Expressions(t *testing.T) {
	for _, c := range []struct {
		expression string
		all        bool
		list       []string
	}{
		{"", true, nil},
		{"*", true, nil},
		{" * ", false, []string{"*"}},
		{"A || *", false, []string{"A", "*"}},
		{"|| B ||||\tA\n|| B", false, []string{"B", "A"}},
		{"A|B", false, []string{"A|B"}},
		{"|||", false, []string{"|"}},
		{"\u3000A", false, []string{"\u3000A"}},
		{"  ", false, nil},
		{" || ", false, nil},
	} {
		tags, err := ParseTags(c.expression)
		if err != nil || tags.All() != c.all || !slices.Equal(tags.List(), c.list) {
			t.Errorf("%q: all %v, list %q, error %v", c.expression, tags.All(), tags.List(), err)
		}
	}
}

func TestTAG1_SeparatorsAloneAreRefused(t *testing.T) {
	for _, expression := range []string{"||", "||||"} {
		if _, err := ParseTags(expression); err == nil {
			t.Errorf("%q was accepted", expression)
		}
	}
}

func TestTAG2_BrokerComparesHashesAndClientText(t *testing.T) {
	for _, c := range []struct {
		expression, tag string
		broker, client  bool
	}{
		{"Aa", "Aa", true, true},
		{"Aa", "BB", true, false},
		{"Aa || BB", "BB", true, true},
		{"Aa", "aa", false, false},
		{"order-1", "order-1", true, true},
		{"A || B", "A || B", false, false},
		{"A || *", "B", false, false},
		{"A", "", false, false},
		{"f5a5a608", "", true, false}, // hashes to 0, the code of an untagged message
		{" ", "A", false, false},
		{"*", "", true, true},
		{"*", "A", true, true},
	} {
		tags, err := ParseTags(c.expression)
		broker, client := tags.MatchesCode(int64(Hash(c.tag))), tags.MatchesText(c.tag)
		if err != nil || broker != c.broker || client != c.client {
			t.Errorf("%+v: broker %v, client %v, error %v", c, broker, client, err)
		}
	}
}
