package classroom

import "time"

// Instruction is one thing that the instructor does. Its Verb says which other fields count.
type Instruction struct {
	Verb    Verb
	Learner string
	// Owner is a lab or, for a quiz's question, a track.
	Owner, Question string
	Text            string
	Choices         []string
	Topic           string
	Length          time.Duration
}

// Verb is the kind of an Instruction.
type Verb string

// The verbs, and the fields that each reads.
const (
	SendNote      Verb = "send-note"      // Text, which is empty to take the note back
	PointTo       Verb = "point-to"       // Owner, which is empty to stop pointing
	Ask           Verb = "ask"            // Owner and Question
	AskOwn        Verb = "ask-own"        // Text and Choices
	FreezeTally   Verb = "freeze-tally"   // no field
	EndPoll       Verb = "end-poll"       // no field
	CountDown     Verb = "count-down"     // Length, and Owner, which is empty for a break
	StopCountdown Verb = "stop-countdown" // no field
	GiveDrill     Verb = "give-drill"     // Topic, which is empty for the placement test
	EndDrill      Verb = "end-drill"      // no field
	Reply         Verb = "reply"          // Learner and Text
	LowerHand     Verb = "lower-hand"     // Learner
	Project       Verb = "project"        // Learner, who is empty to take their work off the projector
	HideNames     Verb = "hide-names"     // no field
	ShowNames     Verb = "show-names"     // no field
)
