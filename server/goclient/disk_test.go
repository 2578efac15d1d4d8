//go:build unix

package goclient

import (
	"testing"

	"github.com/apache/rocketmq-client-go/v2/producer"

	"github.com/mqlab/mqlab/server/internal/disktest"
	"github.com/mqlab/mqlab/server/internal/livehost"
)

func TestOnAFullDiskWhatIsAcknowledgedIsKeptAndWhatIsRefusedIsNotDelivered(t *testing.T) {
	config := livehost.Config{Dir: t.TempDir()}
	k := startKeeper(t, config)
	p, billing := newProducer(t, k.addr, producer.WithRetry(0)), listener{}.start(t, k.addr)
	free := disktest.Fill(t, 2<<20)
	acknowledged := sendUntilFull(t, p, billing, 30, large)
	same(t, "the disk was met", acknowledged > 10 && acknowledged < 30, true)
	billing.await(t, acknowledged)
	free()
	eventually(t, "sends pass again", func() bool { _, err := p.SendSync(t.Context(), message("last")); return err == nil })
	eventually(t, "the last message", func() bool { seen := keysOf(billing.messages()); return seen[len(seen)-1] == "last" })
	same(t, "delivered", len(billing.messages()), acknowledged+1)

	k.stop()
	k = startKeeper(t, config)
	k.Lock()
	defer k.Unlock()
	kept, _ := k.Messages(topic)
	same(t, "kept", len(kept), acknowledged+1)
}
