package consumer

import (
	"slices"

	"github.com/mqlab/mqlab/engine/internal/protocol"
)

// allocate is one member's share of sorted queues among sorted client ids (REBAL-5 to REBAL-7).
// Members with one id all take the first one's share, and leave the others' unread (REBAL-4).
func allocate(strategy string, queues []protocol.QueueID, clientIDs []string, self string) []protocol.QueueID {
	i, members := slices.Index(clientIDs, self), len(clientIDs)
	if i < 0 {
		return nil
	}
	if strategy == "AVG_BY_CIRCLE" {
		var share []protocol.QueueID
		for position := i; position < len(queues); position += members {
			share = append(share, queues[position])
		}
		return share
	}
	each, extra := len(queues)/members, len(queues)%members
	return queues[i*each+min(i, extra) : (i+1)*each+min(i+1, extra)]
}
