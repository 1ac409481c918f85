package board

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"tflab/internal/classroom"
	"tflab/labs/class"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/headcount"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

func (s *Screen) writeNote() ui.Request {
	p := &prompt{title: "Send a note", verb: "send"}
	p.above = func(width, _ int) []string {
		lines := draw.Wrap("Everyone sees it on their own screen.", width)
		if last := s.now.Room.Note.Text; last != "" {
			lines = append(lines, draw.Wrap(theme.Dim.Render("It replaces “"+last+"”. An empty note takes that back."), width)...)
		}
		return lines
	}
	p.submit = func(text string) ui.Request {
		return s.closeAfter(classroom.Instruction{Verb: classroom.SendNote, Text: text})
	}
	return p.open()
}

// writePoll takes a question, and then a choice on each line until an empty one.
func (s *Screen) writePoll() ui.Request {
	poll := classroom.Instruction{Verb: classroom.AskOwn}
	p := &prompt{title: "A question of your own", verb: "go on"}
	p.above = func(width, _ int) []string {
		if poll.Text == "" {
			return draw.Wrap("What do you want to ask the room?", width)
		}
		lines := draw.Wrap(theme.Bold.Render(poll.Text), width)
		for i, choice := range poll.Choices {
			lines = append(lines, draw.Cut("  "+classroom.ChoiceID(i)+") "+choice, width))
		}
		next := "Type another choice."
		if len(poll.Choices) == 0 {
			next = "Type the first choice, or leave the line empty for Yes and No."
		} else if len(poll.Choices) > 1 {
			next = "Type another choice, or leave the line empty to ask the room."
		}
		return draw.Stack(lines, draw.Wrap(next, width))
	}
	p.submit = func(text string) ui.Request {
		p.input.Reset()
		switch text = strings.TrimSpace(text); {
		case poll.Text == "":
			poll.Text = text
			return nil
		case text != "":
			if poll.Choices = append(poll.Choices, text); len(poll.Choices) < classroom.MaxChoices {
				return nil
			}
		case len(poll.Choices) == 0:
			poll.Choices = []string{"Yes", "No"}
		}
		return s.closeAfter(poll)
	}
	return p.open()
}

func (s *Screen) pickCountdown() ui.Request {
	items := []item{{text: "A break", pick: func() ui.Request { return s.askMinutes("", 10) }}}
	if s.now.Room.Countdown.Showing(time.Now()) {
		items = append([]item{s.instruction("Stop the countdown", classroom.Instruction{Verb: classroom.StopCountdown})}, items...)
	}
	return s.offer(&picker{title: "Start a countdown", verb: "choose", lead: items, items: s.labItems(func(lab string) ui.Request {
		lesson, err := s.Tutor.Lesson(lab)
		if err != nil {
			return ui.Fail(err)
		}
		return s.askMinutes(lab, cmp.Or(lesson.Minutes, 10))
	})})
}

func (s *Screen) askMinutes(lab string, usual int) ui.Request {
	question := "How many minutes does the break last?"
	if lab != "" {
		question = "How many minutes are there for " + theme.Bold.Render(s.labTitle(lab)) + "? Everyone is also pointed to it."
	}
	p := &prompt{title: "Start a countdown", verb: "start"}
	p.above = func(width, _ int) []string {
		return draw.Wrap(fmt.Sprintf("%s\nAn empty line means %d.", question, usual), width)
	}
	p.submit = func(text string) ui.Request {
		minutes, err := strconv.ParseInt(cmp.Or(strings.TrimSpace(text), strconv.Itoa(usual)), 10, 16)
		if err != nil {
			return ui.Notice("Type a whole number of minutes, such as 10.")
		}
		return s.closeAfter(classroom.Instruction{Verb: classroom.CountDown, Owner: lab, Length: time.Duration(minutes) * time.Minute})
	}
	return p.open()
}

func (s *Screen) pickDrill() ui.Request {
	p := &picker{title: "Give everyone the same drill", verb: "give"}
	if s.now.Room.Drill.Stamp != 0 {
		p.lead = append(p.lead, s.instruction("End the drill", classroom.Instruction{Verb: classroom.EndDrill}))
	}
	for _, topic := range s.Tutor.Course().Topics {
		it := s.instruction(topic.Title, classroom.Instruction{Verb: classroom.GiveDrill, Topic: topic.ID})
		it.aside = topic.ID
		for _, lab := range topic.Labs {
			it.labs = append(it.labs, lab.ID)
		}
		p.items = append(p.items, it)
	}
	if len(p.items) > 0 {
		p.lead = append(p.lead, s.instruction("The placement test", classroom.Instruction{Verb: classroom.GiveDrill}))
	}
	return s.offer(p)
}

// room is what the learners have before them.
func (s *Screen) room(width int) (lines []string) {
	add := func(label, text string) { lines = append(lines, draw.Cut(theme.Dim.Render(label)+text, width)) }
	room, present := s.now.Room, headcount.Present(s.now.Learners)
	if room.Pointer.Text != "" {
		add("Pointing to: ", s.labTitle(room.Pointer.Text))
	}
	if n := headcount.PresentWith(s.now.Learners, func(l class.Learner) bool { return len(l.Lacks) > 0 }); n > 0 {
		add("", theme.Warn.Render(fmt.Sprintf("! %d of %d can't open a lab that you chose, because their tflab lacks it.", n, present)))
	}
	if countdown := room.Countdown; countdown.Showing(time.Now()) {
		add("Time left: ", theme.Title.Render(timeLeft(countdown))+" for "+s.countedDown())
	}
	if room.Note.Text != "" {
		add("Note: ", room.Note.Text)
	}
	if topic, err := s.Tutor.Course().Topic(room.Drill.Topic); room.Drill.Topic != "" && err == nil {
		add("Drill: ", fmt.Sprintf("%d of %d are done, %d of them right with no help. %s", s.now.Drilled, present, s.now.Unaided, topic.Title))
	} else if room.Drill.Stamp != 0 {
		add("Placement test: ", fmt.Sprintf("%d of %d are done.", s.now.Drilled, present))
	}
	if room.Poll.Stamp != 0 {
		add("Question: ", fmt.Sprintf("%d of %d have answered. Press a for the tally.", headcount.Answers(s.now.Tally), present))
	}
	if n := headcount.PresentWith(s.now.Learners, func(l class.Learner) bool { return l.Outdated }); n > 0 && (room.Drill.Stamp != 0 || room.Own.Prompt != "") {
		add("", theme.Warn.Render(fmt.Sprintf("! %d of %d have an older tflab, which shows no drill and no poll of yours.", n, present)))
	}
	return lines
}
