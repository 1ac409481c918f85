package review

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tflab/labs/internal/tfconfig"
)

// roleHints is what tells a folder's role from outside its own code.
type roleHints struct {
	// terragruntFiles are the absolute names of the terragrunt.hcl files in the tree.
	terragruntFiles []string
	// unitsOf maps a folder to the folders whose terragrunt.hcl runs it.
	unitsOf map[*folder][]string
	// unknownUnits are those of the files whose source could not be worked out, as paths from the top.
	unknownUnits []string
	// given holds the roles from the options.
	given map[*folder]role
	// reasons holds the evidence for each folder's role.
	reasons map[*folder]RoleReason
}

const terragruntFile = "terragrunt.hcl"

// readRoleHints runs between the walk and the load, since Terragrunt's sources can lead to more folders.
func (t *tree) readRoleHints(ctx context.Context) error {
	if err := t.readTerragrunt(ctx); err != nil {
		return err
	}
	t.given = map[*folder]role{}
	if err := t.giveRole(root, "--root", t.options.Roots); err != nil {
		return err
	}
	return t.giveRole(module, "--child", t.options.Children)
}

// giveRole takes each name from the current folder, as a shell completes it, or else from the top, as the report spells it.
func (t *tree) giveRole(r role, flag string, names []string) error {
	for _, name := range names {
		f := t.folderAt(name)
		if f == nil {
			f = t.folderAt(filepath.Join(t.top, name))
		}
		if f == nil {
			return fmt.Errorf("%s %s names no folder in it that holds .tf files; name the module's own folder", flag, name)
		}
		if earlier, ok := t.given[f]; ok && earlier != r {
			return fmt.Errorf("both --root and --child name %s; give it one of them", name)
		}
		t.given[f] = r
	}
	return nil
}

func (t *tree) folderAt(name string) *folder {
	dir, err := realFolder(name)
	if err != nil {
		return nil
	}
	return t.byDir[dir]
}

func (t *tree) readTerragrunt(ctx context.Context) error {
	t.unitsOf = map[*folder][]string{}
	for _, name := range t.terragruntFiles {
		if err := ctx.Err(); err != nil {
			return err
		}
		unit, sources := filepath.Dir(name), tfconfig.TerragruntSources(name)
		if len(sources) == 0 {
			t.unknownUnits = append(t.unknownUnits, t.rel(name))
		}
		for _, text := range sources {
			f, err := t.terragruntModule(unit, text)
			if err != nil {
				return err
			}
			if f != nil {
				t.unitsOf[f] = append(t.unitsOf[f], unit)
			}
		}
	}
	return nil
}

// noteUnknownUnits speaks only if a folder's role could be wrong because of them.
func (t *tree) noteUnknownUnits() {
	assumedChild := func(f *folder) bool { return f.role == module && t.reasons[f] == ByPath }
	if len(t.unknownUnits) > 0 && slices.ContainsFunc(t.folders, assumedChild) {
		t.report.note("The review could not work out the source in %s. If Terragrunt runs a folder that was judged as a child module, name it with --root.", some(t.unknownUnits))
	}
}

// terragruntModule finds the folder that a unit's source names, or gives nil.
func (t *tree) terragruntModule(unit, text string) (*folder, error) {
	s := parseSource(text)
	if s.kind == SourceGit {
		return t.ownFolderIn(s), nil
	}
	name := filepath.Join(strings.ReplaceAll(s.location, `\`, "/"), s.subfolder)
	if !filepath.IsAbs(name) {
		name = filepath.Join(unit, name)
	}
	if dir, err := realFolder(name); err == nil && t.byDir[dir] == nil && !within(dir, t.top) {
		entries, _ := os.ReadDir(dir) // with none, it is no module
		if err := t.admit(dir, entries); err != nil {
			return nil, err
		}
	}
	return t.folderAt(name), nil
}

// ownFolderIn finds the folder of the tree that a git source probably names. Many repositories
// call their own modules by URL, to pin them, and the subfolder is the only sign of it.
func (t *tree) ownFolderIn(s source) *folder {
	if s.kind != SourceGit || s.subfolder == "" {
		return nil
	}
	// The review can begin below the repository's top.
	for above := t.top; ; above = filepath.Dir(above) {
		if f := t.byDir[filepath.Join(above, s.subfolder)]; f != nil || above == filepath.Dir(above) {
			return f
		}
	}
}
