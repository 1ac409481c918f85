package review

import (
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"tflab/internal/address"
	"tflab/labs/internal/tfconfig"
)

// An addressBook finds what a module declares, for the rules about blocks that hold addresses.
type addressBook map[*folder]*declarations

type declarations struct {
	// blocks has keys such as "random_id.a" and "module.app".
	blocks map[string]declaration
	// complete is false if some of the code may be elsewhere, or if Terraform and OpenTofu read different files.
	complete bool
	// addedTo is set in a Terragrunt unit, whose files are run together with its source's and with generated ones.
	addedTo bool
	// vacant holds each resource type, and "module", that has a block to which no moved block leads.
	vacant map[string]bool
	// leaving maps the from of each moved and removed block to those blocks.
	// leavingWithin does so for each module or resource that such an address is a part of.
	leaving, leavingWithin map[string][]blockID
}

// A blockID tells the moved and removed blocks of a tree apart.
type blockID struct {
	in     *folder
	file   string
	offset int
}

type declaration struct {
	instances tfconfig.Instances
	// resource is nil for a module call, and callee is nil unless it is a call to a module that was read.
	resource *tfconfig.Resource
	callee   *folder
}

func newAddressBook(folders []*folder, terragruntFiles []string) addressBook {
	book := addressBook{}
	// A block that reaches into a module is noted there too, as that module would spell it.
	leaves := func(f *folder, from string, at hcl.Range) {
		for in, rest := range book.along(f, address.Of(from)) {
			d, id := book.of(in), blockID{f, at.Filename, at.Start.Byte}
			d.leaving[rest.String()] = append(d.leaving[rest.String()], id)
			for _, outer := range enclosing(rest) {
				d.leavingWithin[outer] = append(d.leavingWithin[outer], id)
			}
		}
	}
	type block struct {
		in   *folder
		name string
	}
	movedTo, units := map[block]bool{}, map[string]bool{}
	for _, name := range terragruntFiles {
		units[filepath.Dir(name)] = true
	}
	for _, f := range folders {
		book.of(f).addedTo = units[f.dir]
		for _, m := range f.Moved {
			leaves(f, m.From, m.Range)
			for in, rest := range book.along(f, address.Of(m.To)) {
				movedTo[block{in, rest.Block().String()}] = true
			}
		}
		for _, r := range f.Removed {
			leaves(f, r.From, r.Range)
		}
	}
	for f, d := range book {
		for name := range d.blocks {
			if !movedTo[block{f, name}] {
				d.vacant[kindOf(name)] = true
			}
		}
	}
	return book
}

// kindOf gives a block's resource type, or "module".
func kindOf(block string) string { return block[:max(strings.LastIndex(block, "."), 0)] }

// along gives f and each local module on the way to an address, with the address as that module spells it.
func (book addressBook) along(f *folder, a address.Address) iter.Seq2[*folder, address.Address] {
	return func(yield func(*folder, address.Address) bool) {
		for in, rest := f, a; in != nil && yield(in, rest) && len(stepsOf(rest)) > 1; rest.Calls = rest.Calls[1:] {
			in = book.of(in).blocks["module."+rest.Calls[0].Name].callee
		}
	}
}

func (book addressBook) of(f *folder) *declarations {
	if d := book[f]; d != nil {
		return d
	}
	d := &declarations{blocks: map[string]declaration{}, complete: !f.Partial && !hasTwins(f.Files),
		vacant: map[string]bool{}, leaving: map[string][]blockID{}, leavingWithin: map[string][]blockID{}}
	// Some projects keep moved or import blocks in a folder of their own, to be copied into a root module.
	if f.role == root && len(f.Resources)+len(f.DataSources)+len(f.Calls)+len(f.Variables)+len(f.Providers)+len(f.Backends)+len(f.Removed) == 0 {
		d.complete = false
	}
	for i, r := range f.Resources {
		d.blocks[r.Address()] = declaration{instances: r.Instances, resource: &f.Resources[i]}
	}
	for i, r := range f.DataSources {
		d.blocks["data."+r.Address()] = declaration{instances: r.Instances, resource: &f.DataSources[i]}
	}
	for i, call := range f.Calls {
		d.blocks["module."+call.Name] = declaration{instances: call.Instances, callee: f.callees[i]}
	}
	book[f] = d
	return d
}

// hasTwins reports whether OpenTofu reads an x.tofu in place of an x.tf.
func hasTwins(sortedFiles []string) bool {
	return slices.ContainsFunc(sortedFiles, func(name string) bool {
		stem := tfconfig.Stem(name)
		extension, isTofu := strings.CutPrefix(name[len(stem):], ".tofu")
		_, found := slices.BinarySearch(sortedFiles, stem+".tf"+extension)
		return isTofu && found
	})
}

// A step is one module call of an address, or its resource.
type step struct {
	block string
	key   address.Key
}

func stepsOf(a address.Address) []step {
	var steps []step
	for _, call := range a.Calls {
		steps = append(steps, step{"module." + call.Name, call.Key})
	}
	if !a.IsModule() {
		steps = append(steps, step{a.InModule().Block().String(), a.Key})
	}
	return steps
}

// enclosing spells an address and each one that holds it, with and without the last key.
func enclosing(a address.Address) (all []string) {
	prefix := ""
	for _, s := range stepsOf(a) {
		all = append(all, prefix+s.block)
		if s.key != "" {
			all = append(all, prefix+s.block+string(s.key))
		}
		prefix += s.block + string(s.key) + "."
	}
	return all
}
