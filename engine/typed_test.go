package engine_test

import (
	"testing"

	"github.com/mqlab/mqlab/engine/event"
)

func failingWhen(condition string) setup {
	return setup{billing: `maxReconsumeTimes: 0, handler: {rules: [{when: "` + condition + `", then: fail}]}`}
}

func TestARuleTakesEitherNameOfAKeyOrATag(t *testing.T) {
	for _, condition := range []string{"KEYS = 'o-2'", "key = 'o-2'", "keys = 'o-2'", "TAGS = 't-2'", "tag = 't-2'", "msgId = UNIQ_KEY AND key = 'o-2'"} {
		t.Run(condition, func(t *testing.T) {
			failingWhen(condition).play(t, "1m", `0s send key: "o-{n}", tag: "t-{n}", count: 3`).wantTallies("done 2, dead 1")
		})
	}
}

func TestAPropertyNamedKeyWinsInARule(t *testing.T) {
	failingWhen("key = 'a'").play(t, "1m", "0s send key: a, properties: {key: b}", "1s send key: b, properties: {key: a}").
		want(event.Handled, "{key}:{result}", "a:success b:later")
}

func TestAGuardTakesEitherNameOfAKey(t *testing.T) {
	setup{billing: "handler: {effect: charged, guard: atomic-insert, guardKey: key}"}.play(t, "1m", "0s send key: a", "1s send key: a").
		wantTallies("effects 1")
}

func TestWhereTakesEitherNameOfAKeyOrATag(t *testing.T) {
	r := play(t, `
topics: [orders]
script: [{op: send, key: "o-{n}", tag: pay, count: 3}]
until: 1s
expect: [{event: stored, where: "KEYS = 'o-2' AND key = 'o-2' AND TAGS = 'pay' AND UNIQ_KEY = msgId", count: 1}]`)
	same(t, "events that match", r.Judge(r.Scenario().Expect[0])[0].Found, "1")
}

func TestAnIntervalInFractionsOfAMillisecondKeepsItsRate(t *testing.T) {
	for every, want := range map[string]string{"200us": "0 0 0 0 0 1 1", "1.5ms": "0 1 3 4 6 7 9"} {
		setup{}.play(t, "1s", `0s order key: "o-{n}", count: 7, every: `+every).want(event.Order, "{ms}", want)
	}
}
