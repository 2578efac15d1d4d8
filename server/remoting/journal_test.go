package remoting_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/server/remoting"
)

var writeSample = flag.String("write-sample", "", "write the journal of a new version to this file")

func journalOf(dir string) string { return filepath.Join(dir, "live", "journal") }

// killed is what a kill at this instant would leave, without the zeros of the room that is reserved.
func (f *fixture) killed(dir string) []byte {
	f.Lock()
	defer f.Unlock()
	content, err := os.ReadFile(journalOf(dir))
	f.check(err)
	return bytes.TrimRight(content, "\x00")
}

func folderWith(t testing.TB, journal []byte) remoting.Config {
	t.Helper()
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "live"), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(journalOf(dir), journal, 0o600); err != nil {
		t.Fatal(err)
	}
	return remoting.Config{Dir: dir}
}

// everything makes each kind of entry.
func everything(t *testing.T) []byte {
	dir := t.TempDir()
	c := serve(t, remoting.Config{Dir: dir}).dial().join()
	c.send("retried", "TAGS:支付")
	c.must(36, "group=billing offset=0 delayLevel=18", "")
	c.send("released", "DELAY:1")
	c.send("fired", "TIMER_DELAY_SEC:2")
	c.do("{op: send, topic: orders, key: simulated, delay: 3s}")
	c.do("{op: advance, by: 4s}")
	c.send("delayed", "DELAY:17")
	c.send("timed", "TIMER_DELAY_SEC:9000")
	half := c.send("committed", "TRAN_MSG:true", "PGROUP:shop")
	position, _ := strconv.ParseInt(half.Fields["msgId"][16:], 16, 64)
	c.must(37, fmt.Sprint("producerGroup=shop tranStateTableOffset=0 commitOrRollback=8 commitLogOffset=", position), "")
	c.send("undecided", "TRAN_MSG:true", "PGROUP:shop")
	c.must(15, queue0+"commitOffset=2", "")
	c.must(200, "", `{"groupName":"billing","retryMaxTimes":3}`)
	c.must(34, "", `{"clientID":"me","consumerDataSet":[{"groupName":"cache","messageModel":"BROADCASTING",
		"subscriptionDataSet":[{"topic":"prices","subString":"a > 1","expressionType":"SQL92","subVersion":1}]}]}`)
	return c.killed(dir)
}

func checkEverything(f *fixture) {
	f.Helper()
	c := f.dial()
	f.same("the offset", c.must(14, queue0, "").Fields["offset"], 2)
	f.same("the first record's born time and address", fmt.Sprintf("%x", c.must(33, "offset=0", "").Body[40:52]), "0000018bcfe568007f000001")
	f.same("the group", strings.Contains(string(c.must(201, "", "").Body), `"retryMaxTimes":3`), true)
	c.must(34, "", `{"clientID":"me","producerDataSet":[{"groupName":"shop"}]}`)
	f.do("{op: advance, by: 3h}")
	keys := f.keys("orders")
	slices.Sort(keys[5:]) // which of these fell due first depends on how old the journal is
	f.same("orders", keys, "[retried released fired simulated committed delayed timed]")
	retry := f.messages("%RETRY%billing")
	f.same("retries", len(retry), 1)
	f.same("the retry", []any{retry[0].MsgID, retry[0].Tag, string(retry[0].Body), retry[0].ReconsumeTimes}, "[ID-retried 支付 body 1]")
	if givenUp := f.keys("TRANS_CHECK_MAX_TIME_TOPIC"); givenUp != nil { // a half message older than 72 h is not asked about
		f.same("given up", givenUp, "[undecided]")
	} else {
		f.same("asked about", c.next().Fields["msgId"], "ID-undecided")
	}
}

