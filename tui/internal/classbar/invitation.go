package classbar

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"tflab/internal/classroom"
	"tflab/labs/class"
	"tflab/labs/tutor"
	"tflab/tui/internal/screen/practice"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// invitation is something that the instructor asks everyone to do: answer, drill, or go to a lab.
type invitation struct {
	stamp      int64
	text, keys string
	// waiting is set until the learner has accepted it, hidden it, or done it anyway.
	waiting bool
	accept  func() ui.Request
}

// invitation gives the one that the follow key accepts: the newest that is waiting, or else the newest.
func (b *bar) invitation() (invitation, bool) {
	room := b.status.Room
	var all []invitation
	if room.Pointer.Text != "" {
		all = append(all, b.toLab(room.Pointer))
	}
	if room.Drill.Stamp != 0 {
		all = append(all, b.toDrill(room.Drill))
	}
	if room.Poll.Stamp != 0 {
		all = append(all, b.toVote(room))
	}
	if len(all) == 0 {
		return invitation{}, false
	}
	slices.SortFunc(all, func(x, y invitation) int { return cmp.Compare(y.stamp, x.stamp) })
	for _, inv := range all {
		if inv.waiting && !b.dismissed[inv.stamp] {
			return inv, true
		}
	}
	all[0].waiting = false
	return all[0], true
}

// lacking is an invitation that this copy of tflab can't follow.
func lacking(stamp int64, what string) invitation {
	text := what + " " + classroom.NotInCourse + "."
	return invitation{stamp, text, "x hides", true, func() ui.Request { return ui.Notice(text) }}
}

func (b *bar) toLab(pointer class.Notice) invitation {
	lab, err := b.env.Tutor.Course().Lab(pointer.Text)
	if err != nil {
		return lacking(pointer.Stamp, fmt.Sprintf("The instructor points to %q, which", pointer.Text))
	}
	return invitation{pointer.Stamp, "Everyone to " + theme.Bold.Render(lab.Title) + ".", "@ goes there, x hides", lab.ID != b.env.Current,
		func() ui.Request { return ui.IfIdle(func() ui.Request { return b.env.Open(lab.ID) }) }}
}

func (b *bar) toDrill(drill classroom.Drill) invitation {
	inv := invitation{stamp: drill.Stamp, text: "Everyone takes the placement test.", keys: "@ starts, x hides", waiting: !b.status.Drilled}
	screen := func() ui.Screen { return practice.NewPlacement(b.env) }
	if drill.Topic != "" {
		if _, err := b.env.Tutor.Course().Topic(drill.Topic); err != nil {
			return lacking(drill.Stamp, "The room's drill")
		}
		inv.text = "There is a drill for everyone."
		screen = func() ui.Screen {
			return practice.NewSession(b.env, tutor.PracticeOptions{Topic: drill.Topic, Seed: &drill.Seed})
		}
	}
	inv.accept = func() ui.Request { return ui.IfIdle(func() ui.Request { return ui.Open(screen()) }) }
	return inv
}

func (b *bar) toVote(room class.Room) invitation {
	q := b.question
	if q == nil {
		return lacking(room.Poll.Stamp, "The room's question")
	}
	vote := func(choice string) {
		b.change(func(context.Context) error { return b.member.Vote(room.Poll, choice) })
	}
	return invitation{room.Poll.Stamp, "There is a question for the room.", "@ answers, x hides", b.status.Vote == "",
		func() ui.Request { return ui.Push(newPoll(*q, vote)) }}
}
