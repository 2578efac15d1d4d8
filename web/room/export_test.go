package room

import (
	"time"

	"github.com/mqlab/mqlab/web/internal/frame"
)

type Edit = edit

func (v *Viewer) Render(whole bool) ([]frame.Region, frame.State) { return v.render(whole) }
func (v *Viewer) ApplyControl(name, value string)                 { v.applyControl(time.Time{}, name, value) }
func (v *Viewer) ApplyCommand(text string)                        { v.applyCommand(time.Time{}, []byte(text)) }
