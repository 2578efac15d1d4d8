package frame

// maxDiffs bounds what a room holds for its audience to share.
const maxDiffs = 256

// RenderingID tells one rendering of all regions from another. It is the address of the first.
type RenderingID *Region

// Diffs lets the pages of an audience share the work of a frame, since most go from the same rendering to the same next one.
type Diffs struct {
	// Compress, if set, is applied to the HTML of each diff, once for all the pages that get it.
	Compress func(html []byte) []byte

	known map[diffKey]diff
}

type diffKey struct{ from, to RenderingID }

type diff struct {
	regions []RegionHeader
	html    []byte
	result  map[string]string
}

// Clear forgets the diffs so far.
func (d *Diffs) Clear() { d.known = nil }

// update is pageContent.update. Nil Diffs share nothing.
func (d *Diffs) update(sent *pageContent, regions []Region) ([]RegionHeader, []byte) {
	if d == nil {
		return sent.update(regions)
	}
	key := diffKey{from: sent.rendering, to: &regions[0]}
	found, known := d.known[key]
	if !known {
		found.regions, found.html = sent.update(regions)
		found.result = sent.regions
		if d.Compress != nil {
			found.html = d.Compress(found.html)
		}
		if d.known == nil || len(d.known) == maxDiffs {
			d.known = map[diffKey]diff{}
		}
		d.known[key] = found
	}
	sent.rendering, sent.regions = key.to, found.result
	return found.regions, found.html
}
