package scenario

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/mqlab/mqlab/engine/internal/decode"
)

const newestVersion = 1

// Parse reads a scenario from YAML or JSON, fills in every default and checks it. The error is Errors.
func Parse(source []byte) (*Scenario, error) {
	root, err := readMap(source)
	if err != nil {
		return nil, err
	}
	r := newReader(RocketMQ53)
	s := r.scenario(root)
	// A misread field would only make the later checks complain of its absence.
	if !r.Failed() {
		if root.Get("until") == nil {
			s.Until = DefaultUntil(s.Script)
		}
		r.checkScenario(root, s)
		r.checkView(root.Near("view"), s)
	}
	if r.Failed() {
		return nil, errorOf(r.Problems...)
	}
	slices.SortStableFunc(s.Script, func(a, b Line) int { return cmp.Compare(a.At, b.At) })
	return s, nil
}

// ParseCommand reads one script line that has no "at", and checks all that needs no topology. The error is Errors.
func ParseCommand(source []byte) (Command, error) {
	root, err := readMap(source)
	if err != nil {
		return nil, err
	}
	r := newReader(RocketMQ53)
	if at := root.Get("at"); at != nil {
		r.Fail(at, "at-in-command")
	}
	c := r.command(root)
	if r.Failed() {
		return nil, errorOf(r.Problems...)
	}
	return c, nil
}

// Normalize returns a copy of a command that was built in Go, as ParseCommand would have read it: with words in their
// own letter case, and settings under their fields' names and types. One that is wrong comes back as it is.
func Normalize(c Command) Command {
	if read := newReader(RocketMQ53).command(commandNode(c)); read != nil {
		return read
	}
	return c
}

func readMap(source []byte) (*decode.Node, error) {
	root, problem := decode.Read(source)
	switch {
	case problem != nil:
		return nil, errorOf(*problem)
	case root.Kind == decode.Null:
		return nil, errorOf(decode.Problem{Line: root.Line, Code: "empty"})
	case root.Kind != decode.Map:
		return nil, errorOf(decode.Problem{Line: root.Line, Code: "not-a-map", Args: []string{root.Brief()}})
	}
	return root, nil
}

// reader turns nodes into this package's types.
type reader struct {
	decode.Decoder
	profile Profile
}

var synonyms = map[string]string{"broadcast": "BROADCASTING", "unknow": "unknown"}

func newReader(profile Profile) *reader {
	r := &reader{profile: profile}
	r.Special, r.Synonyms = r.special, synonyms
	return r
}

// special reads the types that have defaults, a short form, or rules that tags cannot state.
func (r *reader) special(n *decode.Node, target any) bool {
	switch v := target.(type) {
	case *Profile:
		*v = r.release(n)
	case *Broker:
		v.BrokerSettings = DefaultBroker(r.profile)
		r.named(n, v, &v.Name)
	case *Topic:
		v.TopicSettings = DefaultTopic()
		r.named(n, v, &v.Name, queues)
		r.queueCounts(n).applyTo(&v.TopicSettings)
	case *Producer:
		v.ProducerSettings = DefaultProducer()
		r.named(n, v, &v.Name)
	case *Service:
		r.named(n, v, &v.Name)
	case *Group:
		r.group(n, v)
	case *[]Member:
		if n.Kind != decode.Scalar {
			return false
		}
		*v = r.memberCount(n)
	case *Member:
		r.member(n, v)
	case *Line:
		r.line(n, v)
	case *Expectation:
		r.expectation(n, v)
	default:
		return r.specialValue(n, target)
	}
	return true
}

func defaultScenario(profile Profile) Scenario {
	return Scenario{
		Version:   newestVersion,
		Seed:      1,
		RocketMQ:  RocketMQ53,
		Brokers:   []Broker{{Name: "broker-a", BrokerSettings: DefaultBroker(profile)}},
		Producers: []Producer{{Name: "producer-1", ProducerSettings: DefaultProducer()}},
		App:       App{AppSettings: DefaultApp()},
		Until:     shortestRun,
	}
}

func (r *reader) scenario(root *decode.Node) *Scenario {
	// The version and the profile decide how the rest is read.
	if n := root.Get("version"); n != nil && r.Int(n, 1, math.MaxInt64) > newestVersion {
		r.Fail(n, "newer-version", n.Text, strconv.Itoa(newestVersion))
	}
	if r.Failed() {
		return nil
	}
	if n := root.Get("rocketmq"); n != nil {
		r.profile = r.release(n)
	}
	s := defaultScenario(r.profile)
	r.Struct(root, &s)
	return &s
}

func (r *reader) group(n *decode.Node, g *Group) {
	g.ConsumerSettings = DefaultConsumer()
	r.Struct(n, g)
	if members := n.Get("members"); members == nil {
		g.Members = defaultMembers(g.Name)
	} else if members.Kind == decode.Scalar {
		g.Members = numberedMembers(g.Name, len(g.Members))
	}
}

func (r *reader) member(n *decode.Node, m *Member) {
	r.named(n, m, &m.Name, settingNames(kindMember)...)
	m.Settings = r.patch(n, kindMember)
	m.ClientID = cmp.Or(m.ClientID, m.Name)
}

func (r *reader) line(n *decode.Node, line *Line) {
	if !r.Want(n, decode.Map) {
		return
	}
	line.SourceLine = n.Line
	if at := n.Get("at"); at != nil {
		line.At = r.Duration(at, decode.DurationField("at"))
	}
	line.Command = r.command(n)
	if _, ok := line.Command.(Advance); ok {
		r.Fail(n.Near("op"), "advance-in-file")
	}
}
