package playback

import (
	"bytes"
	"slices"
)

// Scene is an entry of a playlist: a scenario with a title.
type Scene struct {
	Title  string `json:"title"`
	Source []byte `json:"source"`
}

// playlist is a list of scenes, and the one that the timeline was on last.
type playlist struct {
	scenes []Scene
	at     int
}

// SetPlaylist gives the timeline scenes to step through. It should be on the first.
func (t *Timeline) SetPlaylist(scenes []Scene) { t.playlist = playlist{scenes: scenes} }

// PlaylistIndex is the place of the scene that was opened last.
func (t *Timeline) PlaylistIndex() int { return t.playlist.at }

// OpenPlaylistScene opens a scene as it is written, without any edits of its text. A place outside the list does nothing.
func (t *Timeline) OpenPlaylistScene(index int) error {
	if index < 0 || index >= len(t.playlist.scenes) {
		return nil
	}
	if err := t.Open(t.playlist.scenes[index].Source); err != nil {
		return err
	}
	t.playlist.at = index
	t.DismissNote()
	return nil
}

// RestorePlaylistIndex brings back a stored place, though the list may have changed since.
func (t *Timeline) RestorePlaylistIndex(index int) {
	t.playlist.at = max(0, min(index, len(t.playlist.scenes)-1))
	t.playlist.follow(t.source)
}

// follow keeps the place when a scene comes back some other way, such as by Undo.
func (p *playlist) follow(source []byte) {
	is := func(scene Scene) bool { return bytes.Equal(scene.Source, source) }
	if i := slices.IndexFunc(p.scenes, is); i >= 0 && !is(p.scenes[p.at]) {
		p.at = i
	}
}

func (p *playlist) titles() (titles []string) {
	for _, scene := range p.scenes {
		titles = append(titles, scene.Title)
	}
	return titles
}
