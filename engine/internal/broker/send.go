package broker

import (
	"strings"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/engine/internal/message"
	"github.com/mqlab/mqlab/engine/internal/protocol"
	"github.com/mqlab/mqlab/engine/limit"
	"github.com/mqlab/mqlab/engine/scenario"
)

func (s *server) send(from protocol.Peer, request *protocol.Send, reply func(protocol.Reply)) {
	if refused := s.checkSend(from, request); refused.Code != protocol.Success {
		reply(refused)
		return
	}
	entries := make([]entry, len(request.Messages))
	for i := range entries {
		e := &entries[i]
		e.Message, e.queue, e.reason = request.Messages[i], request.Queue, event.ReasonSend
		if refused := s.route(e, request); refused.Code != protocol.Success {
			reply(refused)
			return
		}
	}
	var records []*message.Record
	for i := range entries {
		records = append(records, s.append(&entries[i]))
	}
	if records[0].Topic == message.HalfTopic {
		s.noteProducer(from, request.ProducerGroup)
	}
	s.Because(records[0].Stored)
	s.acknowledge(&protocol.SendResult{Records: records}, reply)
	s.afterAppend()
}

func (s *server) checkSend(from protocol.Peer, request *protocol.Send) protocol.Reply {
	if s.settings.Busy {
		return refusal(protocol.SystemBusy, "broker busy, start flow control for a while")
	}
	name := request.Messages[0].Topic
	if refused := s.admit(message.IsRetry(name), request.Messages...); refused.Code != protocol.Success {
		return refused
	}
	topic, exists := s.broker.topics[name]
	switch room := len(s.broker.shown) < limit.BrokerTopics; {
	case exists:
	case message.IsRetry(name) && (room || s.isReal(from)): // the gateway bounds the groups of real clients
		s.broker.ensureTopic(name)
		topic = s.broker.topics[name]
	case s.settings.AutoCreateTopicEnable && room:
		topic = scenario.DefaultTopic() // AUTO-2
		s.Emit(event.Event{Kind: event.TopicCreated, Broker: s.broker.Name, Topic: name, Count: int64(topic.WriteQueueNums), Reason: event.ReasonAuto})
		s.broker.SetTopic(name, topic)
	default:
		return refusal(protocol.TopicNotExist, "the topic does not exist on this broker")
	}
	if request.Queue >= max(topic.ReadQueueNums, topic.WriteQueueNums) {
		return refusal(s.invalidParameter(), "the topic has no such queue")
	}
	return protocol.Reply{}
}

// route decides where a sent message is stored first.
func (s *server) route(e *entry, request *protocol.Send) protocol.Reply {
	if e.Properties.Size() > message.MaxProperties {
		return refusal(protocol.MessageIllegal, "the properties are longer than 32767 bytes")
	}
	if request.ResendFor != "" {
		e.reason, e.group = event.ReasonResend, request.ResendFor
	}
	if group, ok := strings.CutPrefix(e.Topic, message.RetryPrefix); ok {
		e.group = group
		if sent := e.Properties; s.outOfRetries(group, e.ReconsumeTimes, request.MaxReconsumeTimes) {
			if s.deadLetter(e); s.V4 { // it keeps its delay level (ORDER-7)
				e.Properties = sent
			}
		}
	}
	switch {
	case e.Properties.Value(message.Transactional) == "true":
		e.park(message.HalfTopic, 0, event.ReasonHalf)
	case e.Properties.Int(message.Delay) > 0:
		s.delay(e)
	case !request.Batch: // the timer hook sees only the batch's own properties, so its members go at once
		return s.time(e)
	}
	return protocol.Reply{}
}

// outOfRetries judges a copy that a client sends to a retry topic itself (RETRY-8, ORDER-7).
func (s *server) outOfRetries(group string, times, limit int) bool {
	if s.V4 {
		return times >= limit
	}
	return times > limit || s.group(group).holdsLease()
}

// acknowledge replies once every wait that is configured has ended (STATUS-1 to STATUS-5).
func (s *server) acknowledge(result *protocol.SendResult, reply func(protocol.Reply)) {
	if !s.syncFlush() && s.settings.BrokerRole != "SYNC_MASTER" {
		reply(protocol.Reply{Body: result})
		return
	}
	code, waits := protocol.Success, 1
	done := func() {
		if waits--; waits == 0 {
			s.Because(result.Records[0].Stored)
			reply(protocol.Reply{Code: code, Body: result})
		}
	}
	if s.syncFlush() {
		waits++
		s.flush.waiters.add(s, s.settings.SyncFlushTimeout, func(inTime bool) {
			if !inTime && code == protocol.Success {
				code = protocol.FlushDiskTimeout
			}
			done()
		})
	}
	switch {
	case s.settings.BrokerRole != "SYNC_MASTER":
	case s.V4 && !s.replica.connected:
		code = protocol.SlaveNotAvailable
	case s.slaveHasAll():
	case s.V4 || s.settings.InSyncReplicas > 1: // HA-3: in 5.x the role alone changes nothing
		waits++
		s.replica.waiters.add(s, s.settings.SlaveTimeout, func(inTime bool) {
			if !inTime {
				code = protocol.FlushSlaveTimeout
			}
			done()
		})
	}
	done()
}
