package lab

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"tflab/tui/internal/draw"
	"tflab/tui/internal/editor"
	"tflab/tui/internal/env"
	"tflab/tui/internal/screen/quiz"
	"tflab/tui/internal/ui"
)

// maxScroll is more rows than any pane has.
const maxScroll = 1 << 20

func (s *screen) press(msg tea.KeyMsg) ui.Request {
	switch {
	case key.Matches(msg, taskScrollKey):
		s.scrollTask()
		return nil
	case s.files.name != nil:
		return s.pressInName(msg)
	case s.code.editing():
		return s.pressInEditor(msg)
	case msg.Paste:
		return ui.Notice("Nothing was pasted. Press e to edit, and then paste.")
	}
	closing, taken := s.pressInApply(msg)
	if taken {
		return closing
	}
	if s.focus() == filesPane && s.dir != "" {
		if request, taken := s.pressInFiles(msg); taken {
			return request
		}
	}
	if s.arrange(msg) || s.move(msg) {
		return nil
	}
	return s.command(msg)
}

func (s *screen) scrollTask() {
	scroll := &s.bench.scrolls[taskPane]
	if !scroll.More() {
		*scroll = ui.Scroll{}
		return
	}
	scroll.By(max(1, s.bench.placed[0].Height-1))
}

// arrange handles the keys that change what is in view, and reports whether it was one.
func (s *screen) arrange(msg tea.KeyMsg) bool {
	switch b := &s.bench; {
	case key.Matches(msg, paneKey):
		s.nextPane(1)
	case key.Matches(msg, paneBackKey):
		s.nextPane(-1)
	case key.Matches(msg, zoomKey):
		b.zoomed = !b.zoomed && b.hasColumns()
	case key.Matches(msg, ui.Back) && b.zoomed:
		b.zoomed = false
	case key.Matches(msg, ui.Back) && s.backStaysHere():
		b.focusOn(codePane)
	case key.Matches(msg, planKey):
		b.focusOn(planPane)
		b.zoomed = b.hasColumns()
	case key.Matches(msg, rawKey):
		s.toggleText()
	case key.Matches(msg, filesKey):
		b.focusOn(filesPane)
		b.reveal(filesPane)
	case key.Matches(msg, stateKey):
		b.focusOn(statePane)
	case key.Matches(msg, historyKey):
		b.focusOn(historyPane)
	case key.Matches(msg, nextFileKey):
		s.showNext(1)
	case key.Matches(msg, lastFileKey):
		s.showNext(-1)
	case key.Matches(msg, nextTabKey):
		s.nextTab(1)
	case key.Matches(msg, lastTabKey):
		s.nextTab(-1)
	default:
		return false
	}
	return true
}

// toggleText brings Terraform's own text into view, or closes it if it is in view.
func (s *screen) toggleText() {
	b := &s.bench
	wasShown := b.shows(textPane)
	if wasShown || !b.textOpen() {
		b.textToggled = !b.textToggled
	}
	if b.reveal(textPane); !wasShown {
		b.focusOn(textPane)
	} else if len(b.visited) > 0 && b.visited[len(b.visited)-1] == textPane {
		b.focusOn(planPane)
	}
}

// move handles an arrow or a paging key in the pane that has the focus, and reports whether it was one.
func (s *screen) move(msg tea.KeyMsg) bool {
	focus := s.focus()
	l := s.list(focus, s.bench.width)
	if focus == textPane || len(l.rows) < 2 || focus == planPane && !key.Matches(msg, ui.Up, ui.Down) {
		return s.bench.scrolls[focus].Update(msg)
	}
	row := l.cursor
	if !ui.Move(msg, &row, len(l.rows)) {
		return false
	}
	if row == l.cursor && focus == planPane {
		return s.bench.scrolls[focus].Update(msg) // there may be more above the first row, or below the last
	}
	s.choose(focus, row)
	return true
}

// choose moves a pane's cursor, and the other panes follow it.
func (s *screen) choose(p pane, row int) {
	switch s.bench.reveal(p); p {
	case codePane:
		s.editor().MoveTo(editor.Position{Line: row})
		s.files.chosen = true
	case planPane:
		s.plan.cursor = row
		s.bench.reveal(textPane)
		if places := s.places(); row < len(places) {
			s.goTo(places[row])
		}
	case checksPane:
		if checks := s.grade.checks(); row < len(checks) {
			s.grade.chosen = checks[row].ID
		}
	case filesPane:
		if row < len(s.files.all) {
			s.show(s.files.all[row].Path)
		}
	case historyPane:
		s.history.cursor = row
	}
}

