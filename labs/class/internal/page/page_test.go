package page

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"tflab/content"
	"tflab/labs/class/internal/classtest"
	"tflab/labs/class/internal/host"
	"tflab/labs/class/internal/wire"
	"tflab/labs/home"
	"tflab/labs/progress"
	"tflab/labs/tutor"
)

const handOver = "removed-hand-over"

var (
	must   = classtest.Must
	opened = time.Date(2030, 3, 4, 12, 0, 0, 0, time.Local)
	tags   = regexp.MustCompile(`(?s)<style>.*</style>|<[^>]*>`)
)

func lab(status progress.Status, seconds int, solution *bool) []wire.LabProgress {
	return []wire.LabProgress{{ID: handOver, Status: status, Attempts: 2, Seconds: seconds, Solution: solution}}
}

func class(people ...host.Person) host.Results {
	for i := range people {
		people[i].Seat, people[i].Updated = i+1, opened
	}
	return host.Results{Created: opened, ChosenLabs: []string{handOver}, AllLabs: []string{handOver, "gone", "removed-module"}, People: people}
}

// render uses the built-in course, in a home that has no engine.
func render(t *testing.T, results host.Results, opts Options) string {
	t.Helper()
	course, err := tutor.Open(tutor.Options{Home: home.Dir(t.TempDir()), Course: content.Course()})
	must(t, err)
	var out strings.Builder
	must(t, Write(&out, results, course, opts))
	return out.String()
}

