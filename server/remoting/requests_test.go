package remoting_test

import (
	"encoding/hex"
	"fmt"
	"net"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mqlab/mqlab/server/remoting"
	"github.com/mqlab/mqlab/server/remoting/internal/frame"
)

func TestRoutesGiveTheAddressThatWasReachedUnlessAnotherIsSet(t *testing.T) {
	for advertise, want := range map[string]string{"": "127.0.0.1:PORT", "mq.test": "mq.test:PORT", "10.1.2.3:9": "10.1.2.3:9", "::1": "[::1]:PORT"} {
		c := serve(t, remoting.Config{Advertise: advertise}).dial()
		_, port, _ := net.SplitHostPort(c.addr)
		c.same(advertise, string(c.must(105, "topic=TBW102", "").Body),
			`{"brokerDatas":[{"brokerAddrs":{"0":"`+strings.Replace(want, "PORT", port, 1)+`"},"brokerName":"broker-a","cluster":"DefaultCluster"}],`+
				`"filterServerTable":{},"queueDatas":[{"brokerName":"broker-a","perm":7,"readQueueNums":8,"topicSysFlag":0,"writeQueueNums":8}]}`)
	}
	for _, bad := range []string{"0.0.0.0:9876", "host:0", "host:http", "a b", `a"b:1`} {
		if _, err := remoting.New(remoting.EmptyWorld(), remoting.Config{Advertise: bad}); err == nil || !strings.Contains(err.Error(), strconv.Quote(bad)) {
			t.Errorf("%s: %v", bad, err)
		}
	}
}

