package demo

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"tflab/internal/view"
	"tflab/labs/class"
	"tflab/labs/demo"
	"tflab/tui/internal/headcount"
	"tflab/tui/internal/hostwatch"
	"tflab/tui/internal/theme"
)

// room is the class that a demo is given to, if there is one. It shows no name.
type room struct {
	hostwatch.Seen
	// course is the id of the demo's course.
	course string
	// question is that of the step which the script stands on, and answered is set if that step shows its answer.
	question class.QuestionRef
	answered bool
	// asked is the demo's question that the room has, until the host has been told to end it.
	asked            class.QuestionRef
	revealed, frozen bool
}

var noQuestion class.QuestionRef

const (
	noClass     = "No class is running on this machine. Start one with `tflab class host` in another terminal."
	otherCourse = "The class is taking another course, so its learners don't have this lab."
)

// show tells the room which step the script stands on.
func (r *room) show(s *demo.Slide) error {
	r.question, r.answered = noQuestion, s.Answer != ""
	if s.Question != nil {
		r.question = class.QuestionRef{Owner: s.Lab.ID, Question: s.Question.ID}
	}
	return r.settle()
}

func (r *room) see(seen hostwatch.Seen) error {
	r.Seen = seen
	r.revealed = r.revealed && (r.polling() || seen.Host == nil)
	return r.settle()
}

// settle ends a question that the demo has left, and closes the vote on one whose answer it shows.
// While the host is stopped, both wait for it to start again.
func (r *room) settle() error {
	// The board may have asked it, or an earlier run of this demo.
	if r.asked == noQuestion && r.polling() && !r.answered {
		r.asked, r.revealed, r.frozen = r.question, false, false
	}
	left := r.asked != r.question
	if r.Host == nil || r.asked == noQuestion || !left && (!r.answered || r.frozen) {
		return nil
	}
	// The instructor may have asked something else on the board a moment ago.
	if r.Board = r.Host.Board(); r.Board.Stopped {
		return nil
	}
	ours := r.Board.Room.Poll.QuestionRef == r.asked
	if left {
		r.asked = noQuestion
	}
	r.revealed, r.frozen = !left, !left
	switch {
	case !ours:
		return nil
	case left:
		r.Board.Room.Poll = class.Poll{}
		return r.Host.EndPoll()
	}
	return r.Host.FreezeTally()
}

// polling reports whether the room has the step's question.
func (r *room) polling() bool {
	return r.question != noQuestion && r.Board.Room.Poll.QuestionRef == r.question
}

// ask puts the step's question to the room. After that, it shows or hides the tally.
func (r *room) ask() (notice string, err error) {
	switch {
	case r.Host == nil:
		return noClass, nil
	case r.Board.Course != r.course:
		return otherCourse, nil
	case r.polling():
		r.revealed = !r.revealed
		return "", nil
	case r.question == noQuestion || r.answered:
		return "This step has no open question to ask the room.", nil
	}
	if err := r.Host.Ask(r.question); err != nil {
		return "", err
	}
	r.asked, r.revealed, r.frozen, r.Board = r.question, false, false, r.Host.Board()
	return "", nil
}

// sendTo invites everyone to a step's lab.
func (r *room) sendTo(step demo.Step) (notice string, err error) {
	lab := cmp.Or(step.Lab, step.Next)
	switch {
	case r.Host == nil:
		return noClass, nil
	case r.Board.Course != r.course:
		return otherCourse, nil
	case lab == nil:
		return "This slide names no lab. In the talk file, give it `lab = \"ID\"`.", nil
	}
	if err := r.Host.PointTo(lab.ID); err != nil {
		return "", err
	}
	return fmt.Sprintf("Everyone is invited to “%s”.", lab.Title), nil
}

func (r *room) tally() *tally {
	if !r.polling() {
		return nil
	}
	return &tally{votes: r.Board.Tally, revealed: r.revealed}
}

// status says how the vote on a slide stands. It is empty if there is none.
func (r *room) status(s *demo.Slide) string {
	switch {
	case r.Host == nil && r.asked != noQuestion && r.asked == r.question:
		return theme.Warn.Render("The class has stopped. The vote goes on when it is hosted again.")
	case !r.polling() || s.Question == nil:
		return ""
	}
	count := theme.Bold.Render(fmt.Sprintf("%d of %d have answered.", headcount.Answers(r.Board.Tally), headcount.Present(r.Board.Learners)))
	if r.frozen || r.Board.VoteClosed {
		return count + " The vote is closed."
	}
	var choices []string
	for _, c := range s.Question.Choices {
		choices = append(choices, c.ID)
	}
	return count + " Press @ in tflab, or: tflab class answer " + strings.Join(choices, "/")
}

// hands counts the raised hands, for a speaker who has no second screen.
func (r *room) hands() string {
	n := len(view.RaisedHands(r.Board.Learners))
	if n == 0 {
		return ""
	}
	return theme.Warn.Render("▲ "+english.Plural(n, "hand", "")) + "  "
}
