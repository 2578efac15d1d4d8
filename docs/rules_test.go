package docs_test

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// rule is one section of a page in docs/rules, under a heading that is its id.
type rule struct {
	id, page, text string
	// scenarios are the conformance scenarios that its mark links to.
	scenarios []string
}

var (
	ruleHeading    = regexp.MustCompile(`^[A-Z]+-\d+$`)
	linkDefinition = regexp.MustCompile(`(?m)^\[[^\]]+\]: .*$`)
	markLine       = regexp.MustCompile(`(?m)^>.*$`)
	markKind       = regexp.MustCompile(`^> \*\*(Measured|Partly measured|Read from source)[.:,]\*\*`)
	javaClass      = regexp.MustCompile("`[A-Z]+[a-z][\\w.#]*`")
	scenarioPath   = regexp.MustCompile(`/server/conformance/scenarios/(.+)\.yaml$`)
)

// mark is the quotation that ends a rule and says how we know it.
func (r rule) mark() string { return strings.Join(markLine.FindAllString(r.text, -1), "\n") }

func readRules(t *testing.T, files fs.FS) (rules []rule) {
	t.Helper()
	for _, page := range glob(t, files, "docs/rules/*.md") {
		content := read(t, files, page)
		definitions := strings.Join(linkDefinition.FindAllString(content, -1), "\n")
		for section := range strings.SplitSeq(content, "\n## ") {
			heading, body, _ := strings.Cut(section, "\n")
			if !ruleHeading.MatchString(heading) {
				continue
			}
			r := rule{id: heading, page: page, text: body}
			for _, link := range outlineOf(r.mark() + "\n\n" + definitions).links {
				if name := scenarioPath.FindStringSubmatch(link); name != nil {
					r.scenarios = append(r.scenarios, name[1])
				}
			}
			rules = append(rules, r)
		}
	}
	return rules
}

// askedOfClasses is the link of a rule that was measured by asking RocketMQ's classes, with no broker running.
const askedOfClasses = "[RocketMQ's own classes]"

func faultyRules(t *testing.T, files fs.FS) (problems []string) {
	t.Helper()
	index := outlineOf(read(t, files, "docs/rules/README.md")).links
	seen := map[string]bool{}
	for _, r := range readRules(t, files) {
		complain := func(what string) { problems = append(problems, r.id+" "+what) }
		if seen[r.id] {
			complain("is stated twice")
		}
		seen[r.id] = true
		if !slices.Contains(index, path.Base(r.page)) {
			complain("is on a page that the index lacks")
		}
		kind := markKind.FindStringSubmatch(r.mark())
		hasEvidence := len(r.scenarios) > 0 || strings.Contains(r.mark(), askedOfClasses)
		switch {
		case kind == nil:
			complain("has no mark")
		case !javaClass.MatchString(r.mark()):
			complain("names no class of RocketMQ")
		case kind[1] != "Read from source" && !hasEvidence:
			complain("is marked as measured, but links to no scenario")
		case kind[1] == "Read from source" && hasEvidence:
			complain("links to a scenario, but is not marked as measured")
		}
		// The tests of server/conformance hold that each recording is fresh, and that the simulation agrees with it.
		for _, name := range r.scenarios {
			if _, err := fs.Stat(files, "server/conformance/scenarios/"+name+".yaml"); err != nil {
				complain("names " + name + ", which does not exist")
			} else if recordings, _ := fs.Glob(files, "server/conformance/recordings/*/"+name+".jsonl"); recordings == nil {
				complain("names " + name + ", which is not recorded")
			}
		}
	}
	return problems
}

var (
	citation = regexp.MustCompile(`\b[A-Z]{2,}-\d+\b`)
	// A test's name cites without the hyphen, as in TestRETRY4_RETRY7_Ladder, and may cite a case, as in TestC8_Ladder.
	testName   = regexp.MustCompile(`func Test((?:[A-Z]+\d+_)+)`)
	coversList = regexp.MustCompile(`(?m)^#: .*covers: \[([^\]]*)\]`)
	caseID     = regexp.MustCompile(`\bC\d+\b`)
	caseRow    = regexp.MustCompile(`(?m)^\| (C\d+) \|`)

	// lookalikes have the shape of an id and are none: names of standards, an event's ID minus one, and a key that a test searches for.
	lookalikes = regexp.MustCompile(`^(UTF|SHA|CRC|ISO|RFC|BSD|MPL|LICENSE|ID)-|^ORDER-21$`)

	writtenByHand = []string{".go", ".templ", ".md", ".yaml", ".js", ".css", ".java"}
	notOurs       = []string{".git", "bin", "node_modules", "test-results"}
)

