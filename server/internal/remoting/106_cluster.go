package remoting

import "github.com/mqlab/mqlab/engine/live"

// getCluster is GET_BROKER_CLUSTER_INFO.
func getCluster(r *request) {
	brokers, clusters := object{}, object{}
	if name := r.live.BrokerName(); r.live.CheckBroker().Code == live.Success {
		brokers[name], clusters[live.ClusterName] = r.brokerData(), []string{name}
	}
	r.succeedWith(object{"brokerAddrTable": brokers, "clusterAddrTable": clusters})
}
