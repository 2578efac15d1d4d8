package scenario

import "time"

// BrokerSettings configure a broker, master and slave alike.
type BrokerSettings struct {
	AutoCreateTopicEnable    bool          `yaml:"autoCreateTopicEnable"`
	EnablePropertyFilter     bool          `yaml:"enablePropertyFilter"`
	BrokerPermission         int           `yaml:"brokerPermission" min:"0" max:"7"`
	MessageDelayLevel        DelayLevels   `yaml:"messageDelayLevel"`
	TimerWheelEnable         bool          `yaml:"timerWheelEnable"`
	TimerMaxDelaySec         time.Duration `yaml:"timerMaxDelaySec" unit:"s"`
	FlushDiskType            string        `yaml:"flushDiskType" enum:"ASYNC_FLUSH,SYNC_FLUSH"`
	SyncFlushTimeout         time.Duration `yaml:"syncFlushTimeout" unit:"ms"`
	BrokerRole               string        `yaml:"brokerRole" enum:"ASYNC_MASTER,SYNC_MASTER"`
	InSyncReplicas           int           `yaml:"inSyncReplicas" min:"1" max:"2"`
	SlaveTimeout             time.Duration `yaml:"slaveTimeout" unit:"ms"`
	SlaveReadEnable          bool          `yaml:"slaveReadEnable"`
	TransactionCheckInterval time.Duration `yaml:"transactionCheckInterval" unit:"ms" min:"100"`
	TransactionTimeOut       time.Duration `yaml:"transactionTimeOut" unit:"ms"`
	TransactionCheckMax      int           `yaml:"transactionCheckMax" min:"0" max:"1000"`
	MappedFileSizeCommitLog  int           `yaml:"mappedFileSizeCommitLog" min:"512" max:"1073741824"`
	FileReservedTime         time.Duration `yaml:"fileReservedTime" unit:"h"`
	DeleteWhen               int           `yaml:"deleteWhen" min:"0" max:"23"` // "04" is 4; the clock starts at 00:00

	// DiskLatency is how long a flush takes; ReplicaLatency, how long bytes take to reach the slave.
	DiskLatency    time.Duration `yaml:"diskLatency" own:""`
	ReplicaLatency time.Duration `yaml:"replicaLatency" own:""`
	// PageCacheBytes is how far back from the log's end data counts as in memory.
	PageCacheBytes int64 `yaml:"pageCacheBytes" min:"0" own:""`
	// Busy makes the broker answer sends with SYSTEM_BUSY.
	Busy bool `yaml:"busy" own:""`
}

// DelayLevels is RocketMQ's table, written as it is there: "1s 5s 10s 30s 1m".
type DelayLevels []time.Duration

// TopicSettings configure a topic on each broker that has it.
// The decoder turns "queues" into both counts.
type TopicSettings struct {
	ReadQueueNums  int `yaml:"readQueueNums" min:"1"`
	WriteQueueNums int `yaml:"writeQueueNums" min:"1"`
	Perm           int `yaml:"perm" min:"0" max:"7"`
}

// ProducerSettings configure a DefaultMQProducer and the application around it.
type ProducerSettings struct {
	ProducerGroup                    string        `yaml:"producerGroup" text:"word"` // empty means the producer's name
	SendMsgTimeout                   time.Duration `yaml:"sendMsgTimeout" unit:"ms" min:"1"`
	SendMsgMaxTimeoutPerRequest      time.Duration `yaml:"sendMsgMaxTimeoutPerRequest" unit:"ms" min:"-1"` // 0 or less is off
	RetryTimesWhenSendFailed         int           `yaml:"retryTimesWhenSendFailed" min:"0" max:"100"`
	RetryTimesWhenSendAsyncFailed    int           `yaml:"retryTimesWhenSendAsyncFailed" min:"0" max:"100"`
	RetryAnotherBrokerWhenNotStoreOK bool          `yaml:"retryAnotherBrokerWhenNotStoreOK"`
	SendLatencyFaultEnable           bool          `yaml:"sendLatencyFaultEnable"`

	// Outbox is where the application saves a send that failed.
	Outbox string `yaml:"outbox" enum:"none,memory,disk,database" own:""`
	// OutboxSaves says whether a status other than SEND_OK counts as a failure too.
	OutboxSaves string `yaml:"outboxSaves" enum:"failed,not-ok" own:""`
	// OutboxEvery is the interval of resends; 0 means by hand only.
	OutboxEvery time.Duration `yaml:"outboxEvery" own:""`
}

// ConsumerSettings configure a DefaultMQPushConsumer and its listener.
type ConsumerSettings struct {
	Subscribe                          Subscriptions `yaml:"subscribe"`
	MessageModel                       string        `yaml:"messageModel" enum:"CLUSTERING,BROADCASTING"`
	Listener                           string        `yaml:"listener" enum:"concurrent,orderly"`
	AllocateMessageQueueStrategy       string        `yaml:"allocateMessageQueueStrategy" enum:"AVG,AVG_BY_CIRCLE"`
	ConsumeFromWhere                   string        `yaml:"consumeFromWhere" enum:"CONSUME_FROM_LAST_OFFSET,CONSUME_FROM_FIRST_OFFSET,CONSUME_FROM_TIMESTAMP"`
	ConsumeTimestamp                   time.Duration `yaml:"consumeTimestamp" min:"-1"` // a virtual time; negative means 30 min before the start
	MaxReconsumeTimes                  int           `yaml:"maxReconsumeTimes" min:"-1" max:"2147483647"`
	ConsumeThreadMin                   int           `yaml:"consumeThreadMin" min:"1" max:"1000"`
	ConsumeThreadMax                   int           `yaml:"consumeThreadMax" min:"1" max:"1000"` // has no effect, as in RocketMQ
	ConsumeMessageBatchMaxSize         int           `yaml:"consumeMessageBatchMaxSize" min:"1" max:"1024"`
	PullBatchSize                      int           `yaml:"pullBatchSize" min:"1" max:"1024"`
	PullThresholdForQueue              int           `yaml:"pullThresholdForQueue" min:"1" max:"65535"`
	PullThresholdSizeForQueue          int           `yaml:"pullThresholdSizeForQueue" min:"1" max:"1024"` // MiB
	ConsumeConcurrentlyMaxSpan         int           `yaml:"consumeConcurrentlyMaxSpan" min:"1" max:"65535"`
	ConsumeTimeout                     time.Duration `yaml:"consumeTimeout" unit:"m" min:"1"`
	SuspendCurrentQueueTimeMillis      time.Duration `yaml:"suspendCurrentQueueTimeMillis" unit:"ms"`
	AwaitTerminationMillisWhenShutdown time.Duration `yaml:"awaitTerminationMillisWhenShutdown" unit:"ms"`

	Cores   int     `yaml:"cores" min:"1" max:"1000" own:""`
	Handler Handler `yaml:"handler" own:""`
}

// Subscriptions are written as a map from topic to expression, and keep the written order.
type Subscriptions []Subscription

// Subscription is a tag expression such as "pay || refund" or, if SQL is set, SQL92.
type Subscription struct {
	Topic      string
	Expression string
	SQL        bool
}
