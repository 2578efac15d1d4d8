package web

// pageMemory counts what a Hall holds for its pages, towards its room's budget.
type pageMemory struct {
	// sharers counts the pages of the audience that hold each picture, which they all share. A picture is known by its first region.
	sharers map[*region]int
}

// seatMemory is what a seat was last counted for.
type seatMemory struct {
	own, picture int64
	frame        int64   // a part of own
	shared       *region // nil if the picture is the seat's alone
}

// recount follows any change to a seat. Its last frame, of so many bytes, is held until a slow page has taken it.
func (h *Hall) recount(s *seat, frameBytes int) {
	now := seatMemory{frame: int64(frameBytes), own: int64(frameBytes) + s.viewer.state.bytes()}
	if sent := s.viewer.sent; sent != nil {
		now.own, now.shared = now.own+int64(len(sent.stage)), sent.first
		for _, html := range sent.regions {
			now.picture += int64(len(html))
		}
	}
	h.room.memory.pages += h.pages.add(now) - h.pages.remove(s.counted)
	s.counted = now
}

// forget takes a seat out of its table.
func (h *Hall) forget(table seats, id string) {
	h.room.memory.pages -= h.pages.remove(table[id].counted)
	delete(table, id)
}

// add returns the bytes that come with a seat, and remove those that go with it.
func (p pageMemory) add(s seatMemory) int64 {
	if s.shared != nil {
		if p.sharers[s.shared]++; p.sharers[s.shared] > 1 {
			return s.own
		}
	}
	return s.own + s.picture
}

func (p pageMemory) remove(s seatMemory) int64 {
	if s.shared != nil {
		if p.sharers[s.shared]--; p.sharers[s.shared] > 0 {
			return s.own
		}
		delete(p.sharers, s.shared)
	}
	return s.own + s.picture
}

// bytes counts the text that a page has had its viewer keep.
func (s *viewerState) bytes() int64 {
	size := len(s.inquiry.Subject) + len(s.editor.Ticket) + len(s.editor.File) + len(s.editor.Draft)
	for name, text := range s.choices {
		size += len(name) + len(text)
	}
	if s.refusal != nil {
		size += len(s.refusal.Error())
	}
	return int64(size)
}
