package lab

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"

	"tflab/tui/internal/ui"
)

var (
	paneKey       = ui.Key("pane", "tab")
	paneBackKey   = ui.Key("", "shift+tab")
	zoomKey       = ui.Key("zoom", "z")
	nextFileKey   = ui.Key("next file", "]")
	lastFileKey   = ui.Key("previous file", "[")
	nextTabKey    = ui.Key("next tab", "right")
	lastTabKey    = ui.Key("previous tab", "left")
	editKey       = ui.Key("edit", "e")
	ownEditorKey  = ui.Key("edit in your own editor", "E")
	formatKey     = ui.Key("format the code", "F")
	filesKey      = ui.Key("files", "f")
	rootKey       = ui.Key("other root", "r")
	stateKey      = ui.Key("code, state and disk", "w")
	historyKey    = ui.Key("history", "H")
	planKey       = ui.Key("plan", "p")
	rawKey        = ui.Key("raw output", "o")
	jsonKey       = ui.Key("JSON", "J")
	applyKey      = ui.Key("apply", "a")
	commandKey    = ui.Key("command", ":")
	initKey       = ui.Key("init", "i")
	shellKey      = ui.Key("shell", "s")
	checkKey      = ui.Key("check", "c")
	hintKey       = ui.Key("hint", "h")
	solutionKey   = ui.Key("solution", "S")
	showcaseKey   = ui.Key("see it work", "v")
	undoKey       = ui.Key("undo", "u")
	goBackKey     = ui.Key("go back", "b")
	redoKey       = ui.Key("redo", "U", "ctrl+r")
	resetKey      = ui.Key("reset to the start", "R")
	upgradeKey    = ui.Key("start the lab's new version", "N")
	starterKey    = ui.Key("start from a lab", "N")
	lessonKey     = ui.Key("lesson", "l")
	taskKey       = ui.Key("the whole task", "t")
	taskScrollKey = ui.Key("scroll the task", "ctrl+t")
	mouseKey      = ui.Key("let the mouse select text", "m")
	answerKey     = ui.Key("answer the questions", "a")
	// Where there is code to write too, a is apply.
	alsoAnswerKey = ui.Key("answer the questions", "A")
	nextKey       = ui.Key("next", "n")
)

// keys puts first whatever the learner is likeliest to need now. Where a key has two meanings, the first is the one that holds.
func (s *screen) keys() []key.Binding {
	switch {
	case s.files.name != nil:
		return []key.Binding{ui.Relabel(runKey, "done"), ui.Relabel(leaveKey, "cancel")}
	case s.code.editing():
		return editingKeys
	case s.plan.phase != browsing:
		return s.applyKeys()
	}
	all := slices.Concat(s.paneKeys(), s.urgentKeys(), []key.Binding{editKey, paneKey, applyKey})
	if s.hasRoots() {
		all = append(all, rootKey)
	}
	switch {
	case s.lesson.Sandbox:
		all = append(all, starterKey, undoKey)
	case s.lesson.Drill != nil:
		all = append(all, hintKey, undoKey, ui.Relabel(nextKey, "skip"), ui.Relabel(ui.Back, "stop"))
	default:
		all = append(all, hintKey, undoKey, lessonKey)
	}
	all = append(all, filesKey, commandKey, ui.Back, planKey, rawKey, historyKey)
	if s.bench.hasColumns() {
		all = append(all, zoomKey)
	}
	if !s.lesson.Sandbox {
		all = append(all, checkKey, solutionKey, taskKey)
	}
	if s.lesson.Cloud != nil {
		all = append(all, cloudKey)
	}
	if !s.grade.passed && s.grade.cursor() >= 0 {
		all = append(all, ui.Relabel(ui.Enter, "why a check fails"))
	}
	all = append(all, nextTabKey, nextFileKey, lastFileKey, formatKey, ownEditorKey, stateKey, jsonKey, initKey, shellKey, redoKey, resetKey, mouseKey)
	var keys []key.Binding
	for _, k := range all {
		if !slices.ContainsFunc(keys, func(earlier key.Binding) bool { return earlier.Help().Key == k.Help().Key }) {
			keys = append(keys, k)
		}
	}
	return keys
}

// paneKeys are those that have a meaning of their own in the pane that has the focus.
func (s *screen) paneKeys() []key.Binding {
	var keys []key.Binding
	switch focus := s.focus(); {
	case focus == filesPane:
		return []key.Binding{openKey, newKey, renameKey, deleteKey, viewKey, ui.Back}
	case focus == historyPane:
		keys = []key.Binding{ui.Relabel(ui.Enter, "go back to just before this")}
	case (focus == planPane || focus == textPane) && len(s.places()) > 0:
		keys = []key.Binding{ui.Relabel(ui.Enter, "go to its block"), rawKey}
	}
	if s.backStaysHere() {
		keys = append(keys, ui.Back)
	}
	return keys
}

// backStaysHere reports whether the back key leaves a pane that fills the window, and not the lab.
func (s *screen) backStaysHere() bool {
	return s.bench.zoomed || !s.bench.hasColumns() && (s.focus() == planPane || s.focus() == textPane)
}

func (s *screen) urgentKeys() []key.Binding {
	var keys []key.Binding
	switch v, problems := s.grade.verdict, s.problemsIn(s.roots.current); {
	case v == nil:
	case v.Passed && s.offersShowcase():
		keys = []key.Binding{nextKey, showcaseKey}
	case v.Passed:
		keys = []key.Binding{nextKey}
	case s.isQuiz():
		keys = []key.Binding{answerKey, hintKey, lessonKey, ui.Back}
	case len(problems) > 0 && problems[0].NeedsInit:
		keys = []key.Binding{initKey}
	case len(s.openQuestions()) > 0:
		keys = []key.Binding{alsoAnswerKey}
	case v.Deferred:
		keys = []key.Binding{checkKey}
	}
	if s.grade.goBackCheck() != nil {
		keys = append(keys, goBackKey)
	}
	return keys
}

func (s *screen) offersShowcase() bool { return s.grade.passed && s.lesson.Showcase != "" }
