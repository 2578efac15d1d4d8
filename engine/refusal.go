package engine

import (
	"strconv"
	"strings"

	"github.com/mqlab/mqlab/engine/scenario"
)

// refusals are the reasons for which a well-formed command cannot be done in the world as it is.
var refusals = map[string]string{
	"no-scenario":       "there is no scenario; make one with scenario.Parse",
	"already-up":        "{0} is running already",
	"already-down":      "{0} is not running",
	"producer-down":     "{0} is not running, so it cannot send; start it first",
	"broker-down":       "{0} is not running; start it first",
	"too-many-messages": "a run holds at most {0} messages, orders and checkouts; let the groups catch up, or restart",
	"too-many-in-all":   "a run sends at most {0} messages in all; restart to send more",
	"no-traffic":        "nothing is being sent at intervals",
	"no-dead-letter":    "{0} has no such dead letter to resend",
	"empty-outbox":      "the outbox of {0} is empty",
	"no-services":       "the checkout has no services to call; add one first",
	"no-cron":           "there is no cron scan; set cronEvery first",
	"real-node":         "{0} is a real program, so it can be started, stopped and changed only where it runs",
	"one-broker":        "real clients connect to one broker, with no slave",
	"live-full":         "the broker is full: it keeps {0} MiB of messages, and drops only those that are consumed",
	"nothing-to-skip":   "{0} has no message that is failing",
	"retry-succeeded":   "{0} handled the message, so it will not be a dead letter",
	"consumer-silent":   "no consumer of {0} sent the message back; one must be running, and neither orderly nor broadcasting",
	"end-of-time":       "the clock ends at 30 days",
}

func refuse(code string, args ...string) error {
	var pairs []string
	for i, arg := range args {
		pairs = append(pairs, "{"+strconv.Itoa(i)+"}", arg)
	}
	return &scenario.Error{Code: code, Args: args, Message: strings.NewReplacer(pairs...).Replace(refusals[code])}
}
