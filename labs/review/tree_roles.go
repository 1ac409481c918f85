package review

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A role is what a folder is for. Most false alarms come from judging one as another.
type role int

const (
	root role = iota
	module
	example
	fixture
)

func (f *folder) exempt() bool { return f.role == example || f.role == fixture }

var shelves = map[string]role{
	"example": example, "examples": example, "sample": example, "samples": example, "codelabs": example,
	"test": fixture, "tests": fixture, "testdata": fixture, "test-fixtures": fixture,
	"fixture": fixture, "fixtures": fixture, "e2e": fixture,
}

// roleByPath tells whether a directory is among the examples or the tests. Any other is a root so far.
func (t *tree) roleByPath(dir string) role {
	parent := t.top
	for name := range strings.SplitSeq(t.rel(dir), "/") {
		if r, ok := shelves[strings.ToLower(strings.Trim(name, "_"))]; ok && !t.isEnvironment(parent, name) {
			return r
		}
		parent = filepath.Join(parent, name)
	}
	return root
}

var environmentName = regexp.MustCompile(`(?i)^(prod|production|prd|preprod|live|staging|stage|stg|uat|dev|development)([-_].*)?$`)

// isEnvironment tells where "test" or "e2e" is a real environment, and not a test suite.
func (t *tree) isEnvironment(parent, name string) bool {
	if name != "test" && name != "e2e" {
		return false
	}
	dir := filepath.Join(parent, name)
	is, known := t.environments[dir]
	if !known {
		f := t.byDir[dir]
		siblings, _ := os.ReadDir(parent)
		is = f != nil && len(f.Backends) > 0 ||
			slices.Contains([]string{"env", "envs", "environments", "live", "stages", "stacks", "accounts"}, filepath.Base(parent)) ||
			slices.ContainsFunc(siblings, func(e os.DirEntry) bool { return e.IsDir() && environmentName.MatchString(e.Name()) })
		t.environments[dir] = is
	}
	return is
}

// insideModules reports whether the review began in a modules folder, or in one of its modules.
// Nothing above a repository's top counts: that is only where it was checked out.
func (t *tree) insideModules() bool {
	if _, err := os.Lstat(filepath.Join(t.top, ".git")); err == nil {
		return false
	}
	return filepath.Base(t.top) == "modules" || filepath.Base(filepath.Dir(t.top)) == "modules"
}

func (t *tree) sortFolders() {
	t.reasons = map[*folder]RoleReason{}
	var inUse []*folder
	for _, f := range t.folders {
		f.role, t.reasons[f] = t.roleByPath(f.dir), ByPath
		if _, given := t.given[f]; given || t.runByTerragrunt(f) {
			f.role = root
		}
		if !f.exempt() {
			inUse = append(inUse, f)
		}
	}
	// What real code calls is real code, whatever its folder's name.
	called := map[*folder]bool{}
	for i := 0; i < len(inUse); i++ {
		for _, callee := range inUse[i].callees {
			called[callee] = true
			if callee != nil && callee.exempt() {
				callee.role = root
				inUse = append(inUse, callee)
			}
		}
	}
	shown := t.shownByExamples()
	inside := t.insideModules()
	for _, f := range inUse {
		underModules := inside && within(f.dir, t.top) || strings.Contains("/"+f.rel, "/modules/")
		given, isGiven := t.given[f]
		switch {
		case isGiven:
			f.role, t.reasons[f] = given, ByFlag
		case len(f.Backends) > 0:
			t.reasons[f] = ByBackend
		case t.runByTerragrunt(f) && !called[f]:
			t.reasons[f] = ByTerragrunt
		case len(f.callers) > 0:
			f.role, t.reasons[f] = module, ByCaller
		case underModules:
			f.role, t.reasons[f] = module, ByPath
		case shown[f]:
			f.role, t.reasons[f] = module, ByExamples
		default:
			t.reasons[f] = ByDefault
		}
		f.published = f.role == module && !underModules && (shown[f] || f.dir == t.top)
	}
}

// runByTerragrunt leaves out the units that are examples or tests.
func (t *tree) runByTerragrunt(f *folder) bool {
	return slices.ContainsFunc(t.unitsOf[f], func(unit string) bool { return t.roleByPath(unit) == root })
}

// shownByExamples finds the folders that have examples of their own. Examples that call only
// other local folders are those folders' examples, and the code above them may well be a root.
func (t *tree) shownByExamples() map[*folder]bool {
	shown, showsOthers := map[*folder]bool{}, map[*folder]bool{}
	var owners []*folder
	for _, f := range t.folders {
		if f.role != example {
			continue
		}
		dir := f.dir
		for t.roleByPath(dir) == example {
			dir = filepath.Dir(dir)
		}
		if owner := t.byDir[dir]; owner != nil {
			owners = append(owners, owner)
			for _, callee := range f.callees {
				shown[owner] = shown[owner] || callee == nil || callee == owner
				showsOthers[owner] = true
			}
		}
	}
	for _, owner := range owners {
		shown[owner] = shown[owner] || !showsOthers[owner]
	}
	return shown
}
