package web

// changes lets the pages of an audience share the work between two pictures: most go from the same one to the same one.
type changes struct {
	known map[[2]*region]change // a picture is known by its first region
	pack  func(html []byte) []byte
}

type change struct {
	regions []regionHeader
	html    []byte
	result  map[string]string
}

// update is sentPicture.update. Nil changes share nothing.
func (c *changes) update(sent *sentPicture, regions []region) ([]regionHeader, []byte) {
	if c == nil {
		return sent.update(regions)
	}
	key := [2]*region{sent.first, &regions[0]}
	found, known := c.known[key]
	if !known {
		if found.regions, found.html = sent.update(regions); c.pack != nil {
			found.html = c.pack(found.html)
		}
		if found.result = sent.regions; len(c.known) == maxChanges {
			clear(c.known)
		}
		c.known[key] = found
	}
	sent.first, sent.regions = key[1], found.result
	return found.regions, found.html
}

// PackFrames has the HTML of an audience's frames compressed, once for all the pages that get the same.
func (h *Hall) PackFrames(pack func(html []byte) []byte) { h.changes.pack = pack }
