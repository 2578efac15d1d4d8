package engine_test

import (
	"strings"
	"testing"

	"github.com/mqlab/mqlab/engine/event"
)

func TestSTORE5_STORE6_TheIndexReturnsFalseHitsAndAtMost64(t *testing.T) {
	const hits, lookFor = "{count} of {attempts}", "5s find topic: orders, key: "
	setup{}.play(t, "9s", "0s send key: Aa", "0s send key: BB, count: 2", lookFor+"Aa").want(event.Found, hits, "1 of 3")
	setup{}.play(t, "9s", `0s send key: "a b"`, lookFor+"b").want(event.Found, hits, "1 of 1")
	r := setup{}.play(t, "9s", "0s send key: Aa", "0s send key: BB, count: 64", lookFor+"Aa").want(event.Found, hits, "0 of 64")
	same(t, "code", r.View().Lookup.Code, 208)
}

func TestSTORE7_STORE8_AMsgIdFindsEveryCopyAndAnOffsetMsgIdOne(t *testing.T) {
	r := setup{shop: capped}.play(t, "9s", "0s drop kind: send, reply: true", "0s send")
	sent := r.of(event.Sent)[0]
	r.do("{op: find, topic: orders, msgId: " + sent.MsgID + "}").do("{op: find, offsetMsgId: " + sent.OffsetMsgID + "}").do("{op: find, offsetMsgId: FF}")
	r.want(event.Found, "{count}", "2 1 0")
}

func TestTRACK2_TRACK4_TRACK5_TRACK6_TRACK7_TheAnswerIsAGuessFromOffsets(t *testing.T) {
	for _, c := range []struct {
		setup
		first, want string
	}{
		{setup{}, "", "CONSUMED, truly done"},
		{setup{}, "20s stop node: billing-1", "NOT_ONLINE, truly done"},
		{setup{billing: "maxReconsumeTimes: 0, " + failing}, "", "CONSUMED, truly dead"},
		{setup{subscribe: "orders: other"}, "", "CONSUMED_BUT_FILTERED, truly filtered"},
		{setup{}, "20s set group: billing, subscribe: {orders: other}", "CONSUMED_BUT_FILTERED, truly done"},
		{setup{broker: "enablePropertyFilter: true", subscribe: `orders: {sql: "a = 1"}`}, "", "CONSUMED, truly filtered"},
		{setup{billing: `handler: {rules: [{when: "KEYS = 'head'", then: hang}]}`}, "0s send key: head", "NOT_CONSUME_YET, truly done"},
		{setup{billing: broadcast}, "", "CONSUME_BROADCASTING, truly done"},
	} {
		script := []string{"1s send key: a, tag: pay", "1m find topic: orders, key: a"}
		if c.first != "" {
			script = append(script, c.first)
		}
		var got []string
		for _, track := range c.play(t, "1m", script...).View().Lookup.Hits[0].Tracks {
			got = append(got, track.Answer+", truly "+string(track.Truth))
		}
		same(t, "track", strings.Join(got, "; "), c.want)
	}
}

func TestSTORE5_AWaitingMessageIsIndexedUnderTheScheduleTopic(t *testing.T) {
	setup{}.play(t, "1m", "0s send key: a, delayLevel: 3", "5s find topic: orders, key: a", "5s find topic: SCHEDULE_TOPIC_XXXX, key: a", "11s find topic: orders, key: a").
		want(event.Found, "{count}", "0 1 1")
}

func TestTRACK4_In49ABroadcastGroupLooksOffline(t *testing.T) {
	r := setup{v4: true, billing: broadcast}.play(t, "1m", "0s send key: a", "1m find topic: orders, key: a")
	same(t, "answer", r.View().Lookup.Hits[0].Tracks[0].Answer, "NOT_ONLINE")
}

func TestTRACK1_OnlyGroupsThatTheBrokerLinksToTheTopicAreListed(t *testing.T) {
	r := setup{groups: "{name: mail, subscribe: letters}, {name: never, subscribe: orders, members: []}"}.play(t, "1m", "0s send key: a", "1m find topic: orders, key: a")
	same(t, "groups", len(r.View().Lookup.Hits[0].Tracks), 1)
}
