package class

import (
	"encoding/csv"
	"encoding/json"
	"html"
	"strings"
	"testing"
	"testing/fstest"
	"unicode"

	"tflab/internal/classroom"
	"tflab/labs/class/internal/classtest"
	"tflab/labs/class/internal/wire"
	"tflab/labs/home"
	"tflab/labs/progress"
	"tflab/labs/tutor"
)

// courseWith has the lab "one" and a quiz, with text in their titles, prompts and choices. Its home has no engine.
func courseWith(t *testing.T, text string) *tutor.Tutor {
	quoted, _ := json.Marshal(text) // HCL reads the same escapes
	question := strings.ReplaceAll(`"guess" {
  prompt = TEXT
  choice "a" {
    text  = TEXT
    right = true
    why   = "It is."
  }
  choice "b" {
    text = "Other"
    why  = "It is not."
  }
}
`, "TEXT", string(quoted))
	files := fstest.MapFS{}
	for name, data := range map[string]string{
		"course.hcl":            "format = 1\nid = \"demo\"\ntitle = " + string(quoted) + "\ntracks = [\"t\"]\n",
		"t/track.hcl":           "title = \"T\"\nsummary = \"S\"\nlabs = [\"one\"]\nquestion " + question,
		"t/one/lesson.md":       "# " + text + "\n\nSummary.\n\n## Step\n\n<!-- ask: guess -->\n",
		"t/one/starter/main.tf": "",
		"t/one/lab.hcl": "task = \"Do.\"\ncheck \"done\" {\n title = " + string(quoted) + "\n condition = plan.empty\n failure = \"No.\"\n hints = [\"1\", \"2\", \"3\"]\n}\n" +
			"solution \"s\" {\n title = \"S\"\n tf \"apply\" {}\n}\nquestion " + question,
	} {
		files[name] = &fstest.MapFile{Data: []byte(data)}
	}
	course, err := tutor.Open(tutor.Options{Home: home.Dir(t.TempDir()), Course: files})
	must(t, err)
	return course
}

func TestExportSaysWhatIsKnownOfSolutionsAndAnswers(t *testing.T) {
	h, dir := serve(t, "one")
	for name, lab := range map[string]progress.Lab{
		"never":       {Status: progress.Passed},
		"before":      {Status: progress.Passed, SawSolution: true, StatusAtSolution: progress.Started},
		"after":       {Status: progress.Passed, SawSolution: true, StatusAtSolution: progress.Passed},
		"not-passed":  {Status: progress.Started, SawSolution: true},
		"old-records": {Status: progress.Passed, SawSolution: true},
	} {
		l := classtest.Join(t, h.Code(), name)
		lab.Answers = map[string]progress.Answer{"guess": {Choice: "b", Right: true}} // their own run decides, and not the host's course
		l.Record.Labs["one"] = lab
		l.Report(t)
	}
	send(t, h, wire.Report{Name: "old-tflab", Progress: wire.Progress{
		Labs:    []wire.LabProgress{{ID: "one", Status: progress.Passed}},
		Answers: map[string]string{"one/guess": "b", "one/gone": "a", "t/guess": "a"},
	}})
	results, err := ReadResults(dir, "")
	must(t, err)
	results.Describe(courseWith(t, "Lab one"))
	var out strings.Builder
	must(t, results.WriteCSV(&out))
	table, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
	must(t, err)
	if got := strings.Join(table[0], ","); got != "name,lab,status,attempts,hints,seconds,failing,seat,learner,updated,title,solution" || len(table) != 7 {
		t.Fatalf("got\n%s", &out)
	}
	want := map[string]string{"never": "false", "before": "true", "after": "false", "not-passed": "true", "old-records": "", "old-tflab": ""}
	for _, row := range table[1:] {
		if row[10] != "Lab one" || row[11] != want[row[0]] {
			t.Errorf("got the row %q", row)
		}
	}
	data, err := json.Marshal(results)
	must(t, err)
	for _, part := range []string{
		`"right":{"guess":true}`, `"solution":null,"right":{"gone":null,"guess":false}`,
		`"quizzes":[{"name":"old-tflab","track":"t","answers":{"guess":"a"},"right":{"guess":true},`,
	} {
		if !strings.Contains(string(data), part) {
			t.Errorf("no %s in %s", part, data)
		}
	}
}

func TestTextStaysTextInTheReportAndTheExport(t *testing.T) {
	const (
		shown = `=1+1"><script>alert(1)<script><img src=x>{{.}}&lt;`
		sent  = "\x1b[31m\u202e" + shown + "\x1b]0;title\x07"
	)
	h, dir := serve(t, "one")
	course := courseWith(t, shown)
	must(t, h.Ask(QuestionRef{Owner: "one", Question: "guess"}))
	must(t, h.Do(classroom.Instruction{Verb: classroom.AskOwn, Text: sent, Choices: []string{sent, "No"}}))
	tests := []wire.Placement{{Right: map[string]bool{sent: false}}, {Right: map[string]bool{sent: true}}}
	for _, choice := range []string{"a", sent} {
		send(t, h, wire.Report{Name: sent, Vote: wire.Vote{Asked: h.Board().Room.Poll.Stamp, Choice: choice}, Progress: wire.Progress{
			Labs: []wire.LabProgress{
				{ID: "one", Status: progress.Started, Attempts: 1, Missed: []string{"done", sent}},
				{ID: sent, Status: progress.Started, Attempts: 1, Failing: []string{sent}},
			},
			Answers:    map[string]string{"one/guess": sent, sent + "/" + sent: sent},
			Marks:      map[string]wire.Mark{"one/guess": {Wrong: sent}, sent + "/" + sent: {Wrong: sent}},
			Placements: tests, Detailed: true,
		}})
	}
	results, err := ReadResults(dir, "")
	must(t, err)
	results.Describe(course)
	var page, table strings.Builder
	must(t, results.WriteReport(&page, course, ReportOptions{Title: sent}))
	must(t, results.WriteCSV(&table))
	data, err := json.Marshal(results)
	must(t, err)

	steers := func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
	for _, text := range []string{page.String(), table.String(), string(data)} {
		if strings.ContainsFunc(text, steers) || strings.Contains(text, `\u001b`) {
			t.Errorf("a control character is left in\n%s", text)
		}
	}
	if strings.Contains(page.String(), "<script") || strings.Contains(page.String(), "<img") {
		t.Errorf("text became markup in\n%s", &page)
	}
	for _, place := range []string{
		"<h1><bdi>%</bdi>", "<bdi>% (seat 2)</bdi>", "A lab that is not in this copy of the course (<code>%</code>)", "Failed “%”<small>%</small>",
		"A check that is not in this copy of the course (<code>%</code>)", "A topic that is not in this copy of the course (<code>%</code>)",
		"A question that is not in this copy of the course (<code>%</code>)", "<dt>Right answer</dt><dd>%</dd>",
		"<h3>%</h3>\n<p class=\"aside\">The instructor’s own question", "<th scope=\"row\">%</th>\n<td class=\"plot\"><svg class=\"bar\" aria-hidden",
	} {
		if !strings.Contains(html.UnescapeString(page.String()), strings.ReplaceAll(place, "%", shown)) {
			t.Errorf("the page lacks %s", place)
		}
	}
	rows, err := csv.NewReader(strings.NewReader(table.String())).ReadAll()
	must(t, err)
	for _, cell := range []string{rows[1][0], rows[1][10], rows[2][1], rows[2][6]} {
		if cell != "'"+shown {
			t.Errorf("got the cell %q", cell)
		}
	}
}
