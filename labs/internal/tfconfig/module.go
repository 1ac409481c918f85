// Package tfconfig reads what one module folder declares. It runs nothing, and keeps no syntax trees.
package tfconfig

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
)

// Module is one folder's declarations, in file order, with override files merged in.
// Each Range covers a whole block, and its Filename is a slash path inside the file system.
type Module struct {
	Dir string
	// Files are the base names of the configuration files, sorted.
	Files []string
	// Partial is set when a file could not be read, so that declarations may be missing.
	Partial bool

	Resources, DataSources []Resource
	Calls                  []Call
	Variables, Outputs     []Named
	// Providers are the provider blocks. One with an alias is named "aws.west".
	Providers         []Named
	RequiredProviders []Requirement
	// VersionInProviderBlock is set if a provider block has the deprecated version argument.
	VersionInProviderBlock bool
	// Backends are the backend blocks by type, and "cloud".
	Backends     []Named
	RemoteStates []RemoteState
	Removed      []Removed
	Moved        []Moved
	Imports      []Import
	DependsOn    []Dependency
	Directives   []Directive
	// Locals has keys such as "local.name".
	Locals map[string]Value
}

// Resource is a resource or data block.
type Resource struct {
	Type, Name string
	Range      hcl.Range
	// Count, ForEach and Dynamic tell whether the block uses each.
	Count, ForEach, Dynamic bool
	Instances               Instances
	// PreventDestroy is where the block says prevent_destroy = true, if it does.
	PreventDestroy *hcl.Range
	// These tell false from absent, since an override file can turn a setting off.
	setsPreventDestroy, setsCreateBeforeDestroy, setsDestroy bool
	// Arguments maps each argument, those of nested blocks too, to whether its value is a bare variable.
	// Meta-arguments are left out.
	Arguments map[string]bool
	// Values has the same keys as Arguments.
	Values map[string]Value
	// CountedList is the "var.names" of count = length(var.names), or the like for a local value.
	CountedList  string
	Provisioners []Provisioner
	// Provider is the configuration that the provider argument names, such as "aws.west". It is empty without one.
	Provider string
	// IgnoreAll is where the block says ignore_changes = all, if it does.
	IgnoreAll *hcl.Range
	// CreateBeforeDestroy is set by create_before_destroy = true, and Forgets by destroy = false.
	CreateBeforeDestroy, Forgets bool
	// Triggers are the entries of replace_triggered_by. One whose key is not constant is empty.
	Triggers []string
	// TriggeredBy and Ignored are the entries of replace_triggered_by and ignore_changes.
	TriggeredBy, Ignored []Entry
	Computed             []Computed
}

// Sets reports whether the block has an argument, or a nested block, of this name.
func (r Resource) Sets(name string) bool {
	for argument := range r.Arguments {
		if strings.HasPrefix(argument+".", name+".") {
			return true
		}
	}
	return false
}

// Address is TYPE.NAME.
func (r Resource) Address() string { return r.Type + "." + r.Name }

// Call is a module block.
type Call struct {
	// Source and Version are empty when they are absent or not constant.
	Name, Source, Version string
	// Repeated is set by count or for_each.
	Repeated  bool
	Instances Instances
	Range     hcl.Range
	// HasVersion tells a version that is not constant from none.
	HasVersion bool
	// PassedOn is set when an output of the caller is made from this module's outputs alone.
	PassedOn bool
	// Providers are the keys of the providers map: the names by which the module knows what it is passed.
	Providers []string
}

// Dependency is one entry of a depends_on. Both ends are blocks, such as "module.app" or "data.local_file.a".
type Dependency struct{ Block, On string }

// Named is a block that is known by one name.
type Named struct {
	Name, Description string
	Range             hcl.Range
}

// Requirement is an entry of required_providers.
type Requirement struct {
	Name, Source, Version string
	Range                 hcl.Range
	// Aliases are its configuration_aliases, such as "aws.west".
	Aliases []string
}

// Removed is a removed block.
type Removed struct {
	// From is empty when it is not an address.
	From string
	// Destroy is nil when it is absent or not constant.
	Destroy *bool
	Range   hcl.Range
	// HasDestroy tells a value that is not constant from none.
	HasDestroy   bool
	Computed     []Computed
	Provisioners []Provisioner
}

// Moved is a moved block. From and To are empty when they are not addresses.
type Moved struct {
	From, To string
	Range    hcl.Range
}

// Import is an import block. To stops before any key that is not constant, and is empty when it is not an address.
type Import struct {
	To    string
	Range hcl.Range
}

// Directive is a comment that starts with "tflab:". In JSON, a comment is the value of a "//" property.
type Directive struct {
	// Text is what follows "tflab:", to the end of that line.
	Text string
	File string
	Line int
	// Target is the line of code that it is about: its own, or the next if it stands alone.
	Target int
}