func TestEverythingSurvivesAKillAndARestartAfterIt(t *testing.T) {
	journal := everything(t)
	if *writeSample != "" {
		if err := os.WriteFile(*writeSample, journal, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	config := folderWith(t, journal)
	first := serve(t, config)
	first.do("{op: advance, by: 50m}")
	first.same("before the delays end", len(first.keys("orders")), 5)
	first.Lock()
	first.same("why", first.World().Why("delayed").Findings[0].Code, "unhandled.delay")
	first.Unlock()
	second := serve(t, folderWith(t, first.killed(config.Dir)))
	second.do("{op: advance, by: 11m}")
	second.same("the skip before the kill counts", second.keys("orders")[5:], "[delayed]")

	checkEverything(serve(t, folderWith(t, journal)))
}

func TestTheSampleOfEachVersionOpensWhole(t *testing.T) {
	for _, version := range []string{"1", "2"} {
		sample, err := os.ReadFile("testdata/journal-" + version)
		if err != nil {
			t.Fatal(err)
		}
		f := serve(t, folderWith(t, sample))
		f.Lock()
		groups := slices.Clone(f.World().Scenario().Groups)
		f.Unlock()
		f.same("what billing reads", groups[0].Subscribe, "[{orders * false}]")
		if version != "1" {
			f.same("the broadcast group", []any{groups[1].Name, groups[1].MessageModel, groups[1].Subscribe}, "[cache BROADCASTING [{prices a > 1 true}]]")
		}
		checkEverything(f)
	}
}

func twoMessages(t *testing.T) (first, both []byte) {
	dir := t.TempDir()
	c := serve(t, remoting.Config{Dir: dir}).dial()
	c.send("a")
	first = c.killed(dir)
	c.send("b")
	return first, c.killed(dir)
}

func TestAWriteThatWasCutShortIsLeftOut(t *testing.T) {
	first, both := twoMessages(t)
	var journals [][]byte
	for _, cut := range []int{len(first), len(first) + 1, len(first) + 10, len(first) + 16, len(both) - 1} {
		journals = append(journals, both[:cut], slices.Concat(both[:cut], make([]byte, 1000))) // at the file's end, and in reserved room
	}
	for _, journal := range journals {
		f := serve(t, folderWith(t, journal))
		f.same("the next offset", f.dial().send("c").Fields["queueOffset"], 1)
		f.same("stored", f.keys("orders"), "[a c]")
	}
}

func TestAJournalThatCannotBeReadIsRefusedAndLeftAlone(t *testing.T) {
	first, both := twoMessages(t)
	flipped := func(at int) []byte { return slices.Concat(both[:at], []byte{^both[at]}, both[at+1:]) }
	for want, journal := range map[string][]byte{
		"a batch fails its checksum":                           flipped(len(first) - 1),
		"damaged at byte " + strconv.Itoa(len(first)):          flipped(len(first) + 5),
		"byte " + strconv.Itoa(len(first)) + ": a batch fails": slices.Concat(flipped(len(both)-9), make([]byte, 1000)),
		"newer mqlab":   []byte("mqlab journal 3\n"),
		"not a journal": []byte("my notes"),
	} {
		config := folderWith(t, journal)
		_, err := remoting.New(remoting.EmptyWorld(), config)
		if after, _ := os.ReadFile(journalOf(config.Dir)); err == nil || !strings.Contains(err.Error(), want) || !slices.Equal(after, journal) {
			t.Errorf("want %q and the file as it was, got %v", want, err)
		}
	}
}

func TestAFolderServesOneServerAtATime(t *testing.T) {
	config := remoting.Config{Dir: t.TempDir()}
	f := serve(t, config)
	_, err := remoting.New(remoting.EmptyWorld(), config)
	f.same("the error", err, "another mqlab is using "+filepath.Join(config.Dir, "live"))
}

func TestCompactionBoundsTheFileAndLosesNothing(t *testing.T) {
	const messages, size = 200, 256 << 10
	dir := t.TempDir()
	c := serve(t, remoting.Config{Dir: dir, Memory: 4 << 20}).dial().join()
	c.must(310, sendFields("unread", "kept"), "x")
	for n := range messages {
		c.must(310, sendFields("orders", strconv.Itoa(n)), strings.Repeat("x", size))
		c.must(15, queue0+"commitOffset="+strconv.Itoa(n), "")
	}
	for deadline := time.Now().Add(time.Minute); len(c.killed(dir)) > messages*size*2/3; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the journal was never compacted")
		}
	}
	restored := serve(t, folderWith(t, c.killed(dir)))
	c.same("orders, without what was dropped", restored.keys("orders"), c.keys("orders"))
	c.same("unread", restored.keys("unread"), "[kept]")
	c.same("the next id", restored.dial().send("k").Fields["msgId"][16:], c.send("k").Fields["msgId"][16:])
}

func TestAWriteThatFailsIsNeitherAcknowledgedNorRefusedUntilItIsMade(t *testing.T) {
	dir := t.TempDir()
	var journal []byte
	// On the wall clock, the server's timer could come between the two requests that are written together.
	withFakeTime(t, remoting.Config{Dir: dir}, func(c *client) {
		c.join().send("before")
		c.must(310, sendFields("deleted", "k"), "x")
		obstacle := filepath.Join(journalOf(dir)+".new", "obstacle")
		c.check(os.MkdirAll(obstacle, 0o700))
		// A deletion needs the file written anew. The send comes with it, and so is taken before that fails.
		c.write(append(encode(215, 0, 101, "topic=deleted", ""), encode(310, 0, 102, sendFields("orders", "unsure"), "x")...))
		c.same("a pull of it, as the first to be answered", c.call(11, pullFields(1), "").Code, 14)
		c.post(310, sendFields("orders", "unsure"), "x") // the producer's next attempt gets no answer either
		c.same("another send", c.call(310, sendFields("orders", "during"), "x").Code, 14)
		c.same("an offset", c.call(15, queue0+"commitOffset=1", "").Code, 14)
		c.same("log lines", c.logged("cannot be written"), 1)

		c.check(os.RemoveAll(filepath.Dir(obstacle)))
		deletion, send := c.next(), c.next()
		c.same("the replies", []any{deletion.Opaque, deletion.Code, send.Opaque, send.Code}, "[101 0 102 0]")
		c.send("after")
		journal = c.killed(dir)
	})
	restored := serve(t, folderWith(t, journal))
	restored.same("orders", restored.keys("orders"), "[before unsure after]")
	restored.same("deleted", restored.dial().call(105, "topic=deleted", "").Code, 17)
}

func TestAResetThatCannotBeWrittenIsRefusedAndDeletesNothing(t *testing.T) {
	dir := t.TempDir()
	c := serve(t, remoting.Config{Dir: dir}).dial()
	c.send("before")
	c.check(os.MkdirAll(filepath.Join(journalOf(dir)+".new", "obstacle"), 0o700))
	c.Lock()
	err := c.Reset(remoting.EmptyWorld())
	c.Unlock()
	c.same("refused", err != nil, true)
	c.send("after")
	c.same("after a kill", serve(t, folderWith(t, c.killed(dir))).keys("orders"), "[before after]")
}
