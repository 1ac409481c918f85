// Package present turns evidence into what a learner is shown.
package present

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tflab/internal/suggest"
	"tflab/internal/textfile"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/safetext"
	"tflab/labs/internal/spec"
	"tflab/labs/outcome"
	"tflab/runner/engine"
)

// Command spells an engine command as a person would type it.
func Command(e *engine.Engine, args []string) string {
	return safetext.Line(suggest.Command(append([]string{string(e.Name)}, args...)...))
}

// CommandIn spells a command as it would be typed at the top of the workspace.
func CommandIn(e *engine.Engine, root facts.Root, args []string) string {
	if root.Name() != "" {
		args = append([]string{"-chdir=" + root.Name()}, args...)
	}
	return Command(e, args)
}

// inRoot says which root something belongs to, unless that is the workspace's own folder.
func inRoot(text string, root facts.Root) string {
	if root.Name() == "" {
		return text
	}
	return text + " in " + root.Name()
}

// Run describes one command that ran on a lab's workspace.
func Run(e *engine.Engine, args []string, run *facts.Run, lab *spec.Lab) *outcome.Run {
	return describeRun(e, args, run, lab, nil)
}

// describeRun takes lanes as a scene names them. Without a lab, each loss is described by its resource type.
func describeRun(e *engine.Engine, args []string, run *facts.Run, lab *spec.Lab, lanes []string) *outcome.Run {
	applies := len(args) > 0 && (args[0] == "apply" || args[0] == "destroy")
	out := &outcome.Run{
		Command: CommandIn(e, run.Before.Root, args), Root: safetext.Line(run.Before.Root.Name()),
		OK: run.OK(), ExitCode: run.ExitCode, Summary: safetext.Line(run.Summary), JSON: safetext.Text(run.JSON),
		Planned: run.Summary != "" || len(run.Changes) > 0, Applied: applies && (run.OK() || len(run.Events) > 0),
		Problems: Problems(e, run.Problems()), Output: safetext.Text(output(run.Result, applies)),
		Unchanged: len(run.Before.State.Objects),
	}
	text := readPlanText(out.Output)
	for _, c := range run.Changed() {
		worded, lines := change(c), text.take(c)
		worded.TextFrom, worded.TextTo, worded.OnCloud = lines.from, lines.to, onCloud(lab, c)
		if out.Applied && !run.OK() && !finished(c, run.Events) {
			worded.What = "was not finished, because the apply stopped. In the plan, it " + worded.What
		}
		out.Changes = append(out.Changes, worded)
		if c.InState {
			out.Unchanged--
		}
	}
	// What destroys comes first, so that it is never below the fold.
	slices.SortStableFunc(out.Changes, func(a, b outcome.Change) int { return rank(a) - rank(b) })
	if applies && (out.Planned || !run.OK()) {
		out.Timeline, out.Effects = Timeline(run, lanes), sideEffects(run)
	}
	return out
}

// finished reports whether an apply completed each operation of a change. One that only edits state has none.
func finished(c facts.Change, events []engine.Event) bool {
	left := map[engine.Action]int{engine.Create: 1, engine.Update: 1, engine.Delete: 1, engine.Replace: 2}[c.Action]
	if c.ForgetsOld {
		left--
	}
	for _, event := range events {
		if event.Address == c.Address.String() && event.Phase == engine.Completed {
			left--
		}
	}
	return left <= 0
}

var provisioned = regexp.MustCompile(`(?m)^(\S+?):? \((local-exec)\): Executing: \[.*?"(?:-c|/C)" (".*")\]$`)

// sideEffects finds the provisioners that ran, and the files that changed though no resource stands for them.
func sideEffects(run *facts.Run) []string {
	var effects []string
	for _, m := range provisioned.FindAllStringSubmatch(run.Output, 5) {
		if command, err := strconv.Unquote(m[3]); err == nil {
			effects = append(effects, safetext.Line(m[1]+" ran "+m[2]+": "+command))
		}
	}
	managed := map[string]bool{}
	for _, o := range slices.Concat(run.Before.State.Objects, run.After.State.Objects) {
		managed[facts.FileOf(o.Attributes)] = true
	}
	for _, name := range run.Before.Files.Changed(run.After.Files) {
		if file, exists := run.After.Files[name]; exists && len(effects) > 0 && !managed[name] && !filetree.IsState(name) && !filetree.IsInternal(name) {
			effects = append(effects, safetext.Line(name)+" now holds: "+brief(textfile.Decode(file.Data)))
		}
	}
	return effects
}

func rank(c outcome.Change) int {
	if c.Destroys {
		return 0
	}
	return 1
}

// output puts the plan as `show` prints it in place of the stream's terse lines.
func output(r *engine.Result, applied bool) string {
	if r.Text == "" {
		return r.Output
	}
	text := strings.TrimSpace(r.Text) + "\n"
	for _, d := range r.Diagnostics {
		if !strings.Contains(text, d.Summary) && (!applied || !strings.Contains(r.Output, d.Summary)) {
			text += "\n" + d.String()
		}
	}
	if applied {
		text += "\n" + planned.ReplaceAllString(r.Output, "")
	}
	return text
}

var planned = regexp.MustCompile(`(?m)^(.*: Plan to .*|Plan: .*)\n`)
