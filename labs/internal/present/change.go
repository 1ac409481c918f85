package present

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/dustin/go-humanize/english"

	"tflab/labs/internal/facts"
	"tflab/labs/internal/safetext"
	"tflab/labs/outcome"
	"tflab/runner/engine"
)

var actionWords = map[engine.Action]struct{ symbol, state string }{
	engine.Create:  {"+", "added"},
	engine.Update:  {"~", "updated"},
	engine.Replace: {"±", "new object"},
	engine.Delete:  {"-", "dropped"},
	engine.Forget:  {".", "dropped"},
	engine.Move:    {">", "renamed"},
	engine.Import:  {"<", "added"},
}

var orderWords = map[facts.Order]struct{ symbol, note string }{
	facts.DestroyFirst: {"-/+", "destroys first"},
	facts.CreateFirst:  {"+/-", "creates first"},
}

// forgettingSymbols are those of a replacement that forgets the old object.
var forgettingSymbols = map[facts.Order]string{facts.DestroyFirst: "./+", facts.CreateFirst: "+/."}

var codeWords = map[facts.InCode]string{facts.Declared: "declared", facts.InRemovedBlock: "removed", facts.KeyGone: "key gone"}

var reasonWords = map[facts.Reason]string{
	facts.Triggered: "caused by replace_triggered_by",
	facts.Requested: "requested with -replace",
	facts.Tainted:   "it is tainted",
}

func change(c facts.Change) outcome.Change {
	words := actionWords[c.Action]
	out := outcome.Change{
		Symbol: cmp.Or(orderWords[c.Order].symbol, words.symbol), Action: string(c.Action), Address: safetext.Line(c.Address.String()),
		Code: cmp.Or(codeWords[c.Code], "no block"), State: words.state, Disk: string(c.Effect),
		Destroys: c.Destroys(), Effect: c.Effect, File: safetext.Line(c.File),
		What: safetext.Line(what(c)), Why: safetext.Line(why(c)),
		Source: outcome.Place{File: safetext.Text(c.Source.File), Line: c.Source.Line},
	}
	if c.ForgetsOld {
		out.Symbol = cmp.Or(forgettingSymbols[c.Order], words.symbol)
	}
	if c.Effect != outcome.NoFile {
		out.Disk += " " + cmp.Or(out.File, "a file")
	}
	if c.Action == engine.Create && c.InState {
		out.State = "new object"
	}
	for _, note := range notes(c) {
		out.Notes = append(out.Notes, safetext.Line(note))
	}
	return out
}

// notes say why a change happens, and what may surprise about it.
func notes(c facts.Change) []string {
	var notes []string
	add := func(applies bool, note string) {
		if applies {
			notes = append(notes, note)
		}
	}
	reason, hasReason := reasonWords[c.Reason]
	add(c.MovedFrom != "", "was "+c.MovedFrom)
	add(c.Importing && c.Action != engine.Import, "imported first")
	add(c.Deposed, "a deposed object, left by a replacement that failed")
	add(c.ForgetsOld, "forgets the old object")
	add(c.Order != facts.UnknownOrder && !c.ForgetsOld, orderWords[c.Order].note)
	add(hasReason, reason)
	add(!hasReason && len(c.Forcing) > 0, "forced by "+english.WordSeries(c.Forcing, "and"))
	for _, d := range c.Differences {
		notes = append(notes, fmt.Sprintf("%s: %s → %s", d.Path, brief(d.Before), brief(d.After)))
	}
	add(c.Renames, "writes "+cmp.Or(c.NewFile, "a new name"))
	add(c.Order == facts.CreateFirst && c.Effect == outcome.Deletes && !c.Renames, "old and new share one filename")
	add(c.ForgetsOld && c.Effect == outcome.Rewrites, "the new object overwrites its file")
	add(c.ForgetsOld && c.Effect == outcome.Keeps && c.NewFile == "", "a new object with the same filename overwrites it")
	add(c.Action == engine.Create && c.InState, "its file is gone or was edited, so its provider counts it as deleted")
	return notes
}

// brief spells a value from state or from a plan in at most 30 characters.
func brief(value any) string {
	text, isText := value.(string)
	if !isText || text == "" {
		encoded, _ := json.Marshal(value)
		text = string(encoded)
	}
	if runes := []rune(safetext.Line(text)); len(runes) > 30 {
		return string(runes[:29]) + "…"
	}
	return safetext.Line(text)
}
