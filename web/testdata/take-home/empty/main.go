// go mod init shop
// go get github.com/apache/rocketmq-client-go/v2@v2.1.3-0.20251226070945-2173d070fd1b
// go mod tidy
// go run .
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"os/signal"

	"github.com/apache/rocketmq-client-go/v2/admin"
	"github.com/apache/rocketmq-client-go/v2/primitive"
	"github.com/apache/rocketmq-client-go/v2/rlog"
)

var nameServer = flag.String("namesrv", "127.0.0.1:9876", "the name server, as an IP address and a port")
var broker = flag.String("broker", "", "where to create topics, if not at the name server")

func main() {
	flag.Parse()
	rlog.SetLogLevel("error")
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	createTopics(ctx)
	<-ctx.Done() // Ctrl+C
}

// In production, topics are made with mqadmin updateTopic.
func createTopics(ctx context.Context) {
	a, err := admin.NewAdmin(admin.WithResolver(primitive.NewPassthroughResolver([]string{*nameServer})))
	check(err)
	defer a.Close()
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
