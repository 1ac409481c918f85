package host

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tflab/labs/class/internal/appendlog"
	"tflab/labs/class/internal/wire"
	"tflab/labs/home"
)

// Results is a hosted class as its records stand. class.Results describes its fields.
type Results struct {
	Course, Code      string
	Rows              []Row
	Quizzes           []Quiz
	Mistakes          []Mistake
	Learners, Damaged int

	Created time.Time
	// ChosenLabs are the day's labs, and are empty if the class is on the whole course. AllLabs are the course's, as the host had it.
	ChosenLabs, AllLabs []string
	People              []Person // by seat
	Votes               []Votes
}

// Person is a learner's last report, with each lab's time as it stands now.
type Person struct {
	Name    string
	Seat    int
	Updated time.Time
	wire.Progress
}

// Row is one learner on one lab.
type Row struct {
	Name     string            `json:"name"`
	Lab      string            `json:"lab"`
	Status   string            `json:"status"`
	Attempts int               `json:"attempts"`
	Hints    int               `json:"hints"`
	Seconds  int               `json:"seconds"`
	Failing  []string          `json:"failing"`
	Answers  map[string]string `json:"answers"`
	Seat     int               `json:"seat"`
	Learner  string            `json:"learner"`
	Updated  time.Time         `json:"updated"`
	// Title is empty if this machine's course has no such lab.
	Title string `json:"title"`
	// Solution tells whether the solution was read before the pass. It is nil if the learner's tflab did not say.
	Solution *bool `json:"solution"`
	// Right tells whether each of Answers is right. A value is nil if that is not known.
	Right map[string]*bool `json:"right"`
}

// Quiz is one learner's answers to one track's quiz. Its fields are as in Row.
type Quiz struct {
	Name    string            `json:"name"`
	Track   string            `json:"track"`
	Answers map[string]string `json:"answers"`
	Right   map[string]*bool  `json:"right"`
	Seat    int               `json:"seat"`
	Learner string            `json:"learner"`
}

// ReadResults reads the hosted class, whether or not the host is running.
// past names one that a new class has replaced; empty means the present one.
func ReadResults(dir home.Dir, past string) (Results, error) {
	f := currentFolder(dir)
	if past != "" {
		var names []string
		entries, _ := os.ReadDir(pastFolder(dir))
		for _, e := range entries {
			names = append(names, e.Name())
		}
		if len(names) == 0 {
			return Results{}, errors.New("there are no past classes here: leave --past out")
		} else if !slices.Contains(names, past) {
			return Results{}, fmt.Errorf("there is no past class %q: choose from %s", past, strings.Join(names, ", "))
		}
		f = folder(filepath.Join(pastFolder(dir), past))
	}
	s, records, damaged, err := f.read()
	if err != nil {
		return Results{}, err
	}
	seated := bySeat(records)
	results := Results{
		Course: s.Course, Code: s.Code, Learners: len(seated), Damaged: damaged,
		Rows: []Row{}, Quizzes: []Quiz{}, Mistakes: mistakes(seated),
		Created: s.Created, ChosenLabs: s.Room.Labs, AllLabs: s.AllLabs, Votes: s.votes(seated),
	}
	now := time.Now()
	for _, r := range seated {
		results.Rows = append(results.Rows, r.rows(s.plannedLabs(), now)...)
		results.Quizzes = append(results.Quizzes, r.quizzes()...)
		results.People = append(results.People, r.person(now))
	}
	return results, nil
}

// read returns the class with the inbox merged in. It reads the inbox before the records,
// so that it misses no result that a running host moves from the one to the other.
func (f folder) read() (s settings, records map[string]record, damaged int, err error) {
	if s, err = f.settings(); err != nil {
		return s, nil, 0, err
	}
	inboxFiles, damagedFiles := f.inboxFiles(s.Identity.Secret())
	if records, damaged, err = appendlog.Read[record](f.recordsPath()); err != nil {
		return s, nil, 0, err
	}
	for _, file := range inboxFiles {
		if r, isNew := records[file.id].afterReport(file.report, file.at, true); isNew {
			if r.ID == "" {
				r.ID, r.Seat = file.id, lastSeat(records)+1
			}
			records[file.id] = r
		}
	}
	return s, records, damaged + damagedFiles, nil
}

func bySeat(records map[string]record) []record {
	return slices.SortedFunc(maps.Values(records), func(a, b record) int { return a.Seat - b.Seat })
}

// rows covers the planned labs, then any other that the learner has touched.
func (r record) rows(plannedLabs []string, now time.Time) []Row {
	labs := slices.Clone(plannedLabs)
	for _, l := range r.Report.Labs {
		if !slices.Contains(plannedLabs, l.ID) {
			labs = append(labs, l.ID)
		}
	}
	var rows []Row
	for _, id := range labs {
		l := r.Report.Lab(id)
		answers, right := r.answersTo(id)
		rows = append(rows, Row{
			Name: r.Report.Name, Lab: id, Status: string(l.Status),
			Attempts: l.Attempts, Hints: l.Hints, Seconds: int(r.timeOn(id, now).Seconds()),
			Failing: append([]string{}, l.Failing...), Answers: answers,
			Seat: r.Seat, Learner: r.ID, Updated: r.Updated.UTC().Truncate(time.Second),
			Solution: l.Solution, Right: right,
		})
	}
	return rows
}

// quizzes covers the answers that belong to none of the learner's labs.
func (r record) quizzes() (quizzes []Quiz) {
	tracks := map[string]bool{}
	for key := range r.Report.Answers {
		if owner, _, ok := strings.Cut(key, "/"); ok {
			tracks[owner] = true
		}
	}
	for _, l := range r.Report.Labs {
		delete(tracks, l.ID)
	}
	for _, track := range slices.Sorted(maps.Keys(tracks)) {
		answers, right := r.answersTo(track)
		quizzes = append(quizzes, Quiz{r.Report.Name, track, answers, right, r.Seat, r.ID})
	}
	return quizzes
}

// answersTo gives the choices and the marks for a lab's or a quiz's questions.
func (r record) answersTo(owner string) (answers map[string]string, right map[string]*bool) {
	answers, right = map[string]string{}, map[string]*bool{}
	for key, choice := range r.Report.Answers {
		if question, ok := strings.CutPrefix(key, wire.AnswerKey(owner, "")); ok {
			answers[question], right[question] = choice, nil
			if mark, marked := r.Report.Marks[key]; marked {
				right[question] = &mark.Right
			}
		}
	}
	return answers, right
}

func (r record) person(now time.Time) Person {
	p := Person{Name: r.Report.Name, Seat: r.Seat, Updated: r.Updated, Progress: r.Report.Progress}
	p.Labs = slices.Clone(p.Labs)
	for i, l := range p.Labs {
		p.Labs[i].Seconds = int(r.timeOn(l.ID, now).Seconds())
	}
	return p
}
