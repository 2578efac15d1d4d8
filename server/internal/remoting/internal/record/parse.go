package record

import (
	"errors"
	"fmt"
	"strings"

	"github.com/mqlab/mqlab/engine/live"
	"github.com/mqlab/mqlab/server/internal/remoting/internal/frame"
)

const (
	endOfName  = "\x01"
	endOfValue = "\x02"
)

// Limits on a batch, each of whose messages gets a copy of the header's properties.
const (
	MaxBatch           = 1 << 16
	maxBatchProperties = 16 << 20
)

// ParseProperties reads names and values. Like RocketMQ it passes over a pair that lacks either.
func ParseProperties(text string) live.Properties {
	const addedByBroker = 4
	properties := make(live.Properties, 0, strings.Count(text, endOfName)+addedByBroker)
	for pair := range strings.SplitSeq(text, endOfValue) {
		if name, value, _ := strings.Cut(pair, endOfName); name != "" && value != "" {
			properties = append(properties, live.Property{Name: name, Value: value})
		}
	}
	return properties
}

// ParseBatch splits a message whose body is a batch into at least one. A message's own property wins over the batch's.
func ParseBatch(batch live.Message) ([]live.Message, error) {
	var messages []live.Message
	inherited := batch.Properties.Size()
	for in := (frame.Cursor{Rest: batch.Body}); len(in.Rest) > 0 || len(messages) == 0; {
		if len(messages) == MaxBatch || len(messages)*inherited > maxBatchProperties {
			return nil, fmt.Errorf("in mqlab a batch has at most %d messages, and %d MiB of shared properties", MaxBatch, maxBatchProperties>>20)
		}
		m, origin := batch, *batch.Origin
		in.Take(12) // its size, and a magic number and a CRC that are zero
		origin.Flag = int32(in.Int32())
		m.Origin, m.Body = &origin, in.Take(in.Int32())
		own := ParseProperties(string(in.Take(in.Int16())))
		if in.Short {
			return nil, errors.New("a length in the batch runs past its end")
		}
		m.Properties = own
		for _, p := range batch.Properties {
			if _, has := own.Get(p.Name); !has {
				m.Properties = append(m.Properties, p)
			}
		}
		messages = append(messages, m)
	}
	return messages, nil
}
