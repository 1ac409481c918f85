package lab

import (
	"slices"
	"strings"

	"tflab/labs/outcome"
	"tflab/tui/internal/draw"
	"tflab/tui/internal/theme"
	"tflab/tui/internal/ui"
)

// roots is which root module the plan, an apply and a typed command are about, in a lab that has several.
type roots struct {
	// current is empty if the workspace is the one root.
	current string
	// lastFile is the file that was shown last in each.
	lastFile map[string]string
}

func (s *screen) hasRoots() bool { return len(s.lesson.RootNames) > 1 }

// followRoot makes the root of the file in the code pane the current one. A file that lies in none leaves it as it is.
func (s *screen) followRoot() ui.Request {
	names, root := s.lesson.RootNames, s.roots.current
	if dir, _, _ := strings.Cut(s.file().Path, "/"); slices.Contains(names, dir) && s.plan.phase == browsing {
		if s.roots.lastFile == nil {
			s.roots.lastFile = map[string]string{}
		}
		root, s.roots.lastFile[dir] = dir, s.file().Path
	} else if len(names) == 0 {
		root = ""
	} else if !slices.Contains(names, root) {
		root = names[0]
	}
	return s.enterRoot(root)
}

func (s *screen) enterRoot(root string) ui.Request {
	if root == s.roots.current {
		return nil
	}
	s.roots.current, s.plan.full, s.plan.cursor = root, nil, 0
	s.plan.job.Drop()
	s.bench.scrolls[planPane], s.bench.scrolls[textPane] = ui.Scroll{}, ui.Scroll{}
	if s.grade.verdict == nil || s.grade.job.Running() {
		return nil // the verdict will ask for the plan
	}
	return s.planInFull()
}

// nextRoot shows the next root's code: the file that was left there, or else its main.tf, or else its first.
func (s *screen) nextRoot() ui.Request {
	root := neighbour(s.lesson.RootNames, s.roots.current, 1)
	candidates := []string{s.roots.lastFile[root], root + "/main.tf"}
	for _, file := range s.files.all {
		if strings.HasPrefix(file.Path, root+"/") {
			candidates = append(candidates, file.Path)
		}
	}
	at := slices.IndexFunc(candidates, func(path string) bool { return s.files.index(path) >= 0 })
	if at < 0 {
		return ui.Notice("The folder " + root + " has no files left. Press u to undo the last step, or R to go back to the start.")
	}
	s.show(candidates[at])
	return s.enterRoot(root)
}

// verdictPlan is a root's plan as the grade saw it, or nil.
func (s *screen) verdictPlan(root string) *outcome.Run {
	v := s.grade.verdict
	if v == nil {
		return nil
	}
	if at := slices.IndexFunc(v.RootPlans, func(run *outcome.Run) bool { return run.Root == root }); at >= 0 {
		return v.RootPlans[at]
	}
	return v.Plan
}

// problemsIn are the errors that stop a root's plan.
func (s *screen) problemsIn(root string) []outcome.Problem {
	return slices.DeleteFunc(slices.Clone(s.grade.problems()), func(p outcome.Problem) bool { return p.Root != root })
}

// rootsLines sums up every root's plan, so that one which is out of view can't destroy something unseen.
func (s *screen) rootsLines(width int) []string {
	if !s.hasRoots() {
		return nil
	}
	var parts []string
	for _, root := range s.lesson.RootNames {
		run, name := s.verdictPlan(root), root
		if root == s.roots.current {
			name = theme.Title.Render("[" + root + "]")
		}
		badge := planBadge(run, s.problemsIn(root))
		if badge == "" && run != nil {
			badge = theme.Dim.Render("no changes")
		}
		parts = append(parts, strings.TrimSpace(name+" "+badge))
	}
	return draw.Wrap(strings.Join(append(parts, theme.Dim.Render("r switches")), theme.Dim.Render(" · ")), width)
}

// inRoot names the current root after some words, if there are several.
func (s *screen) inRoot(words string) string {
	if !s.hasRoots() {
		return words
	}
	return words + " in " + s.roots.current
}

func (s *screen) ownershipWarnings() []string {
	if s.grade.verdict == nil {
		return nil
	}
	return s.grade.verdict.Ownership
}
