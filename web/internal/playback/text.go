package playback

import (
	"hash/crc32"
	"html"
	"strconv"
	"strings"
	"time"

	"github.com/mqlab/mqlab/engine/source"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/stage"
)

// Fingerprint is a short name for a scenario's text.
func Fingerprint(text []byte) string {
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE(text)), 36)
}

// CommandFingerprint is a short name for a command and its time.
func CommandFingerprint(timed replay.Timed) string {
	return Fingerprint(append(strconv.AppendInt(nil, timed.At, 10), timed.JSON()...))
}

// WithCommands writes commands into the script of a text that was made from origin. It returns the whole text,
// and the same for the editor, with the fingerprints of the origin and of each command as its base.
func WithCommands(origin []byte, text string, commands []replay.Timed) (string, stage.Source) {
	var lines []string
	base := []string{Fingerprint(origin)}
	for _, timed := range commands {
		lines = append(lines, source.Line(time.Duration(timed.At)*time.Millisecond, timed.JSON()))
		base = append(base, CommandFingerprint(timed))
	}
	whole := source.Append(text, lines)
	if whole == text { // one that is no YAML takes no lines, so its commands stay commands
		base = base[:1]
	}
	return whole, stage.Source{HTML: html.EscapeString(whole), Base: strings.Join(base, " ")}
}
