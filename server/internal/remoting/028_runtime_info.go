package remoting

import "strconv"

// getRuntimeInfo is GET_BROKER_RUNTIME_INFO, as far as clusterList reads it. mqlab measures no rates, and its disk is its memory.
func getRuntimeInfo(r *request) {
	const noRate = "0.0 0.0 0.0"
	r.succeedWith(object{"table": object{
		"brokerVersionDesc": "V5_3_3", "brokerActive": "true", "commitLogDiskRatio": strconv.FormatFloat(float64(r.live.Fullness())/100, 'f', 2, 64),
		"putTps": noRate, "getTransferredTps": noRate, "getTransferedTps": noRate, // 4.9's spelling
		"sendThreadPoolQueueSize": "0", "sendThreadPoolQueueHeadWaitTimeMills": "0",
		"pullThreadPoolQueueSize": "0", "pullThreadPoolQueueHeadWaitTimeMills": "0", "pageCacheLockTimeMills": "0",
	}})
}