// says checks the page's text, with a space in place of each tag.
func says(t *testing.T, page string, parts ...string) {
	t.Helper()
	text := strings.Join(strings.Fields(html.UnescapeString(tags.ReplaceAllString(page, " "))), " ")
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func TestLabsAreCountedWithTheirDenominators(t *testing.T) {
	results := class(
		host.Person{Name: "Zed", Progress: wire.Progress{Detailed: true, Labs: lab(progress.Passed, 120, new(false))}},
		host.Person{Name: "Émile", Progress: wire.Progress{Detailed: true, Labs: lab(progress.Passed, 1200, new(true))}},
		host.Person{Name: "Old", Progress: wire.Progress{Labs: lab(progress.Passed, 300, nil)}},
		host.Person{Name: "Same", Progress: wire.Progress{Detailed: true, Labs: lab(progress.Started, 9000, new(true))}},
		host.Person{Name: "Same", Progress: wire.Progress{Detailed: true}},
	)
	results.ChosenLabs = []string{handOver, "gone"}
	page := render(t, results, Options{})
	says(t, page, "self-reported", "4 March 2030 · 5 learners · 2 labs", "3 of 10 labs were passed", "0 of 5 learners passed every lab",
		"1 of 2 passes came without reading the solution, counting those for which that is known",
		"Hand over a report 3 of 5 4 opened it 5 min 2 min to 20 min", "gone (no longer in the course) 0 of 5 0 opened it nobody passed",
		"Émile 1 of 2 2 0 20 min Old † 1 of 2 2 0 5 min Same (seat 4) 0 of 2 2 0 2 h 30 min Same (seat 5) 0 of 2 0 0 – Zed 1 of 2",
		"Started, not passed, read the solution", "includes 1 learner who joined and opened no lab", "1 learner, marked †")
	for _, part := range []string{`"passed" x="0.00%" width="20.00%"`, `"solution" x="40.00%" width="20.00%"`, `"started" x="60.00%"`} {
		if !strings.Contains(page, part) {
			t.Errorf("the bar has no %s", part)
		}
	}

	results.ChosenLabs = nil
	says(t, render(t, results, Options{}), "5 learners · 1 lab", "2 more labs that nobody opened")
	says(t, render(t, class(), Options{}), "Nobody has joined")
}

func TestAPercentageNeverOverstates(t *testing.T) {
	for s, want := range map[share]string{{2, 3}: "", {19, 19}: "", {5, 20}: "25%", {999, 1000}: "99%", {1, 1000}: "1%", {20, 20}: "100%", {0, 20}: "0%"} {
		if got := s.Percent(); got != want {
			t.Errorf("%v is %q, want %q", s, got, want)
		}
	}
}

func TestMistakesQuestionsAndVotesAreInWords(t *testing.T) {
	key := wire.AnswerKey(handOver, "block-deleted")
	answered := func(choice string, mark wire.Mark) host.Person {
		return host.Person{Progress: wire.Progress{Detailed: true, Answers: map[string]string{key: choice}, Marks: map[string]wire.Mark{key: mark}}}
	}
	results := class(
		answered("c", wire.Mark{Right: true}), answered("c", wire.Mark{Right: true, Missed: true, Wrong: "b"}), answered("b", wire.Mark{Missed: true, Wrong: "b"}),
		host.Person{Progress: wire.Progress{Answers: map[string]string{key: "a"}}},
	)
	results.Mistakes = []host.Mistake{{Lab: handOver, Check: "report-intact", Learners: 2, Of: 3}, {Lab: handOver, Check: "renamed", Learners: 1, Of: 3}}
	results.Votes = []host.Votes{
		{Poll: wire.Poll{QuestionRef: wire.QuestionRef{Owner: handOver, Question: "block-deleted"}}, Tally: map[string]int{"b": 2, "c": 1, "z": 1}},
		{Poll: wire.Poll{QuestionRef: wire.QuestionRef{Owner: "gone", Question: "why"}}},
	}
	says(t, render(t, results, Options{}),
		"Failed “The report is intact” Hand over a report 2 of 3", "A check that is not in this copy of the course ( renamed ) Hand over a report 1 of 3",
		"The resource block is deleted. What will the plan do with the certificate? Hand over a report "+
			"2 chose Remove it from state, and keep the file Right answer Delete the file 2 of 3", "It leaves out 1 learner on an older tflab",
		"4 learners voted", "keep the file 2 of 4 Delete the file Right answer 1 of 4 Choices whose words are not known here 1 of 4",
		"A question that is not in this copy of the course ( why ) gone (no longer in the course)", "nobody voted")
}

func TestOnlyThoseTestedTwiceAreCompared(t *testing.T) {
	// Each test is on two topics, and is given as the hour after the class opened and the number of right answers.
	tested := func(tests ...[2]int) (p host.Person) {
		for _, test := range tests {
			at := opened.Add(time.Duration(test[0]) * time.Hour).UnixMilli()
			p.Placements = append(p.Placements, wire.Placement{At: at, Right: map[string]bool{"hand-over": test[1] > 0, "dropped": test[1] > 1}})
		}
		return p
	}
	once := tested([2]int{1, 2})
	says(t, render(t, class(once), Options{}), "1 of 1 learner took the placement test, and scored 2 of 2. Nobody took it twice")
	says(t, render(t, class(
		once, tested(),
		tested([2]int{-500, 2}, [2]int{1, 0}, [2]int{2, 1}, [2]int{3, 2}),
		tested([2]int{-500, 0}, [2]int{-24, 1}, [2]int{3, 1}),
	), Options{}),
		"0.5 → 1.5", "2 of 4 learners took the placement test twice", "1 scored higher, 1 the same and 0 lower", "Another 1 took it only once",
		"For 1, the first test was before this class was opened", "Handing over with a removed block 1 of 2 2 of 2", "( dropped ) 0 of 2 1 of 2",
		"0/2 → 2/2", "1/2 → 1/2")
}

func TestAnAnonymousReportDependsOnNoNameAndNoSeat(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var people []host.Person
	for i := range 12 {
		p := host.Person{Name: fmt.Sprint("secret ", i), Progress: wire.Progress{
			Detailed: true, Labs: lab(progress.Passed, 60*(i%2), new(i%3 == 0)),
			Marks:      map[string]wire.Mark{"secret/secret": {Missed: true, Wrong: "secret"}},
			Placements: slices.Repeat([]wire.Placement{{Right: map[string]bool{"secret": i%4 == 0}}}, 2),
		}}
		p.Labs = append(p.Labs, wire.LabProgress{ID: fmt.Sprint("secret-", i%2), Status: progress.Started, Hints: i})
		people = append(people, p)
	}
	var first string
	for range 4 {
		results := class(people...)
		results.Mistakes = []host.Mistake{{Lab: "secret-0", Check: "secret", Learners: 1, Of: 1}}
		results.Votes = []host.Votes{{Tally: map[string]int{"secret": 1}}}
		page := render(t, results, Options{Anonymous: true})
		if first == "" {
			first = page
		}
		if strings.Contains(page, "secret") || page != first {
			t.Fatalf("the page has a learner's text, or changes with the order of seats:\n%s", page)
		}
		random.Shuffle(len(people), func(i, j int) { people[i], people[j] = people[j], people[i] })
	}
	says(t, first, "without names", "Learner 12")
}

func TestEveryLabHasAColumnInAWideClass(t *testing.T) {
	results := class(host.Person{Name: "A"})
	results.ChosenLabs = nil
	for i := range mostMarksInATable + 1 {
		results.ChosenLabs = append(results.ChosenLabs, fmt.Sprint("lab-", i))
	}
	if got := strings.Count(render(t, results, Options{}), `<td class="lab">`); got != mostMarksInATable+1 {
		t.Errorf("got %d marks", got)
	}
}

func TestThePolicyAllowsThePagesStyleAndNothingElse(t *testing.T) {
	page := render(t, class(host.Person{Name: "A", Progress: wire.Progress{Labs: lab(progress.Passed, 1, nil)}}), Options{})
	digest := sha256.Sum256([]byte(regexp.MustCompile(`(?s)<style>(.*)</style>`).FindStringSubmatch(page)[1]))
	policy := html.UnescapeString(regexp.MustCompile(`"Content-Security-Policy" content="(.*?)"`).FindStringSubmatch(page)[1])
	if want := "default-src 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "';"; !strings.HasPrefix(policy, want) {
		t.Errorf("the policy is %s, want %s", policy, want)
	}
	if found := regexp.MustCompile(`<script|<link|@import|\s(style|src|href)=|url\([^#]|ZgotmplZ`).FindString(page); found != "" {
		t.Errorf("the page has %s", found)
	}
}

func TestSaveReplacesOnlyAReport(t *testing.T) {
	dir, report := t.TempDir(), render(t, class(), Options{})
	write := func(w io.Writer) error {
		_, err := io.WriteString(w, "new")
		return err
	}
	for old, replaced := range map[string]bool{
		report: true, "": true, "\ufeff" + strings.ReplaceAll(report, "\n", "\r\n"): true,
		"<!DOCTYPE html><p>Mine": false, strings.Replace(report, "class report 1", "class report 2", 1): false,
		strings.Repeat("A page that quotes a report. ", 20) + report: false,
	} {
		path, want := filepath.Join(dir, "report.html"), old
		if replaced {
			want = "new"
		}
		must(t, os.WriteFile(path, []byte(old), 0o600))
		err := Save(path, write)
		if got, _ := os.ReadFile(path); string(got) != want || (err == nil) != replaced {
			t.Errorf("%.40q became %.40q, with the error %v", old, got, err)
		}
	}
	classtest.WantError(t, Save(dir, write), "is a folder")
	classtest.WantError(t, Save(filepath.Join(dir, "nowhere", "report.html"), write), "can't write")
}
