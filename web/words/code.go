package words

import "strconv"

// codeNames are RocketMQ's names for response codes (CODE-1, CODE-2) and client error codes (CODE-3).
var codeNames = map[int]string{
	0: "SUCCESS", 1: "SYSTEM_ERROR", 2: "SYSTEM_BUSY", 10: "FLUSH_DISK_TIMEOUT", 11: "SLAVE_NOT_AVAILABLE",
	12: "FLUSH_SLAVE_TIMEOUT", 13: "MESSAGE_ILLEGAL", 14: "SERVICE_NOT_AVAILABLE", 16: "NO_PERMISSION",
	17: "TOPIC_NOT_EXIST", 19: "PULL_NOT_FOUND", 20: "PULL_RETRY_IMMEDIATELY", 21: "PULL_OFFSET_MOVED",
	22: "QUERY_NOT_FOUND", 23: "SUBSCRIPTION_PARSE_FAILED", 24: "SUBSCRIPTION_NOT_EXIST",
	25: "SUBSCRIPTION_NOT_LATEST", 26: "SUBSCRIPTION_GROUP_NOT_EXIST", 27: "FILTER_DATA_NOT_EXIST",
	28: "FILTER_DATA_NOT_LATEST", 29: "INVALID_PARAMETER", 204: "NO_BUYER_ID", 205: "NOT_IN_CURRENT_UNIT",
	206: "CONSUMER_NOT_ONLINE", 208: "NO_MESSAGE", 213: "BROADCAST_CONSUMPTION", 215: "FLOW_CONTROL",
	604: "ILLEGAL_OPERATION", 1500: "GO_AWAY",
	10001: "CONNECT_BROKER_EXCEPTION", 10002: "ACCESS_BROKER_TIMEOUT", 10003: "BROKER_NOT_EXIST_EXCEPTION",
	10004: "NO_NAME_SERVER_EXCEPTION", 10005: "NOT_FOUND_TOPIC_EXCEPTION",
}

// code names a code and, for one that a user can bring about, says what it means.
func (c *Catalog) code(code int) Sentence {
	name, known := codeNames[code]
	if !known {
		return c.Rich("field.code.unknown", "number", code)
	}
	if meaning, ok := c.texts()["code."+strconv.Itoa(code)]; ok {
		return c.Rich("field.code.explained", "name", name, "number", code, "meaning", meaning)
	}
	return c.Rich("field.code", "name", name, "number", code)
}
