package stage

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/web/words"
)

const (
	pageRows = 40
	// pageSearches bounds the events whose text one frame searches. Older ones are on the next page.
	pageSearches = 4000
)

// eventPage is a stretch of the kept events that match, newest first.
type eventPage struct {
	events []*event.Event
	// last is the oldest event that was looked at, if there are more beyond it.
	last *event.Event
}

// page reads the choices <list>-text and <list>-before.
func (s *ViewModel) page(list string, wanted func(*event.Event) bool) eventPage {
	var page eventPage
	before, _ := strconv.ParseInt(s.Choices[list+"-before"], 10, 64)
	if before == 0 && s.inLivePast() {
		before = int64(s.Live.LastEvent) + 1
	}
	terms, searched := s.searchTerms(s.Choices[list+"-text"]), 0
	var previous *event.Event
	for e := range s.Queries.EventsBefore(event.ID(before)) {
		if !wanted(e) {
			continue
		}
		if len(page.events) == pageRows || searched == pageSearches {
			page.last = previous
			break
		}
		if !slices.ContainsFunc(terms, func(term searchTerm) bool { return !term.matches(e) }) {
			page.events = append(page.events, e)
		}
		previous, searched = e, searched+1
	}
	return page
}

// searchTerm is one word of a search, in any letter case. "#7" is the message with that ordinal.
type searchTerm struct {
	lower, upper string
	ordinal      int
	catalog      *words.Catalog
	// inWording remembers which sentences hold the word, since narrating every event would be too slow.
	inWording map[wording]bool
}

type wording struct {
	kind           event.Kind
	reason, result string
}

func (s *ViewModel) searchTerms(text string) []searchTerm {
	const most = 6
	var terms []searchTerm
	for word := range strings.FieldsSeq(text) {
		term := searchTerm{lower: strings.ToLower(word), upper: strings.ToUpper(word), catalog: s.Catalog, inWording: map[wording]bool{}}
		if digits, found := strings.CutPrefix(word, "#"); found {
			term.ordinal, _ = strconv.Atoi(digits)
		}
		terms = append(terms, term)
		if len(terms) == most {
			break
		}
	}
	return terms
}

func (t searchTerm) matches(e *event.Event) bool {
	if t.ordinal > 0 {
		return e.Message == t.ordinal
	}
	for _, name := range [...]string{e.Key, e.Tag, e.Topic, e.OriginTopic, e.Producer, e.Group, e.Member, e.Node, e.Peer, e.Broker, e.Detail} {
		if len(name) >= len(t.lower) && strings.Contains(strings.ToLower(name), t.lower) {
			return true
		}
	}
	const leastOfAnID = 8 // a shorter word, such as "dead", would be found in hexadecimal by chance
	if len(t.upper) >= leastOfAnID && (strings.Contains(e.MsgID, t.upper) || strings.Contains(e.OffsetMsgID, t.upper)) {
		return true
	}
	return strings.Contains(e.Status, t.upper) || t.worded(e)
}

func (t searchTerm) worded(e *event.Event) bool {
	key := wording{e.Kind, e.Reason, e.Result}
	found, known := t.inWording[key]
	if !known {
		bare := event.Event{Kind: e.Kind, Reason: e.Reason, Result: e.Result, Count: 1}
		found = strings.Contains(strings.ToLower(fmt.Sprint(key, t.catalog.Narrate(bare))), t.lower)
		t.inWording[key] = found
	}
	return found
}

// exactClock writes a virtual time to the ms, since a whole send takes only a few.
func exactClock(ms int64) string { return fmt.Sprintf("%s.%03d", words.Clock(ms), ms%1000) }
