package decode

import (
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
)

func readYAML(text string) (*Node, *Problem) {
	// After a stray byte order mark, the library can silently skip the first character of a line.
	if before, _, found := strings.Cut(text, "\uFEFF"); found {
		return nil, problem(1+strings.Count(before, "\n"), "control-character", "\uFEFF")
	}
	if line := overNested(text); line > 0 {
		return nil, tooDeep(line)
	}
	documents, err := parseYAML(text)
	switch {
	case err != nil:
		return nil, explainSyntax(text, err)
	case len(documents) == 0:
		return &Node{Line: 1}, nil
	case len(documents) > 1:
		return nil, problem(documents[1].Line, "second-document")
	}
	top := documents[0].Content[0]
	root := &Node{Line: top.Line}
	r := yamlReader{open: map[*yaml.Node]bool{}, lines: strings.Split(text, "\n")}
	return root, r.fill(root, top, 0)
}

// parseYAML returns up to two documents, leaving out empty ones such as a closing "---" makes.
func parseYAML(text string) ([]*yaml.Node, error) {
	var documents []*yaml.Node
	for stream := yaml.NewDecoder(strings.NewReader(text)); len(documents) < 2; {
		document := &yaml.Node{}
		if err := stream.Decode(document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if len(document.Content) > 0 && document.Content[0].Tag != "!!null" {
			documents = append(documents, document)
		}
	}
	return documents, nil
}

type yamlReader struct {
	budget
	// open holds the anchored nodes that are being read: an alias to one of them is a cycle.
	open  map[*yaml.Node]bool
	lines []string
}

func (r *yamlReader) fill(n *Node, from *yaml.Node, depth int) *Problem {
	if from.Kind == yaml.AliasNode {
		if r.open[from.Alias] {
			return problem(from.Line, "alias-cycle", from.Value)
		}
		p := r.fill(n, from.Alias, depth)
		if p != nil && (p.Code == "too-many-values" || p.Code == "too-deep") {
			p.Line = from.Line // the use is at fault, not the anchor
		}
		return p
	}
	if from.Anchor != "" {
		r.open[from] = true
		defer delete(r.open, from)
	}
	// YAML reads != 3 as the number 3 with the tag "!=".
	if from.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(from.Tag, "!!") {
		return problem(from.Line, "quote-this", strings.TrimSpace(from.Tag+" "+from.Value))
	}
	n.Text, n.Unquoted = from.Value, from.Kind == yaml.ScalarNode && from.Style == 0
	if p := r.spend(n, depth); p != nil {
		return p
	}
	switch {
	case from.Kind == yaml.MappingNode:
		return r.fillMap(n, from, depth)
	case from.Kind == yaml.SequenceNode:
		n.Kind = List
		for _, value := range from.Content {
			if r.swallowsItem(value) {
				return problem(value.Line+1, "item-indent", value.Value)
			}
			item := &Node{Key: n.Key, Line: value.Line}
			if p := r.fill(item, value, depth+1); p != nil {
				return p
			}
			n.Items = append(n.Items, item)
		}
	case from.Tag != "!!null":
		n.Kind = Scalar
	}
	return nil
}

// swallowsItem reports whether the next item of a list is indented too far, so that YAML reads both as "a - b".
func (r *yamlReader) swallowsItem(item *yaml.Node) bool {
	if item.Kind != yaml.ScalarNode || item.Style != 0 || item.Line >= len(r.lines) {
		return false
	}
	next := strings.TrimSpace(r.lines[item.Line])
	return strings.HasPrefix(next, "- ") && strings.Contains(item.Value, " "+next) && !strings.Contains(r.lines[item.Line-1], item.Value)
}

func (r *yamlReader) fillMap(n *Node, from *yaml.Node, depth int) *Problem {
	n.Kind = Map
	seen := keyLines{}
	var merged []*Node
	for i := 0; i+1 < len(from.Content); i += 2 {
		key, value := from.Content[i], from.Content[i+1]
		item := &Node{Line: key.Line}
		if key.Kind == yaml.AliasNode {
			key = key.Alias
		}
		if key.Kind != yaml.ScalarNode {
			return problem(item.Line, "complex-key")
		}
		item.Key = key.Value
		if p := r.fill(item, value, depth+1); p != nil {
			return p
		}
		switch {
		case key.Tag == "!!merge" && item.Kind == List:
			merged = append(merged, item.Items...)
		case key.Tag == "!!merge":
			merged = append(merged, item)
		default:
			if p := seen.add(item.Key, item.Line); p != nil {
				return p
			}
			n.Items = append(n.Items, item)
		}
	}
	return merge(n, merged, seen)
}

// merge adds the entries that n lacks. An earlier source wins.
func merge(n *Node, sources []*Node, seen keyLines) *Problem {
	for _, source := range sources {
		if source.Kind != Map {
			return problem(source.Line, "want-map", "<<", source.Brief())
		}
		for _, item := range source.Items {
			if seen.add(item.Key, item.Line) == nil {
				n.Items = append(n.Items, item)
			}
		}
	}
	return nil
}