// citedIn lists the ids in a file, as they are written there.
func citedIn(content string) (ids []string) {
	for _, id := range citation.FindAllString(content, -1) {
		if !lookalikes.MatchString(id) {
			ids = append(ids, id)
		}
	}
	for _, name := range testName.FindAllStringSubmatch(content, -1) {
		ids = append(ids, strings.Split(strings.TrimSuffix(name[1], "_"), "_")...)
	}
	for _, list := range coversList.FindAllStringSubmatch(content, -1) {
		ids = append(ids, caseID.FindAllString(list[1], -1)...)
	}
	return ids
}

func unknownCitations(t *testing.T, files fs.FS) (problems []string) {
	t.Helper()
	known := map[string]bool{} // without the hyphen, which a test's name cannot have
	for _, r := range readRules(t, files) {
		known[strings.ReplaceAll(r.id, "-", "")] = true
	}
	for _, row := range caseRow.FindAllStringSubmatch(read(t, files, "docs/rules/cases.md"), -1) {
		known[row[1]] = true
	}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains(notOurs, entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || !slices.Contains(writtenByHand, path.Ext(name)):
			return nil
		case name == "docs/rules_test.go": // it cites unknown ids on purpose
			return nil
		}
		for _, id := range citedIn(read(t, files, name)) {
			if !known[strings.ReplaceAll(id, "-", "")] {
				problems = append(problems, fmt.Sprintf("%s cites %s, which is not in docs/rules", name, id))
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return problems
}

// unlinkedScenarios finds a scenario that says it covers a rule, while that rule's mark does not name it.
func unlinkedScenarios(t *testing.T, files fs.FS) (problems []string) {
	t.Helper()
	rules := readRules(t, files)
	for _, file := range glob(t, files, "server/conformance/scenarios/*.yaml") {
		name := strings.TrimSuffix(path.Base(file), ".yaml")
		covered := citation.FindAllString(strings.Join(coversList.FindAllString(read(t, files, file), -1), "\n"), -1)
		for _, r := range rules {
			if slices.Contains(covered, r.id) && !slices.Contains(r.scenarios, name) {
				problems = append(problems, fmt.Sprintf("%s covers %s, whose mark does not name it", name, r.id))
			}
		}
	}
	return problems
}

func TestEveryCitedIdExists(t *testing.T) {
	wantProblems(t, unknownCitations(t, project))
}

func TestEveryRuleHasItsMarkAndItsScenariosAreRecorded(t *testing.T) {
	wantProblems(t, faultyRules(t, project))
}

func TestARuleNamesEveryScenarioThatCoversIt(t *testing.T) {
	wantProblems(t, unlinkedScenarios(t, project))
}

func TestFaultsInTheRulesAreFound(t *testing.T) {
	files := filesOf(map[string]string{
		"docs/rules/README.md": "[Sending](sending.md)",
		"docs/rules/cases.md":  "| C1 | A case |",
		"docs/rules/hidden.md": "# Hidden\n## TX-1\n> **Read from source:** `Broker`.",
		"docs/rules/sending.md": `# Sending
## SEND-1
> **Measured.** See [good] and ` + "`Producer#send`" + `.
## SEND-1
> **Read from source:** ` + "`Producer`" + `.
## SEND-2
This has no mark.
## SEND-3
> **Read from source:** somewhere.
## SEND-4
Only the text names [good].

> **Partly measured.** The rest is read from ` + "`Producer`" + `.
## SEND-5
> **Read from source:** ` + "`Producer`" + ` and [good].
## SEND-6
> **Measured.** See [missing], [unrecorded] and ` + "`Producer`" + `.

[good]: ../../server/conformance/scenarios/good.yaml
[missing]: ../../server/conformance/scenarios/missing.yaml
[unrecorded]: ../../server/conformance/scenarios/unrecorded.yaml
`,
		"server/conformance/scenarios/good.yaml":         "#: covers: [C1, SEND-5]\n#: also49: {covers: [C2, SEND-4]}",
		"server/conformance/scenarios/unrecorded.yaml":   "",
		"server/conformance/recordings/5.3.3/good.jsonl": "",
		"engine/send.go":      "// SEND-1, SEND-99 and SNED-1, in UTF-8",
		"engine/send_test.go": "func TestC1_SEND1_SEND98_Attempts(",
	})
	wantProblems(t, faultyRules(t, files),
		"TX-1 is on a page that the index lacks",
		"SEND-1 is stated twice",
		"SEND-2 has no mark",
		"SEND-3 names no class of RocketMQ",
		"SEND-4 is marked as measured, but links to no scenario",
		"SEND-5 links to a scenario, but is not marked as measured",
		"SEND-6 names missing, which does not exist",
		"SEND-6 names unrecorded, which is not recorded")
	wantProblems(t, unknownCitations(t, files),
		"engine/send.go cites SEND-99, which is not in docs/rules",
		"engine/send.go cites SNED-1, which is not in docs/rules",
		"engine/send_test.go cites SEND98, which is not in docs/rules",
		"server/conformance/scenarios/good.yaml cites C2, which is not in docs/rules")
	wantProblems(t, unlinkedScenarios(t, files), "good covers SEND-4, whose mark does not name it")
}
