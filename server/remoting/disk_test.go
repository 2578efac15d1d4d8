//go:build unix

package remoting_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/mqlab/mqlab/server/internal/disktest"
	"github.com/mqlab/mqlab/server/remoting"
)

func TestOnAFullDiskEachChangeIsRefusedBeforeItIsMadeAndConsumersGoOn(t *testing.T) {
	dir := t.TempDir()
	c := serve(t, remoting.Config{Dir: dir}).dial().join()
	c.send("failing")
	half := c.send("half", "TRAN_MSG:true", "PGROUP:shop")
	position, _ := strconv.ParseInt(half.Fields["msgId"][16:], 16, 64)
	free := disktest.Fill(t, 1<<20)
	for _, size := range []int{100_000, 1} {
		for n := 0; c.call(310, sendFields("filler", strconv.Itoa(n)), strings.Repeat("x", size)).Code == 0; n++ {
		}
	}
	// What sends have left is too little for a message, but may hold a topic or two.
	for n := 0; c.call(17, fmt.Sprint("readQueueNums=1 writeQueueNums=1 perm=6 topic=", strings.Repeat("t", 100), n), "").Code == 0; n++ {
	}
	for code, request := range map[int][2]string{
		310: {sendFields("orders", "refused"), "x"},
		17:  {"topic=new readQueueNums=1 writeQueueNums=1 perm=6"},
		215: {"topic=orders"},
		200: {"", `{"groupName":"new"}`},
		36:  {"group=billing offset=0 delayLevel=-1"},
		37:  {fmt.Sprint("producerGroup=shop tranStateTableOffset=0 commitOrRollback=8 commitLogOffset=", position)},
		222: {"topic=orders group=billing timestamp=-1"},
	} {
		c.same(fmt.Sprint("request ", code), c.call(code, request[0], request[1]).Code, 14)
	}
	c.must(11, pullFields(0), "")
	c.must(15, queue0+"commitOffset=1", "")
	c.same("log lines", c.logged("cannot be written") > 0, true)
	journal := c.killed(dir)
	free()

	restored := serve(t, folderWith(t, journal)).dial()
	for _, c := range []*client{c, restored} {
		c.same("orders and dead letters", [][]string{c.keys("orders"), c.keys("%DLQ%billing")}, "[[failing] []]")
		c.same("the topic", c.call(105, "topic=new", "").Code, 17)
		c.same("the group", strings.Contains(string(c.must(201, "", "").Body), `"new"`), false)
		c.same("the offset", c.must(14, queue0, "").Fields["offset"], 1)
	}
	c.same("the filler", restored.keys("filler"), c.keys("filler"))
	c.send("with room again")
}