func (s *screen) command(msg tea.KeyMsg) ui.Request {
	is := func(k key.Binding) bool { return key.Matches(msg, k) }
	switch graded := !s.lesson.Sandbox; {
	case is(ui.Back):
		return ui.Pop
	case is(lessonKey) && s.lesson.Track != "":
		return ui.Replace(s.env.Lesson(s.lesson, 0))
	case is(taskKey):
		return s.cover(env.Page(s.path("Task"), s.lesson.Task))
	case is(cloudKey) && s.lesson.Cloud != nil:
		return s.cover(s.cloudScreen())
	case is(mouseKey):
		return s.toggleMouse()
	case s.dir == "" && is(checkKey):
		return s.Init()
	case s.dir == "":
	case is(answerKey) && s.isQuiz(), is(alsoAnswerKey) && len(s.openQuestions()) > 0:
		return s.answer()
	case is(ui.Enter):
		return s.enter()
	case is(editKey):
		s.goToError()
		return s.startEditing()
	case is(ownEditorKey):
		s.goToError()
		return s.editOutside()
	case is(rootKey) && s.hasRoots():
		return s.nextRoot()
	case is(formatKey):
		return s.format()
	case is(applyKey):
		return s.prepareApply()
	case is(jsonKey):
		return s.showJSON()
	case is(commandKey):
		return s.cover(newConsole(s, ""))
	case is(initKey):
		return s.cover(newConsole(s, "init"))
	case is(shellKey):
		return s.shell()
	case is(checkKey):
		return s.check(true)
	case is(nextKey) && (s.grade.passed || s.lesson.Drill != nil):
		return s.env.AfterLab(s.lesson.Lab).Go()
	case is(showcaseKey) && s.offersShowcase():
		return s.cover(newShowcase(s))
	case is(hintKey) && graded:
		return s.cover(&hintScreen{lab: s, check: s.grade.chosen})
	case is(solutionKey) && graded:
		return s.cover(newSolution(s))
	case is(undoKey):
		return s.undo()
	case is(redoKey):
		return s.redo()
	case is(goBackKey) && s.grade.goBackCheck() != nil:
		return s.restore(s.grade.goBackCheck().GoBackTo)
	case is(starterKey) && !graded:
		return s.cover(s.env.ChooseStarter())
	case is(resetKey), is(upgradeKey) && s.env.Tutor.Outdated(s.lesson.ID):
		return s.reset(is(upgradeKey))
	}
	return nil
}

// enter opens what is chosen in the pane that has the focus.
func (s *screen) enter() ui.Request {
	switch focus, at := s.focus(), s.grade.cursor(); {
	case focus == historyPane:
		return s.restoreChosen()
	case (focus == planPane || focus == textPane) && len(s.places()) > 0:
		return s.jumpToBlock()
	case s.isQuiz():
		return s.answer()
	case s.grade.passed:
		return s.env.AfterLab(s.lesson.Lab).Go()
	case at >= 0:
		return s.cover(newWhy(s, s.grade.checks()[at]))
	}
	s.bench.focusOn(planPane)
	return nil
}

func (s *screen) answer() ui.Request {
	return s.cover(quiz.New(s.env, s.lesson.ID, s.path(), s.openQuestions(), nil))
}

func (s *screen) showJSON() ui.Request {
	run := s.runInFull()
	if run == nil || run.JSON == "" {
		return ui.Notice("There is no saved plan to show as JSON until the code has been planned without errors.")
	}
	return s.cover(&ui.Pager{Path: s.path("show -json"), Draw: func(width int) []string { return draw.Raw(planJSON(run.JSON), width) }})
}

func (s *screen) toggleMouse() ui.Request {
	if s.bench.mouseReleased = !s.bench.mouseReleased; s.bench.mouseReleased {
		return ui.Notice("The mouse now selects text. Press m to use it in the panes again.")
	}
	return ui.Notice("The mouse now scrolls and chooses in the panes.")
}
