package playback

import (
	"github.com/mqlab/mqlab/web/internal/pace"
	"github.com/mqlab/mqlab/web/internal/replay"
)

const MaxUndos = maxUndos

func (t *Timeline) Player() *replay.Player { return t.player }
func (t *Timeline) Pacer() *pace.Pacer     { return t.pacer }
