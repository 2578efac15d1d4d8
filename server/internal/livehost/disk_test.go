//go:build unix

package livehost_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/mqlab/mqlab/server/internal/disktest"
	"github.com/mqlab/mqlab/server/internal/livehost"
	"github.com/mqlab/mqlab/server/internal/remoting/remotingtest"
)

func TestOnAFullDiskEachChangeIsRefusedBeforeItIsMadeAndConsumersGoOn(t *testing.T) {
	dir := t.TempDir()
	c := remotingtest.Serve(t, livehost.Config{Dir: dir}).Dial().Join()
	c.Send("failing")
	half := c.Send("half", "TRAN_MSG:true", "PGROUP:shop")
	position, _ := strconv.ParseInt(half.Fields["msgId"][16:], 16, 64)
	free := disktest.Fill(t, 1<<20)
	for _, size := range []int{100_000, 1} {
		for n := 0; c.Call(310, remotingtest.SendFields("filler", strconv.Itoa(n)), strings.Repeat("x", size)).Code == 0; n++ {
		}
	}
	// What sends have left is too little for a message, but may hold a topic or two.
	for n := 0; c.Call(17, fmt.Sprint("readQueueNums=1 writeQueueNums=1 perm=6 topic=", strings.Repeat("t", 100), n), "").Code == 0; n++ {
	}
	for code, request := range map[int][2]string{
		310: {remotingtest.SendFields("orders", "refused"), "x"},
		17:  {"topic=new readQueueNums=1 writeQueueNums=1 perm=6"},
		215: {"topic=orders"},
		200: {"", `{"groupName":"new"}`},
		36:  {"group=billing offset=0 delayLevel=-1"},
		37:  {fmt.Sprint("producerGroup=shop tranStateTableOffset=0 commitOrRollback=8 commitLogOffset=", position)},
		222: {"topic=orders group=billing timestamp=-1"},
	} {
		c.Same(fmt.Sprint("request ", code), c.Call(code, request[0], request[1]).Code, 14)
	}
	c.Must(11, remotingtest.PullFields(0), "")
	c.Must(15, remotingtest.Queue0+"commitOffset=1", "")
	c.Same("log lines", c.Logged("cannot be written") > 0, true)
	journal := killed(c.Fixture, dir)
	free()

	restored := remotingtest.Serve(t, folderWith(t, journal)).Dial()
	for _, c := range []*remotingtest.Client{c, restored} {
		c.Same("orders and dead letters", [][]string{c.Keys("orders"), c.Keys("%DLQ%billing")}, "[[failing] []]")
		c.Same("the topic", c.Call(105, "topic=new", "").Code, 17)
		c.Same("the group", strings.Contains(string(c.Must(201, "", "").Body), `"new"`), false)
		c.Same("the offset", c.Must(14, remotingtest.Queue0, "").Fields["offset"], 1)
	}
	c.Same("the filler", restored.Keys("filler"), c.Keys("filler"))
	c.Send("with room again")
}
