package words

import (
	"slices"
	"strings"
	"testing"

	"github.com/mqlab/mqlab/engine/event"
)

var parked = event.Event{
	Kind: event.Stored, Reason: "retry-wait", T: 148_000, Due: 158_000, Level: 3, ReconsumeTimes: 1,
	Message: 11, Key: "order-11", Broker: "broker-a", Group: "billing",
}

func TestNarrate(t *testing.T) {
	for _, test := range []struct {
		event  event.Event
		en, zh string
	}{
		{
			parked,
			"billing failed order-11, so broker-a parked a copy at level 3. It returns in 10 s; the queue is not blocked.",
			"billing 消费 order-11 失败，broker-a 按延迟级别 3 暂存了一份副本，10 秒后重试；原队列不会被阻塞。",
		},
		{
			event.Event{Kind: event.Sent, Status: "ERROR", Reason: "refused", Code: 2, Attempts: 1, Producer: "shop", Message: 7},
			"shop failed to send #7 in 1 attempt: the broker answered SYSTEM_BUSY (code 2: it is overloaded).",
			"shop 尝试了 1 次，#7 发送失败：Broker 返回 SYSTEM_BUSY（错误码 2：Broker 繁忙）。",
		},
		{
			event.Event{
				Kind: event.Sent, Status: "ERROR", Reason: "refused", Code: 13, Attempts: 1, Producer: "shop", Key: "k",
				Detail: "the delay is longer than timerMaxDelaySec",
			},
			"shop failed to send k in 1 attempt: the broker answered MESSAGE_ILLEGAL (code 13: the delay is longer than timerMaxDelaySec).",
			"shop 尝试了 1 次，k 发送失败：Broker 返回 MESSAGE_ILLEGAL（错误码 13：延迟时间超过了 timerMaxDelaySec）。",
		},
	} {
		if en, zh := english.Narrate(test.event).String(), chinese.Narrate(test.event).String(); en != test.en || zh != test.zh {
			t.Errorf("got\n%s\n%s\nwant\n%s\n%s", en, zh, test.en, test.zh)
		}
	}
}

func TestStep(t *testing.T) {
	if title, detail := english.Step(parked); title != "waits for retry 1" || detail != "parked at level 3 for 10 s" {
		t.Errorf("%q, %q", title, detail)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const text = "{key} *x* `y` \\ a | b"
	e := parked
	e.Key = text
	for _, c := range catalogs {
		if got := c.Narrate(e); !slices.Contains(got, Part{text, Strong}) {
			t.Errorf("%s: %v", c.lang, got)
		}
		if title, _ := c.Step(event.Event{Kind: event.Effect, Result: "applied", Detail: text}); title != text {
			t.Errorf("%s: %q", c.lang, title)
		}
	}
}

func TestUsersTextStaysOnOneLine(t *testing.T) {
	const text = "a\nb\x1b[2J\u202e"
	for _, e := range everyEvent(t) {
		e.Key, e.Tag, e.Detail, e.Topic, e.OriginTopic, e.Member, e.Node = text, text, text, text, text, text, text
		title, detail := chinese.Step(e)
		line, _ := english.LogLine(e)
		if got := english.Narrate(e).String() + title + detail + line; strings.ContainsAny(got, "\n\x1b\u202e") {
			t.Errorf("%v gives %q", variant(e), got)
		}
	}
}

func TestALongKeyIsCut(t *testing.T) {
	if got := messageName(strings.Repeat("单", 1000), 1); got != strings.Repeat("单", maxKey)+"…" {
		t.Error(got)
	}
}

func TestWeightPutsBadNewsFirst(t *testing.T) {
	descending := []event.Event{
		{Kind: event.Stored, Reason: "dead-letter"},
		parked,
		{Kind: event.Handled, Reason: "fail", ReconsumeTimes: 2},
		{Kind: event.Handled, Reason: "succeed"},
		{Kind: event.Delivered},
		{Kind: event.Sent, Status: "SEND_OK"},
		{Kind: event.Committed, Reason: "report"},
	}
	for i, e := range descending[1:] {
		if Weight(e) >= Weight(descending[i]) {
			t.Errorf("%v is not lighter than %v", variant(e), variant(descending[i]))
		}
	}
}

func TestLogLine(t *testing.T) {
	for want, e := range map[string]event.Event{
		"INFO  [shop] sent key=order-1 cost=2ms SendResult [sendStatus=SEND_OK, msgId=AC, offsetMsgId=0A, " +
			"messageQueue=MessageQueue [topic=orders, brokerName=broker-a, queueId=1], queueOffset=5]": {
			Kind: event.Sent, Status: "SEND_OK", Producer: "shop", Key: "order-1", Cost: 2,
			MsgID: "AC", OffsetMsgID: "0A", Topic: "orders", Broker: "broker-a", Queue: 1, Offset: 5,
		},
		"ERROR [shop] send failed key=null msgId=AC attempts=3 cost=6ms reason=refused code=2 SYSTEM_BUSY": {
			Kind: event.Sent, Status: "ERROR", Producer: "shop", MsgID: "AC", Attempts: 3, Cost: 6, Reason: "refused", Code: 2,
		},
		`WARN  [billing-1] consume failed key="a\nb msgId=x" msgId=AC reconsumeTimes=1 cost=20ms`: {
			Kind: event.Handled, Result: "later", Member: "billing-1", Key: "a\nb msgId=x", MsgID: "AC", ReconsumeTimes: 1, Cost: 20,
		},
		"": parked,
	} {
		if got, ok := chinese.LogLine(e); got != want || ok != (want != "") {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		Read("zh")
	}
}

func BenchmarkNarrate(b *testing.B) {
	for b.Loop() {
		english.Narrate(parked)
	}
}
