package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/mqlab/mqlab/engine/scenario"
)

const (
	expressionCount = 5000
	shardingKeys    = 1000
)

// question is one thing to ask of RocketMQ's own classes (Oracle.java), and of the engine.
type question struct {
	Ask      string              `json:"ask"` // sql, shard, default, AVG or AVG_BY_CIRCLE
	Text     string              `json:"text"`
	Messages []map[string]string `json:"messages,omitempty"`
	Queues   int                 `json:"queues,omitempty"`
	Members  []string            `json:"members,omitempty"`
}

// questions are always the same, so a recording holds only the answers.
func questions(profile scenario.Profile) (list []question) {
	g := generator{rand.New(rand.NewPCG(1, 2))}
	for range expressionCount {
		list = append(list, question{Ask: "sql", Text: g.expression(), Messages: g.messages()})
	}
	for range shardingKeys {
		list = append(list, question{Ask: "shard", Text: g.shardingKey(), Queues: 1 + g.IntN(64)})
	}
	for queues := 1; queues <= 16; queues++ {
		var members []string
		for member := 1; member <= 12; member++ {
			members = append(members, fmt.Sprint("c", member))
			list = append(list, question{Ask: "AVG", Queues: queues, Members: members}, question{Ask: "AVG_BY_CIRCLE", Queues: queues, Members: members})
		}
	}
	for _, setting := range slices.Sorted(maps.Keys(defaultsOf(profile))) {
		list = append(list, question{Ask: "default", Text: setting})
	}
	return list
}

type generator struct{ *rand.Rand }

func (g generator) oneOf(words ...string) string { return words[g.IntN(len(words))] }

func (g generator) name() string { return g.oneOf("a", "a", "b", "b", "c", "A", "_x$1") }

func (g generator) number() string {
	if g.IntN(4) > 0 {
		return g.oneOf("0", "1", "5", "5", "100", "-5", "5.0", "5.5", ".5", "1e2", "-5.5")
	}
	return g.oneOf("+5", "5L", "5l", "5.", "1E+2", "55e-1", "0.0", "010", "0x10", "2147483647", "2147483648", "-2147483648", "-2147483649",
		"9223372036854775807", "9223372036854775808", "1e308", "1e309", "- 5", "-(5)", "00", "4.9e-324")
}

func (g generator) text() string {
	return g.oneOf("'5'", "'5.0'", "'abc'", "'abc'", "'ABC'", "'b'", "'ab'", "'bc'", "''", "'it''s'", "'true'", "'订单'", "' 5'")
}

func (g generator) operand() string {
	switch g.IntN(12) {
	case 0, 1, 2:
		return g.name()
	case 3, 4, 5, 6:
		return g.number()
	case 7, 8:
		return g.text()
	case 9:
		return g.oneOf("TRUE", "false", "NULL")
	case 10:
		return g.oneOf("-", "+", "NOT ") + g.name()
	}
	return "(" + g.comparison() + ")"
}

// mostly gives what belongs in a place, but now and then any operand.
func (g generator) mostly(fitting func() string) string {
	if g.IntN(8) == 0 {
		return g.operand()
	}
	return fitting()
}

func (g generator) comparison() string {
	left, not := g.mostly(g.name), g.oneOf("", "", "NOT ")
	switch g.IntN(11) {
	case 0, 1, 2:
		return left + g.oneOf(" = ", "=", " <> ") + g.operand()
	case 3, 4, 5:
		return left + g.oneOf(" > ", ">=", " < ", " <= ") + g.mostly(g.number)
	case 6:
		return left + g.oneOf(" IS ", " is ") + not + "NULL"
	case 7:
		return left + " " + not + "BETWEEN " + g.mostly(func() string { return g.oneOf("-5", "0", "1", "5", "5.5") }) + " AND " + g.mostly(func() string { return g.oneOf("5", "5.5", "100") })
	case 8:
		return left + " " + not + g.oneOf("IN (", "in(") + strings.Repeat(g.text()+", ", g.IntN(3)) + g.mostly(g.text) + ")"
	case 9:
		return left + " " + not + g.oneOf("CONTAINS ", "STARTSWITH ", "endswith ") + g.mostly(g.text)
	}
	return g.mostly(g.name) + g.oneOf("", " > "+g.name(), " = "+g.name())
}

func (g generator) condition(depth int) string {
	switch pick := g.IntN(8); {
	case depth == 0 || pick < 3:
		return g.comparison()
	case pick < 6:
		return g.condition(depth-1) + g.oneOf(" AND ", " OR ", " and ", " Or ", " /* or */ AND ", "\nOR\t") + g.condition(depth-1)
	}
	return g.oneOf("(", "NOT (", "not(") + g.condition(depth-1) + ")"
}

// expression damages one in twenty, by a word that is lost or added.
func (g generator) expression() string {
	words := strings.Split(g.condition(2), " ")
	if g.IntN(20) == 0 {
		i := g.IntN(len(words))
		words[i] = g.oneOf("", words[i]+" "+g.oneOf(")", "(", "AND", "NOT", "=", "!=", "LIKE 'a%'", "+ 1", "'", ",", "-- note\n", "-- note"))
	}
	return strings.Join(words, " ")
}

func (g generator) messages() []map[string]string {
	messages := make([]map[string]string, 6)
	for i := range messages {
		messages[i] = map[string]string{}
		for _, name := range []string{"a", "b", "c"} {
			switch g.IntN(6) {
			case 0:
			case 1, 2, 3:
				messages[i][name] = g.oneOf("0", "1", "5", "5", "100", "-5", "7")
			default:
				messages[i][name] = g.oneOf("5.0", "5.5", "1e2", "+5", "05", " 5", "5d", "0x10", "NaN", "Infinity", "-0.0", "2147483648", "-2147483648",
					"9223372036854775807", "５", "abc", "abc", "ABC", "it's", "true", "TRUE", "false", "订单")
			}
		}
	}
	return messages
}

func (g generator) shardingKey() string {
	switch g.IntN(5) {
	case 0:
		return fmt.Sprint(int32(g.Uint32()))
	case 1:
		return g.oneOf("polygenelubricants", "-2147483648", "2147483648", "007", "+7", "-0", "0")
	}
	var key strings.Builder
	for range 1 + g.IntN(24) {
		key.WriteString(g.oneOf("a", "Z", "7", "-", "order", "é", "订", "😀"))
	}
	return key.String()
}