func TestAStoredRecordHasRocketMQsLayout(t *testing.T) {
	c := serve(t, remoting.Config{Advertise: "10.0.0.9:10911"}).dial()
	c.same("offsetMsgId", c.send("k").Fields["msgId"], "0A00000900002A9F0000000000000000")
	want := strings.Join([]string{
		"000000b8", "daa320a7", "5ba80bb2", // size, magic, CRC-32 of "body" without its top bit
		"00000000", "00000000", "0000000000000000", "0000000000000000", "00000000", // queue, flag, offset, position, sysFlag
		"0000018bcfe56800", "7f000001", "0000....", "................", "0a000009", "00002a9f", // born and stored: when and where
		"00000000", "0000000000000000", "00000004", hex.EncodeToString([]byte("body")), "06", hex.EncodeToString([]byte("orders")),
		"0053", hex.EncodeToString([]byte("KEYS\x01k\x02UNIQ_KEY\x01ID-k\x02MSG_REGION\x01DefaultRegion\x02TRACE_ON\x01true\x02CLUSTER\x01DefaultCluster\x02")),
	}, "")
	if got := hex.EncodeToString(c.must(33, "offset=0", "").Body); !regexp.MustCompile("^" + want + "$").MatchString(got) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestABinaryHeaderIsRead(t *testing.T) {
	c := serve(t, remoting.Config{}).dial()
	header := "\x00\x69" + "\x00" + "\x01\xdf" + "\x00\x00\x00\x07" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x11" + "\x00\x05topic\x00\x00\x00\x06TBW102"
	c.write([]byte("\x00\x00\x00\x2a\x01\x00\x00\x26" + header))
	reply := c.next()
	c.same("code, opaque and version", []any{reply.Code, reply.Opaque, reply.Version}, "[0 7 479]")
}

func TestRefusalsHaveRocketMQsCodes(t *testing.T) {
	c := serve(t, remoting.Config{}).dial().join()
	c.send("k")
	for _, refusal := range []struct {
		request      int
		fields, body string
		want         int
	}{
		{105, "topic=missing", "", 17},
		{105, "", "", 1},
		{310, sendFields("a.b", "k"), "x", 29},
		{310, sendFields("SCHEDULE_TOPIC_XXXX", "k"), "x", 16},
		{310, sendFields("orders", "k") + " e=1", "x", 29},
		{310, sendFields("orders", "k") + " e=one", "x", 1},
		{310, sendFields("orders", "k"), "", 13},
		{310, sendFields("orders", "k"), strings.Repeat("x", 4<<20+1), 13},
		{310, sendFields("orders", strings.Repeat("k", 17_000)), "x", 13},
		{310, sendFields("orders", "k", "TIMER_DELAY_SEC:259201"), "x", 13},
		{320, sendFields("orders", "k") + " m=true", "not a batch", 13},
		{11, pullFields(2), "", 21},
		{11, pullFields(1) + " sysFlag=0", "", 19},
		{11, pullFields(0) + " sysFlag=4 subscription=other", "", 20},
		{11, pullFields(0) + " sysFlag=4 subscription=a>>1 expressionType=SQL92", "", 23},
		{11, pullFields(0) + " consumerGroup=unknown", "", 24},
		{11, pullFields(0) + " subVersion=2", "", 25},
		{11, pullFields(0) + " queueId=1", "", 29},
		{14, queue0 + "consumerGroup=new setZeroIfNotFound=false", "", 22},
		{46, "", `{"subscriptionData":{"topic":"orders","subString":"a ==","expressionType":"SQL92"}}`, 23},
		{34, "", "{", 1},
		{36, "group=billing offset=1 delayLevel=0", "", 1},
		{37, "producerGroup=shop commitLogOffset=0 tranStateTableOffset=0 commitOrRollback=8", "", 1},
		{38, "consumerGroup=unknown", "", 1},
		{203, "consumerGroup=unknown", "", 206},
		{12, "topic=orders key=none maxNum=1 beginTimestamp=0 endTimestamp=9999999999999", "", 22},
		{17, "topic=TBW102 readQueueNums=1 writeQueueNums=1 perm=6", "", 29},
		{222, "topic=orders group=unknown timestamp=0", "", 26},
		{351, "topic=missing", "", 17},
		{101, "namespace=n key=k", "", 22},
	} {
		c.same(fmt.Sprintf("%d %.150q", refusal.request, refusal.fields), c.call(refusal.request, refusal.fields, refusal.body).Code, refusal.want)
	}
	c.same("stored", c.keys("orders"), "[k]")
}

func TestOffsetsAndTheirTables(t *testing.T) {
	c := serve(t, remoting.Config{}).dial().join()
	c.send("a")
	c.send("b")
	c.same("a young queue", c.must(14, queue0, "").Fields["offset"], 0)
	c.must(15, queue0+"commitOffset=2", "")
	c.same("committed", c.must(14, queue0, "").Fields["offset"], 2)
	c.same("max", c.must(30, queue0, "").Fields["offset"], 2)
	c.same("min", c.must(31, queue0, "").Fields["offset"], 0)
	c.same("by time", c.must(29, queue0+"timestamp=9999999999999", "").Fields["offset"], 2)
	c.same("readers", string(c.must(300, "topic=orders", "").Body), `{"groupList":["billing"]}`)
	const table = `{"offsetTable":{{"brokerName":"broker-a","topic":"orders","queueId":0}:`
	c.same("progress", strings.HasPrefix(string(c.must(208, queue0, "").Body), table+`{"brokerOffset":2,"consumerOffset":2,`), true)
	c.same("reset", string(c.must(222, "topic=orders group=billing timestamp=0", "").Body), table+"0}}")
	moved := c.call(11, pullFields(2), "")
	c.same("the next pull", []any{moved.Code, moved.Fields["nextBeginOffset"]}, "[21 0]")
	c.must(200, "", `{"groupName":"billing","consumeEnable":false}`)
	c.same("a pull that is switched off", c.call(11, pullFields(0), "").Code, 16)
}

func TestAResetToAnOffsetOutsideItsQueueIsRefused(t *testing.T) {
	c := serve(t, remoting.Config{}).dial().join()
	c.send("a")
	c.send("b")
	const reset = "topic=orders group=billing timestamp=0 queueId=0 "
	c.must(222, reset+"offset=1", "")
	for fields, want := range map[string]int{"offset=4": 1, "offset=-2": 1, "offset=4 topic=missing": 17, "offset=4 group=unknown": 26} {
		c.same(fields, c.call(222, reset+fields, "").Code, want)
		c.same("the offset after "+fields, c.must(14, queue0, "").Fields["offset"], 1)
	}
	c.must(222, reset+"offset=3", "") // a broker lets one too many pass
	c.must(222, reset+"offset=-1", "")
	c.same("by time after all", c.must(14, queue0, "").Fields["offset"], 0)
}

func TestProgressCoversTheListedTopicsOrThoseStillSubscribedTo(t *testing.T) {
	c := serve(t, remoting.Config{}).dial().join()
	for _, topic := range []string{"orders", "former", "unread"} {
		c.must(310, sendFields(topic, "k"), "x")
	}
	c.must(14, queue0+"topic=former", "")
	c.must(15, queue0+"topic=former commitOffset=1", "")
	topics := func(fields string) (names []string) {
		for _, found := range regexp.MustCompile(`"topic":"([^"]+)"`).FindAllSubmatch(c.must(208, "consumerGroup=billing "+fields, "").Body, -1) {
			names = append(names, string(found[1]))
		}
		return names
	}
	c.same("all", topics(""), "[%RETRY%billing orders]")
	c.same("one that it has left", topics("topic=former"), "[]")
	c.same("a list", topics("topic=orders topicList=former;unread;missing;"), "[former unread]")
	c.must(35, "clientID=me consumerGroup=billing", "")
	c.same("all, while offline", slices.Contains(topics(""), "former"), true)
	c.same("one, while offline", topics("topic=unread"), "[unread]")
}

// A client that looks up a msgId takes the first record for the message.
func TestAQueryGivesTheNewestHitsOldestFirst(t *testing.T) {
	c := serve(t, remoting.Config{}).dial()
	for _, n := range []string{"1", "2", "3"} {
		c.must(310, sendFields("orders", "k"), "copy-"+n)
	}
	for fields, want := range map[string]string{"key=k maxNum=2": "[copy-2 copy-3]", "key=ID-k maxNum=1 _UNIQUE_KEY_QUERY=true": "[copy-1 copy-2 copy-3]"} {
		found := c.must(12, "topic=orders beginTimestamp=0 endTimestamp=9999999999999 "+fields, "")
		c.same(fields, regexp.MustCompile(`copy-\d`).FindAllString(string(found.Body), -1), want)
	}
}

func TestASendBackMustNameTheMessageAtItsPosition(t *testing.T) {
	c := serve(t, remoting.Config{}).dial().join()
	offsetID := c.send("k").Fields["msgId"]
	for id, want := range map[string]int{"ID-k": 0, offsetID: 0, "ID-from-before-a-reset": 1} {
		c.same(id, c.call(36, "group=billing offset=0 delayLevel=0 originMsgId="+id, "").Code, want)
	}
}

func TestALitePullMaySeekButNotGoOnFromAStaleOffset(t *testing.T) {
	c := serve(t, remoting.Config{}).dial()
	c.must(34, "", `{"clientID":"me"}`)
	c.send("a")
	c.send("b")
	pull := func() int { return c.call(361, pullFields(1)+" sysFlag=20 subscription=*", "").Code }
	c.same("stale", pull(), 21)
	c.must(31, queue0, "")
	c.must(30, queue0, "")
	c.same("after the look-ups of a seek", pull(), 0)
	c.same("logged", c.logged("never gave out"), 1)
}

func TestAHeldPullHoldsUpNothingAndIsAnsweredWhilePaused(t *testing.T) {
	c := serve(t, remoting.Config{}).dial().join()
	c.send("a")
	c.Lock()
	c.SetPaused(true)
	paused := c.World().Now()
	c.Unlock()
	held := c.post(11, pullFields(1), "")
	c.must(105, "topic=orders", "")
	c.dial().send("b")
	reply := c.next()
	c.same("the pull", []any{reply.Opaque, reply.Code, reply.Fields["nextBeginOffset"]}, []any{held, 0, 2})
	c.Lock()
	defer c.Unlock()
	c.same("message time", c.World().Now(), paused)
}

func TestADelayRunsOutWithNobodyAsking(t *testing.T) {
	c := serve(t, remoting.Config{}).dial().join()
	c.send("k", "TIMER_DELAY_MS:50")
	c.same("the pull", c.call(11, pullFields(0), "").Code, 0)
}

func TestAOnewayRequestGetsNoReply(t *testing.T) {
	c := serve(t, remoting.Config{}).dial()
	c.write(encode(310, frame.Oneway, 100, sendFields("orders", "oneway"), "x"))
	c.send("sync")
	c.same("stored", c.keys("orders"), "[oneway sync]")
}

func TestRunningInfoIsRelayedToTheConsumer(t *testing.T) {
	f := serve(t, remoting.Config{})
	consumer, tool := f.dial().join(), f.dial()
	tool.post(307, "consumerGroup=billing clientId=me", "")
	consumer.write(encode(0, frame.Reply, consumer.next().Opaque, "", "{not:json}"))
	f.same("relayed", string(tool.next().Body), "{not:json}")
	tool.post(307, "consumerGroup=billing clientId=me", "")
	consumer.next()
	f.check(consumer.socket.Close())
	f.same("from one that left", tool.next().Code, 1)
}

func TestTheManualListsWhatIsServedAndAnyOtherRequestIsLoggedOnce(t *testing.T) {
	page, err := os.ReadFile("../../docs/clients.md")
	f := serve(t, remoting.Config{})
	f.check(err)
	listed := map[string]bool{}
	for _, row := range regexp.MustCompile("(\\d+) `[A-Z_0-9]+`").FindAllSubmatch(page, -1) {
		listed[string(row[1])] = true
	}
	c := f.dial()
	f.same("the remark", c.call(200050, "", "").Remark, "request type 200050 not supported by mqlab")
	c.call(200050, "", "")
	f.same("log lines", f.logged("\n"), 1)
	for code := range 500 {
		f.same(fmt.Sprint(code, " is served"), c.call(code, "", "").Code != 3, listed[strconv.Itoa(code)])
	}
}
