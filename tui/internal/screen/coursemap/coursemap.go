// Package coursemap is the screen below all others: every lab, with the learner's progress.
package coursemap

import (
	"fmt"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/labs/course"
	"tflab/labs/progress"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/env"
	"tflab/tui/internal/screen/practice"
	"tflab/tui/internal/screen/welcome"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

type screen struct {
	env    *env.Env
	record *progress.Record
	rows   []row
	today  []string
	// due counts the topics that are due for practice, if any are.
	due    string
	cursor int
	scroll ui.Scroll
}

// row is a lab, a track's quiz, or an extra. The first row of a group has its heading.
type row struct {
	lab   *course.Lab
	quiz  *course.Track
	extra *extra

	heading string
	group   []*course.Lab
}

var (
	toLesson = ui.Key("lesson", "l")
	toTask   = ui.Key("task", "t")
	// The arrows do the same on a keyboard that has no Latin letters.
	lessonArrow = ui.Key("lesson", "left")
	taskArrow   = ui.Key("task", "right")
	toSandbox   = ui.Key("sandbox", "s")
	toHandbook  = ui.Key("handbook", "h")
	toPractice  = ui.Key("practice", "p")
	toWelcome   = ui.Key("welcome", "w")
	toTrack     = ui.Key("next track", "tab")
	quit        = ui.Key("quit", "q")
)

// New makes the map.
func New(e *env.Env) ui.Screen { return &screen{env: e, record: &progress.Record{}} }

func (s *screen) Init() ui.Request {
	record, err := s.env.Tutor.Progress()
	if err != nil {
		s.layOut()
		return ui.Fail(err)
	}
	moved := s.rows == nil || record.Current != s.record.Current || record.Status(record.Current) != s.record.Status(record.Current)
	topics, err := s.env.Tutor.Topics()
	s.record, s.due = record, practice.DueNote(topics)
	if moved {
		s.layOut()
	}
	return ui.Fail(err)
}

// layOut lists the rows, and puts the cursor on what to do next.
func (s *screen) layOut() {
	c := s.env.Tutor.Course()
	s.rows, s.today = nil, s.env.Today
	add := func(heading string, labs []*course.Lab) {
		for i, lab := range labs {
			s.rows = append(s.rows, row{lab: lab})
			if i == 0 {
				s.rows[len(s.rows)-1] = row{lab: lab, heading: heading, group: labs}
			}
		}
	}
	var today []*course.Lab
	for _, id := range s.today {
		if lab, err := c.Lab(id); err == nil {
			today = append(today, lab)
		}
	}
	add("Today's class", today)
	for _, track := range c.Tracks {
		add(track.Title, track.Labs)
		if len(track.Quiz) > 0 {
			s.rows = append(s.rows, row{quiz: track})
		}
	}
	for i, extra := range s.extras() {
		s.rows = append(s.rows, row{extra: extra})
		if i == 0 {
			s.rows[len(s.rows)-1].heading = "Besides the labs"
		}
	}

	s.cursor = max(0, slices.IndexFunc(s.rows, func(r row) bool { return r.lab != nil && r.lab.ID == s.record.Current }))
	if len(today) > 0 && s.cursor >= len(today) {
		s.cursor = 0
	}
	for s.rows[s.cursor].lab != nil && s.record.Status(s.rows[s.cursor].lab.ID) == progress.Passed {
		s.cursor++
	}
}

func (s *screen) Update(msg tea.Msg) ui.Request {
	if _, resumed := msg.(ui.Resumed); resumed {
		return s.Init()
	}
	switch r := s.rows[s.cursor]; {
	case ui.Move(msg, &s.cursor, len(s.rows)):
	case ui.Pressed(msg, quit):
		return ui.Quit
	case ui.Pressed(msg, toTrack):
		for s.cursor = (s.cursor + 1) % len(s.rows); s.rows[s.cursor].heading == ""; {
			s.cursor = (s.cursor + 1) % len(s.rows)
		}
	case ui.Pressed(msg, toSandbox) && s.env.Tutor.IsSandbox(course.SandboxID):
		return s.env.Open(course.SandboxID)
	case ui.Pressed(msg, toHandbook):
		return s.openHandbook()
	case ui.Pressed(msg, toPractice) && len(s.env.Tutor.Course().Topics) > 0:
		return s.openPractice()
	case ui.Pressed(msg, toWelcome):
		return ui.Push(welcome.New(s.env))
	case ui.Pressed(msg, toLesson, lessonArrow, toTask, taskArrow):
		return s.openPart(r.lab, ui.Pressed(msg, toTask, taskArrow))
	case !ui.Pressed(msg, ui.Enter):
	case r.lab != nil:
		return s.env.Open(r.lab.ID)
	case r.quiz != nil:
		return ui.Open(s.env.Quiz(r.quiz))
	default:
		return r.extra.open()
	}
	return nil
}

// openPart opens a lab's task, or its lesson at the first step. On any other row, lab is nil.
func (s *screen) openPart(lab *course.Lab, task bool) ui.Request {
	if lab == nil {
		return ui.Notice("Only a lab has a lesson and a task. Press Enter to open this row.")
	}
	lesson, err := s.env.Tutor.Lesson(lab.ID)
	if err != nil {
		return ui.Fail(err)
	}
	if task {
		return ui.Open(s.env.Lab(lesson))
	}
	return ui.Open(s.env.Lesson(lesson, 0))
}

func (s *screen) Chrome() ui.Chrome {
	c := s.env.Tutor.Course()
	passed, all := s.record.Passed(c.Labs()), len(c.Labs())
	_, engine := s.env.Tutor.Engine()
	var letters, arrows, sandbox []key.Binding
	if s.rows[s.cursor].lab != nil {
		letters, arrows = []key.Binding{toLesson, toTask}, []key.Binding{lessonArrow, taskArrow}
	}
	status := theme.Dim.Render(engine)
	if s.due != "" {
		status = s.due + theme.Dim.Render(" for practice · ") + status
	}
	if len(c.Topics) > 0 {
		letters = append(letters, toPractice)
	}
	if c.Sandbox() != nil {
		sandbox = []key.Binding{toSandbox}
	}
	return ui.Chrome{
		Path:   []string{"tflab", c.Title},
		Corner: fmt.Sprintf("%d of %d passed %s", passed, all, draw.Bar(passed, all, 10)),
		Status: status,
		Keys:   slices.Concat([]key.Binding{ui.Enter, ui.Up}, letters, []key.Binding{quit}, sandbox, []key.Binding{toHandbook, toWelcome, toTrack}, arrows),
	}
}
