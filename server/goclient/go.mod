module github.com/mqlab/mqlab/server/goclient

go 1.26.0

require (
	github.com/apache/rocketmq-client-go/v2 v2.1.3-0.20251226070945-2173d070fd1b
	github.com/mqlab/mqlab v0.0.0
)

replace github.com/mqlab/mqlab => ../..
