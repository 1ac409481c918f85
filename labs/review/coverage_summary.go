package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
)

// Summary says what was read, what was assumed and what was not looked at, in a few short paragraphs.
func (r *TreeReport) Summary() []string {
	roles := map[Role]int{}
	var assumedRoots, assumedChildren []string
	for _, m := range r.Modules {
		roles[m.Role]++
		name := m.Path
		if name == "." {
			name = "the top folder"
		}
		switch {
		case m.Reason == ByDefault:
			assumedRoots = append(assumedRoots, name)
		case m.Role == RoleChild && (m.Reason == ByPath || m.Reason == ByExamples):
			assumedChildren = append(assumedChildren, name)
		}
	}
	read := fmt.Sprintf("Read %s in %s", english.Plural(r.Files, "file", ""), english.Plural(r.Folders, "folder", ""))
	var judged []string
	for _, role := range []Role{RoleRoot, RoleChild} {
		if roles[role] > 0 {
			judged = append(judged, english.Plural(roles[role], string(role)+" module", ""))
		}
	}
	if r.Exempt > 0 {
		read += fmt.Sprintf(" (%d exempt, as examples or tests)", r.Exempt)
	}
	all := []string{read + "."}
	if c := r.Since; c != nil && c.MergeBase {
		all = append(all, fmt.Sprintf("Compared with commit %.7s, where this branch left %s.", c.Commit, c.Revision))
	} else if c != nil {
		all = append(all, fmt.Sprintf("Compared with %s (commit %.7s).", c.Revision, c.Commit))
	}
	if len(judged) > 0 {
		all = append(all, strings.Join(slices.Concat([]string{"Judged " + english.WordSeries(judged, "and") + "."},
			assumption(assumedRoots, "root", "--child"), assumption(assumedChildren, "child", "--root")), " "))
	}
	all = append(all, r.notSeen())
	if r.Silenced > 0 {
		all = append(all, "Comments silenced "+english.Plural(r.Silenced, "finding", "")+".")
	}
	return all
}

func assumption(names []string, role, flag string) []string {
	switch len(names) {
	case 0:
		return nil
	case 1:
		return []string{fmt.Sprintf("Assumed that %s is a %s module; if it is not, name it with %s.", names[0], role, flag)}
	}
	return []string{fmt.Sprintf("Assumed that %s are %s modules; if one is not, name it with %s.", some(names), role, flag)}
}

func (c Coverage) notSeen() string {
	var things []string
	for _, spot := range c.NotSeen {
		switch spot {
		case StateAndPlan:
			things = append(things, "the state and the plan (use --plan)")
		case Renames:
			things = append(things, "renamed or deleted blocks (use --since)")
		case ChangedValues:
			things = append(things, "changed arguments, which can replace an object", "changes to a count or for_each that is not literal")
		case RemoteModules:
			things = append(things, "the code behind "+english.Plural(c.remoteCalls(), "call to a remote module", "calls to remote modules"))
		}
	}
	return "Not looked at: " + strings.Join(things, "; ") + "."
}
