package review

import (
	"cmp"
	"slices"
)

// Coverage says what the review of a tree looked at, and what it could not see.
type Coverage struct {
	// Modules are the folders that were read, sorted by path.
	Modules []Module `json:"modules"`
	// NotSeen lists what no finding can speak for.
	NotSeen []BlindSpot `json:"not_seen"`
}

// Module is a folder that holds configuration.
type Module struct {
	// Path is a slash path from the reviewed folder, which is ".".
	Path   string       `json:"path"`
	Role   Role         `json:"role"`
	Reason RoleReason   `json:"reason"`
	Calls  []ModuleCall `json:"calls"`
}

// ModuleCall is a module block.
type ModuleCall struct {
	Name string     `json:"name"`
	Kind SourceKind `json:"kind"`
	// Source is empty unless it is a local path or a registry address, since a URL can hold a credential.
	Source string `json:"source"`
	// Path is the Path of the module that it calls. It is empty if that module was not read. Calls can form a loop.
	Path string `json:"path"`
}

// Role is what a folder was judged as.
type Role string

// No rule judges an example or a test.
const (
	RoleRoot    Role = "root"
	RoleChild   Role = "child"
	RoleExample Role = "example"
	RoleTest    Role = "test"
)

var publicRoles = [...]Role{root: RoleRoot, module: RoleChild, example: RoleExample, fixture: RoleTest}

// RoleReason is the evidence for a folder's role.
type RoleReason string

// ByDefault means that there was no evidence, and the folder was assumed to be a root module.
const (
	ByFlag       RoleReason = "flag"
	ByBackend    RoleReason = "backend"
	ByTerragrunt RoleReason = "terragrunt"
	ByCaller     RoleReason = "called"
	ByExamples   RoleReason = "examples"
	ByPath       RoleReason = "path"
	ByDefault    RoleReason = "default"
)

// SourceKind is where a module call gets its code.
type SourceKind string

// SourceOther is an archive, a bucket, Mercurial, or a source that is not constant or not valid.
const (
	SourceLocal    SourceKind = "local"
	SourceRegistry SourceKind = "registry"
	SourceGit      SourceKind = "git"
	SourceOther    SourceKind = "other"
)

// BlindSpot is something that the review of a tree did not see.
type BlindSpot string

// Renames are seen only by comparing with another revision. ChangedValues are what that comparison
// leaves out: arguments, and a count or for_each that is not literal.
const (
	StateAndPlan  BlindSpot = "state-and-plan"
	Renames       BlindSpot = "renames"
	ChangedValues BlindSpot = "changed-values"
	RemoteModules BlindSpot = "remote-modules"
)

func (t *tree) coverage() Coverage {
	c := Coverage{Modules: []Module{}, NotSeen: []BlindSpot{StateAndPlan}}
	if t.options.Since == "" {
		c.NotSeen = append(c.NotSeen, Renames)
	} else {
		c.NotSeen = append(c.NotSeen, ChangedValues)
	}
	for _, f := range t.folders {
		m := Module{Path: printable(f.rel), Role: publicRoles[f.role], Reason: t.reasons[f], Calls: []ModuleCall{}}
		for i, call := range f.Calls {
			shown := ModuleCall{Name: printable(call.Name), Kind: parseSource(call.Source).kind}
			if shown.Kind == SourceLocal || shown.Kind == SourceRegistry {
				shown.Source = printable(call.Source)
			}
			if callee := f.callees[i]; callee != nil {
				shown.Path = printable(callee.rel)
			}
			m.Calls = append(m.Calls, shown)
		}
		c.Modules = append(c.Modules, m)
	}
	slices.SortFunc(c.Modules, func(a, b Module) int { return cmp.Compare(a.Path, b.Path) })
	if c.remoteCalls() > 0 {
		c.NotSeen = append(c.NotSeen, RemoteModules)
	}
	return c
}

// remoteCalls counts the calls, outside examples and tests, whose source is not a local path.
func (c Coverage) remoteCalls() int {
	n := 0
	for _, m := range c.Modules {
		for _, call := range m.Calls {
			if call.Kind != SourceLocal && (m.Role == RoleRoot || m.Role == RoleChild) {
				n++
			}
		}
	}
	return n
}
