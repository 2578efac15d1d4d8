package course_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mqlab/mqlab/engine"
	"github.com/mqlab/mqlab/engine/scenario"
	"github.com/mqlab/mqlab/lessons"
	"github.com/mqlab/mqlab/lessons/lesson"
	"github.com/mqlab/mqlab/server/internal/course"
)

// bundled is a lesson as the WASM gets it.
func bundled(source *lessons.Source, lang string) *lesson.Lesson {
	return must(lesson.Read(must(json.Marshal(must(course.Render(source, lang))))))
}

func TestProseBecomesSafeHTML(t *testing.T) {
	for markdown, want := range map[string]string{
		"*a* `[[b]]` [[Send]]":           `<p><em>a</em> <code>[[b]]</code> <kbd class="control">Send</kbd></p>`,
		"[q](topic:%DLQ%billing)":        `<p><button type="button" class="ref" data-ref="topic:%DLQ%billing">q</button></p>`,
		"[lag](term:lag)":                `<p><button type="button" class="term" popovertarget="term-lag">lag</button></p>`,
		"[a](https://example.org/?a&b)":  `<p><a href="https://example.org/?a&amp;b" target="_blank" rel="noopener noreferrer">a</a></p>`,
		"<script>go()</script> <b>a</b>": `<p>&lt;script&gt;go()&lt;/script&gt; &lt;b&gt;a&lt;/b&gt;</p>`,
		"[a](javascript:go) <data:x>":    `<p>a &lt;data:x&gt;</p>`,
		"![a](https://example.org/a)":    `<p>a</p>`,
		`[[<i>]] [a](group:"b)`:          `<p><kbd class="control">&lt;i&gt;</kbd> <button type="button" class="ref" data-ref="group:&#34;b">a</button></p>`,
		"one\ntwo":                       "<p>one\ntwo</p>",
		"one:\n*two*.\n`3`\n[[4]]":       "<p>one:\n<em>two</em>.\n<code>3</code>\n<kbd class=\"control\">4</kbd></p>",
		"总是，\n失败。":                       `<p>总是，失败。</p>`,
		"```\"><i>\n<b>\n```":            `<pre class="code" data-lang="text" tabindex="0"><code>&lt;b&gt;` + "\n</code></pre>",
		"```java\nnew A(\"<\", 3); // if\n```": `<pre class="code" data-lang="java" tabindex="0"><code><span class="tok-k">new</span> <span class="tok-nf">A</span>(` +
			`<span class="tok-s">&#34;&lt;&#34;</span>, <span class="tok-m">3</span>); <span class="tok-c">// if</span>` + "\n</code></pre>",
		"```properties\na.b=c#d # e\n```": `<pre class="code" data-lang="properties" tabindex="0"><code><span class="tok-na">a.b</span>=c#d <span class="tok-c"># e</span>` + "\n</code></pre>",
	} {
		if got := strings.TrimSpace(bundled(edited("en.md", "All of the format.", markdown), "en").Summary); got != want {
			t.Errorf("%q:\n got %s\nwant %s", markdown, got, want)
		}
	}
}

func TestABundleHasOneLanguage(t *testing.T) {
	l := bundled(sample(unchanged), "zh")
	got := []string{l.Lang, l.Title, l.Steps[0].Predict.Options[1].Label, l.Steps[2].Actions[0].Label, l.Steps[2].Goals[0].Label}
	if want := []string{"zh", "版本 1", "两次", "发布", `点击 <kbd class="control">发布</kbd>`}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if _, err := course.Render(edited("en.md", "- one: One", ""), "en"); err == nil {
		t.Error("a lesson with a missing option was rendered")
	}
}

func TestALearnerGoesThroughABundle(t *testing.T) {
	l := bundled(sample(unchanged), "en")
	first := must(l.Open(0))
	w := first.World
	if err := w.Do(scenario.Send{Message: scenario.Message{Key: "my-own", Tag: "pay"}}); err != nil {
		t.Fatal(err)
	}
	if first.Run(time.Minute); !first.Done() || w.Now() > 1000 {
		t.Fatalf("another route to the goal: done %v at %d", first.Done(), w.Now())
	}
	second, _ := lesson.Enter(&l.Steps[1], w)
	if second.Run(5 * time.Second); second.Over() {
		t.Fatal("dead before its retry")
	}
	if second.Run(time.Minute); !second.Done() {
		t.Fatal("never dead")
	}

	third := must(l.Open(2))
	l.Steps[2].Actions[0].Do.Play(third.World)
	third.Run(time.Second)
	kill := lesson.Script{{Command: scenario.Lifecycle{Action: "kill", Node: "billing-1"}}}
	kill.Play(third.World)
	if third.Run(time.Minute); !slices.Equal(third.Ticked, []bool{true, false}) || third.Lost == nil || third.Lost.Label != "Too late." {
		t.Errorf("a goal stays ticked and the step is lost: ticked %v, lost %v", third.Ticked, third.Lost)
	}
}

func TestAnOpeningReplaysFromItsLog(t *testing.T) {
	l := bundled(sample(unchanged), "en")
	for step := range l.Steps {
		o := must(l.Open(step))
		w := must(engine.New(must(scenario.Parse([]byte(o.Source)))))
		for _, line := range o.Log {
			lesson.RunTo(w, line.At)
			if err := w.Do(line.Command); err != nil {
				t.Fatal(err)
			}
		}
		lesson.RunTo(w, time.Duration(o.World.Now())*time.Millisecond)
		if !slices.Equal(w.Events(0), o.World.Events(0)) || step > 0 && len(o.Log) == 0 {
			t.Errorf("step %d replays differently from %v", step, o.Log)
		}
	}
}
