package room

import (
	"cmp"

	"github.com/mqlab/mqlab/web/internal/frame"
	"github.com/mqlab/mqlab/web/internal/pace"
	"github.com/mqlab/mqlab/web/stage"
	"github.com/mqlab/mqlab/web/words"
)

// Frame returns the next frame, or nil if nothing has changed or the last one is unacknowledged.
func (v *Viewer) Frame() []byte { return v.Next(v.render) }

// render returns every region, and the state that goes beside them. If any of them differs from the last call's,
// a frame is sent, so motions are handed over and forgotten here. Whole is true for the first frame of a connection.
func (v *Viewer) render(whole bool) ([]frame.Region, frame.State) {
	v.catchUp()
	regions := v.cache.regionsOf(v)
	state := frame.State{
		Run: v.run, Jump: v.jump, Clock: v.room.driver.Clock(),
		Autosave: v.takeAutosave(whole), Role: v.role(), Fork: v.takeFork(),
	}
	state.Motions, v.lastMotion = v.room.driver.Narration().MotionsAfter(v.lastMotion)
	if whole || v.past != nil {
		state.Motions = nil
	}
	if v.past != nil {
		state.Clock = pace.Clock{Now: v.past.Now()}
	}
	return regions, state
}

// Regions are the parts of the page as this viewer sees them now, past any cache.
func (v *Viewer) Regions() (regions []frame.Region) {
	for name, content := range v.ViewModel().Regions() {
		regions = append(regions, frame.Region{Name: name, Content: content})
	}
	return regions
}

// ViewModel gathers all that the viewer sees: from the viewer itself, from the driver, and from the mode.
func (v *Viewer) ViewModel() *stage.ViewModel {
	r := v.room
	world, narration := r.World(), r.driver.Narration()
	model := &stage.ViewModel{
		Catalog:      words.For(v.lang),
		World:        world.View(),
		Queries:      world,
		Narrated:     narration.Event,
		Shown:        narration.Latest,
		Selected:     v.selected,
		Tab:          v.tab,
		Refusal:      v.refusal,
		Choices:      v.choices,
		Editor:       stage.Editor{Answer: v.editor},
		Question:     v.question.Question,
		Presentation: v.presentation(),
	}
	r.driver.Describe(model)
	r.mode.Describe(model)
	if v.past != nil {
		v.past.Describe(model)
	}
	model.Shown = cmp.Or(v.selected, model.Shown)
	model.Inviting = model.Inviting && v.role() != stage.Watching
	model.Timeline.SavedAs = r.Name()
	return model
}
