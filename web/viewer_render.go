package web

import (
	"cmp"

	"github.com/mqlab/mqlab/engine/event"
	"github.com/mqlab/mqlab/web/internal/gallery"
	"github.com/mqlab/mqlab/web/internal/pace"
	"github.com/mqlab/mqlab/web/internal/replay"
	"github.com/mqlab/mqlab/web/stage"
	"github.com/mqlab/mqlab/web/words"
)

// viewerState is what one viewer sees differently from the others. What reaches the HTML is also in pictureKey.
type viewerState struct {
	lang     string
	tab      string
	selected int   // a message's ordinal, or 0
	refusal  error // of the last command or control
	choices  map[string]string
	inquiry  inquiry
	editor   stage.EditorAnswer
	audience bool
	forking  bool
	past     *still // what a page of room live looks back at

	run   int      // the room's run that selected belongs to
	jump  int      // the room's jump that flown belongs to
	flown event.ID // the last event whose motion was handed over
	copy  pageCopy
}

// stageState reaches web/static/js/stage as JSON, beside the regions.
type stageState struct {
	Run     int              `json:"run"`
	Jump    int              `json:"jump"`
	Clock   pace.Clock       `json:"clock"`
	Motions []stage.Motion   `json:"motions,omitempty"`
	Keep    *keepState       `json:"keep,omitempty"`
	Role    stage.Role       `json:"role,omitempty"`
	Fork    *replay.Document `json:"fork,omitempty"`
}

func (r *Room) newViewerState(lang string) viewerState {
	return viewerState{lang: lang, tab: r.tabOr(stage.JourneyTab), run: r.run, choices: map[string]string{}}
}

// catchUp forgets what belonged to the run before a restart or a jump.
func (v *Viewer) catchUp() {
	v.state.inquiry.catchUp(v.room)
	if v.state.run != v.room.run {
		v.state.run, v.state.selected, v.state.past = v.room.run, 0, nil
		v.state.tab = v.room.tabOr(v.state.tab)
	}
	if v.state.jump != v.room.jump {
		v.state.jump, v.state.flown = v.room.jump, 0
	}
}

// render returns every region, and the stage object, which reaches the page as JSON. If any of them
// differs from the last call's, a frame is sent, so motions are handed over and forgotten here.
// whole is true for the first frame of a connection.
func (v *Viewer) render(whole bool) (regions []region, state stageState) {
	v.catchUp()
	regions = v.pictures.of(v)
	var motions []stage.Motion
	for _, motion := range v.room.told.motions {
		if motion.Event > v.state.flown {
			v.state.flown = motion.Event
			motions = append(motions, motion)
		}
	}
	if whole || v.state.past != nil {
		motions = nil
	}
	clock := v.room.pacer.Clock()
	if v.room.live != nil {
		clock = v.room.live.clock(v.state)
	}
	return regions, stageState{
		Run: v.room.run, Jump: v.room.jump, Clock: clock, Motions: motions,
		Keep: v.keepNews(whole), Role: v.room.show.role(v.state), Fork: v.takeFork(),
	}
}

func (v *Viewer) regions() (regions []region) {
	for name, content := range v.room.scene(v.state).Regions() {
		regions = append(regions, region{name: name, content: content})
	}
	return regions
}

func (r *Room) scene(viewer viewerState) *stage.ViewModel {
	scene := &stage.ViewModel{
		Catalog:      words.For(viewer.lang),
		World:        r.world.View(),
		Queries:      r.world,
		Paused:       r.pacer.Paused() && (r.trip == nil || r.shortage() != nil),
		Speed:        r.pacer.Speed(),
		Narrated:     r.told.event,
		Inviting:     r.ready && len(r.player.Commands()) == 0 && r.world.Now() == gallery.ReadyOpensAt && !r.shelved() && r.show.role(viewer) != stage.Watching,
		Shown:        cmp.Or(viewer.selected, r.told.latest),
		Selected:     viewer.selected,
		Tab:          viewer.tab,
		Refusal:      viewer.refusal,
		Halted:       r.halt(),
		Shortage:     r.shortage(),
		Cut:          r.cutAfter(0),
		CutAt:        r.recent.cut.T,
		Choices:      viewer.choices,
		Timeline:     r.timeline(),
		Editor:       r.workshopView(viewer),
		Question:     viewer.inquiry.Question,
		Presentation: r.show.view(viewer),
	}
	scene.Lesson = r.study.view(r)
	scene.Tab = scene.Lesson.Tab(scene.Tab)
	// Next timer goes past housekeeping to whatever a hop leads to, so that countdown would mislead.
	if wait, ok := r.player.NextWait(); ok && !r.shelved() && (!wait.Minor || !r.world.InFlight()) {
		scene.NextWait = &wait
	}
	if r.live != nil {
		r.live.dress(scene, viewer)
	}
	return scene
}
