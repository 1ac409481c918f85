package board

import (
	"fmt"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"tflab/content"
	"tflab/internal/classroom"
	"tflab/labs/class"
	"tflab/labs/home"
	"tflab/labs/tutor"
	"tflab/tui/internal/draw"
)

const lab = "removed-hand-over"

// crowded is a board of n learners, of whom the last has a hand up and the one before is stuck.
func crowded(t testing.TB, n int) *Screen {
	dir := home.Dir(t.TempDir())
	tu, err := tutor.Open(tutor.Options{Home: dir, Course: content.Course()})
	if err != nil {
		t.Fatal(err)
	}
	h, err := class.Serve(dir, class.HostOptions{Course: "tflab", AllLabs: []string{lab}, Listen: "127.0.0.1:0"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { h.Close() })
	s := New(Options{Host: h, Tutor: tu})
	b := s.now
	b.Room.Note.Text = strings.Repeat("A long note. ", 20)
	b.Failing = []class.Mistake{{Lab: lab, Check: "report-intact", Learners: n - 1, Of: n}, {Lab: "secret-lab", Check: "secret-check", Learners: 1, Of: 1}}
	b.Mistakes = b.Failing
	names := []string{"secret", "受講者のとても長い名前ですよ secret", "👩‍💻🇯🇵 secret", strings.Repeat("secret", 10)}
	for i := range n {
		b.Learners = append(b.Learners, class.Learner{
			ID: fmt.Sprint(i), Seat: i + 1, Name: names[i%len(names)], Lab: lab, OnLab: time.Duration(i) * time.Hour,
			Attempts: i * i * i, Failing: []string{"report-intact"}, Hand: i == n-1, Stuck: i == n-2,
		})
	}
	if n > 0 {
		asking := &b.Learners[n-1]
		asking.Question, asking.Request, asking.Shared = strings.Repeat("A secret question? ", 14), 1, true
	}
	s.Update(refreshed(b))
	return s
}

func shown(s *Screen) string {
	return strings.Join(strings.Fields(ansi.Strip(strings.Join(s.Body(78, 20), "\n"))), " ")
}

func letter(r rune) tea.KeyMsg { return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}} }

func TestEveryViewFitsItsWindow(t *testing.T) {
	for _, n := range []int{0, 3, 1000} {
		s := crowded(t, n)
		for range viewNames {
			for _, size := range [][2]int{{38, 6}, {58, 14}, {78, 20}, {198, 56}} {
				lines := s.Body(size[0], size[1])
				if n > 0 && len(lines) > size[1] {
					t.Errorf("%d learners, %s at %v: %d lines", n, viewNames[s.view], size, len(lines))
				}
				for _, line := range lines {
					if draw.Width(line) > size[0] {
						t.Errorf("%d learners, %s at %v: too wide: %s", n, viewNames[s.view], size, line)
					}
				}
				if !strings.Contains(ansi.Strip(strings.Join(lines, "")), s.Host.Code()) {
					t.Errorf("%d learners, %s at %v: the code is not whole", n, viewNames[s.view], size)
				}
			}
			s.Update(tea.KeyMsg{Type: tea.KeyTab})
		}
	}
}

func TestThoseInNeedComeFirstAndAllCanBeReached(t *testing.T) {
	s := crowded(t, 1000)
	s.now.NamesHidden = true
	rest := shown(s)
	for _, want := range []string{"999 of 1000 The report is intact", "› 1000 Learner 1000", "hand", "Learner 999", "stuck", "Learner 1 ", "of 1000"} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("no %q in its place in: %s", want, shown(s))
		}
	}
	s.Update(tea.KeyMsg{Type: tea.KeyEnd})
	if !strings.Contains(shown(s), "› 998 Learner 998") {
		t.Errorf("End shows: %s", shown(s))
	}
	s.now.Learners[997].Stuck = true
	s.Update(refreshed(s.now))
	if !strings.Contains(shown(s), "› 998 Learner 998") {
		t.Errorf("the cursor lost its learner when the rows moved: %s", shown(s))
	}
}

func TestHidingNamesHidesAllThatLearnersWrote(t *testing.T) {
	s := crowded(t, 4)
	if !strings.Contains(shown(s), "secret") {
		t.Fatalf("no names to hide in: %s", shown(s))
	}
	crowd := s.now
	s.Update(letter('h'))
	crowd.NamesHidden = s.now.NamesHidden
	s.Update(refreshed(crowd))
	for range viewNames {
		if text := shown(s) + strings.Join((&learnerPage{board: s, id: "3"}).lines(78), ""); strings.Contains(text, "secret") {
			t.Errorf("%s shows: %s", viewNames[s.view], text)
		}
		s.Update(tea.KeyMsg{Type: tea.KeyTab})
	}
	if !New(s.Options).namesHidden() {
		t.Error("the next board shows names again")
	}
}

func TestEveryHandCanBeReachedWhenManyCarryAQuestion(t *testing.T) {
	s := crowded(t, 40)
	s.Private = true
	for i := range 30 {
		l := &s.now.Learners[i]
		l.Hand, l.Request, l.Question = true, int64(i%3), fmt.Sprintf("Question %d.", l.Seat)
	}
	s.Update(refreshed(s.now))
	for range 40 {
		l, _ := s.table.chosen()
		if text := shown(s); !strings.Contains(text, fmt.Sprint("› ", l.Seat, " ")) || l.Request != 0 && !strings.Contains(text, l.Question[:11]) {
			t.Fatalf("learner %d is not in view: %s", l.Seat, text)
		}
		s.Update(tea.KeyMsg{Type: tea.KeyDown})
	}
}

func TestThePageOfALearnerOfAnEarlierClassSaysSo(t *testing.T) {
	if text := strings.Join((&learnerPage{board: crowded(t, 0), id: "0"}).lines(78), " "); !strings.Contains(text, "a new class") {
		t.Errorf("the page shows: %s", text)
	}
}

func TestAClosedVoteInvitesNoMoreAnswers(t *testing.T) {
	s := crowded(t, 0)
	s.do(classroom.Instruction{Verb: classroom.AskOwn, Text: "Ready?", Choices: []string{"Yes", "No"}})
	if status := newTally(s).Chrome().Status; !strings.Contains(status, "class answer a/b") {
		t.Errorf("an open vote says %q", status)
	}
	s.do(classroom.Instruction{Verb: classroom.FreezeTally})
	if status := newTally(s).Chrome().Status; status != "The vote is closed." {
		t.Errorf("a closed vote says %q", status)
	}
}

func TestAPasteThatIsCutSaysSo(t *testing.T) {
	for length, cut := range map[int]bool{class.MaxNote: false, class.MaxNote + 1: true} {
		p := &prompt{}
		p.open()
		if notice := p.Update(tea.KeyMsg{Type: tea.KeyRunes, Paste: true, Runes: []rune(strings.Repeat("語", length))}); (notice != nil) != cut {
			t.Errorf("a paste of %d characters gives %v", length, notice)
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	s := crowded(b, 1000)
	for b.Loop() {
		s.Update(refreshed(s.now))
		s.Body(78, 20)
		s.Chrome()
	}
}
