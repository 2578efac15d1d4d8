package web

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/a-h/templ"

	"github.com/mqlab/mqlab/engine/limit"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/engine/source"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/stage"
)

// liveText is the room's scenario with its commands written into the script.
type liveText struct {
	madeFor [3]int
	stage.Source
}

func fingerprint(text string) string {
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(text))), 36)
}

func commandPrint(timed replay.Timed) string {
	return fingerprint(strconv.FormatInt(timed.At, 10) + string(timed.JSON()))
}

func millis(ms int64) time.Duration { return time.Duration(ms) * time.Millisecond }

// until is when mqlab run should judge the live text. One that the user chose moves only to let a late command
// play as long as one at 0 would.
func (r *Room) until() time.Duration {
	commands, written := r.player.Commands(), r.parsed.Until
	if written == scenario.DefaultUntil(r.parsed.Script) {
		return max(written, scenario.DefaultUntil(linesOf(commands)))
	}
	if len(commands) > 0 && millis(commands[len(commands)-1].At) >= written {
		return min(millis(commands[len(commands)-1].At).Truncate(time.Second)+max(written, time.Second), limit.Time)
	}
	return written
}

func linesOf(commands []replay.Timed) []scenario.Line {
	lines := make([]scenario.Line, len(commands))
	for i, timed := range commands {
		lines[i] = scenario.Line{At: millis(timed.At), Command: timed.Command}
	}
	return lines
}

// liveSource makes the live text anew only when the recording has changed. A command that the world
// refuses stays out of it, since it could make the text unreadable.
func (r *Room) liveSource() stage.Source {
	if r.refused != nil {
		return r.refused.text
	}
	live, commands, skipped := &r.workshop.live, r.player.Commands(), r.player.Skipped()
	if state := [3]int{r.edit, len(commands), len(skipped)}; live.madeFor != state {
		refused := map[string]int{}
		for _, skip := range skipped {
			refused[commandPrint(skip.Timed)]++
		}
		commands = slices.DeleteFunc(slices.Clone(commands), func(timed replay.Timed) bool { return take(refused, commandPrint(timed)) })
		text, until := source.Text(r.source), r.until()
		if until != r.parsed.Until {
			text = source.Set(text, "until", source.Duration(until))
		}
		_, live.Source = withCommands(r.source, text, commands)
		notRun, unfinished := scenario.CutOff(slices.Concat(r.parsed.Script, linesOf(commands)), until)
		live.madeFor, live.Until, live.CutOff = state, until.Milliseconds(), len(notRun)+len(unfinished)
	}
	return live.Source
}

// withCommands writes commands into the script of a text that was made from origin.
func withCommands(origin []byte, text string, commands []replay.Timed) (string, stage.Source) {
	var lines []string
	base := []string{fingerprint(string(origin))}
	for _, timed := range commands {
		lines, base = append(lines, source.Line(millis(timed.At), timed.JSON())), append(base, commandPrint(timed))
	}
	whole := source.Append(text, lines)
	if whole == text { // one that is no YAML takes no lines, so its commands stay commands
		base = base[:1]
	}
	return whole, stage.Source{HTML: templ.EscapeString(whole), Base: strings.Join(base, " ")}
}

func take(counts map[string]int, id string) bool {
	counts[id]--
	return counts[id] >= 0
}

// editorRequest is what static/js/workshop sends. The answer carries its ticket.
type editorRequest struct {
	Ticket string
	// Text is edited YAML, and Base is that of the live text in which the edit began.
	Text, Base string
	// File is a file's name, and Bytes its content in base64.
	File, Bytes string
}

// fromEditor makes a control whose mistakes are listed beside the text.
func fromEditor(do func(*Room, editorRequest, *stage.EditorAnswer) error) control {
	return func(v *Viewer, _ time.Time, value string) error {
		var request editorRequest
		if err := json.Unmarshal([]byte(value), &request); err != nil {
			return err
		}
		answer := stage.EditorAnswer{Ticket: request.Ticket, File: request.File}
		err := do(v.room, request, &answer)
		if answer.Mistakes, _ = errors.AsType[scenario.Errors](err); err != nil && answer.Mistakes == nil {
			return err
		}
		if err == nil {
			answer.Base = fingerprint(string(v.room.kept().Scenario))
		}
		v.state.editor = answer
		return nil
	}
}

// applyText replays to the present moment. The text holds the commands that its base names, as the user left them;
// those given since stay commands. A text from another scene has no share in this one's commands, and begins afresh.
func (r *Room) applyText(request editorRequest, _ *stage.EditorAnswer) error {
	origin, prints, _ := strings.Cut(request.Base, " ")
	work := r.kept()
	if origin != fingerprint(string(work.Scenario)) {
		return r.Open([]byte(request.Text))
	}
	written := map[string]int{}
	for id := range strings.FieldsSeq(prints) {
		written[id]++
	}
	commands, applied := work.Commands, work.Position.Applied
	work.Scenario, work.Commands, work.Position.Applied = []byte(request.Text), nil, 0
	for i, timed := range commands {
		if !take(written, commandPrint(timed)) {
			if work.Commands = append(work.Commands, timed); i < applied {
				work.Position.Applied++
			}
		}
	}
	if _, err := scenario.Parse(work.Scenario); err != nil {
		return err
	}
	return r.replaceBy(r.reopen, work, stage.Reopened)
}

// openFile hands a file with mistakes back as text to mend, unless its bytes are no text.
func (r *Room) openFile(request editorRequest, answer *stage.EditorAnswer) error {
	file, err := base64.StdEncoding.DecodeString(request.Bytes)
	if err != nil {
		return err
	}
	if _, err = scenario.Parse(file); err == nil {
		return r.Open([]byte(source.Text(file)))
	}
	mistake, _ := errors.AsType[*scenario.Error](err)
	if code := cmp.Or(mistake, &scenario.Error{}).Code; code != "encoding" && code != "too-large" {
		answer.Draft = source.Text(file)
	}
	return err
}
