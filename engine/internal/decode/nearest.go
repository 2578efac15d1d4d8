package decode

import "strings"

// Nearest returns the first of known that takes the fewest edits to reach from name, whatever the letter case.
func Nearest(name string, known []string) string {
	const longest = 128 // bounds the work on a huge key
	typed := strings.ToLower(name[:min(len(name), longest)])
	best, fewest := "", 0
	for _, candidate := range known {
		lower := strings.ToLower(candidate)
		edits := editDistance([]rune(typed), []rune(lower))
		// "timeout" is many edits from sendMsgTimeout, yet surely means it.
		if len(typed) > 3 && strings.Contains(lower, typed) {
			edits = min(edits, 2)
		}
		if best == "" || edits < fewest {
			best, fewest = candidate, edits
		}
	}
	return best
}

// editDistance counts insertions, deletions, replacements and swaps of neighbours.
func editDistance(a, b []rune) int {
	before, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range last {
		last[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			replace := last[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], before[j-1]+1)
			}
		}
		before, last, row = last, row, before
	}
	return last[len(b)]
}
