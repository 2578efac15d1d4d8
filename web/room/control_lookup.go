package room

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/web/stage"
)

// lookUp gives a find command and opens its result, from whichever panel showed the id.
func lookUp(v *Viewer, now time.Time, value string) error {
	var asked struct{ By, Topic, Text string }
	if err := json.Unmarshal([]byte(value), &asked); err != nil {
		return err
	}
	find := scenario.Find{Topic: asked.Topic}
	// The index splits keys at spaces, so one that was pasted with a space around it could never match.
	switch text := strings.TrimSpace(asked.Text); asked.By {
	case "msgId":
		find.MsgID = text
	case "offsetMsgId":
		find = scenario.Find{OffsetMsgID: text}
	default:
		find.Key = text
	}
	v.tab = stage.FindTab
	return v.room.driver.Apply(now, find)
}
