package demo

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"tflab/internal/address"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/present"
	"tflab/labs/internal/safetext"
	"tflab/labs/outcome"
	"tflab/runner/engine"
)

// moment is one root of a workspace, read for comparing.
type moment struct {
	facts.Moment
	// items holds each object, and each block that has none, by the name that it is shown under.
	items map[string]facts.Presence
	// blocks holds each resource block's text, without its layout.
	blocks map[string]string
	// versions holds, for each block of a registry module, the version that is installed.
	versions map[string]string
}

func newMoment(root facts.Root, files filetree.Tree) moment {
	m := moment{Moment: facts.At(root, files), items: map[string]facts.Presence{}, blocks: map[string]string{}, versions: map[string]string{}}
	for _, item := range m.Presences() {
		if name := present.ObjectName(item); name != "" {
			m.items[name] = item
		}
	}
	for _, node := range m.Modules().Loaded() {
		for _, r := range node.Module.Resources {
			block := node.Qualify(r.Address())
			m.blocks[block], m.versions[block] = safetext.Line(string(r.Range.SliceBytes(files[r.Range.Filename].Data))), node.Installed
		}
	}
	return m
}

// compare lines up code, state and disk, and marks how each has changed.
func compare(roots facts.Roots, before, after filetree.Tree, h history) (rows []Row) {
	roots = roots.In(before, after)
	for _, root := range roots {
		own := compareRoot(newMoment(root, before), newMoment(root, after), h)
		for i := range own {
			own[i].Root = safetext.Line(root.Name())
		}
		rows = append(rows, own...)
	}
	return rows
}

func compareRoot(was, now moment, h history) []Row {
	before, after := was.Files, now.Files
	known := maps.Clone(was.items)
	maps.Copy(known, now.items)
	owner := map[string]string{} // of each file
	for _, m := range []moment{was, now} {
		for name, item := range m.items {
			// Where several share a file, the choice must not depend on the map's order.
			if other := m.items[owner[item.File]]; other.File != item.File || name < owner[item.File] {
				owner[item.File] = name
			}
		}
	}
	hasInstances := map[string]bool{}
	for name, item := range known {
		if block := item.Address.Block().String(); block != name {
			hasInstances[block] = true
		}
	}
	var rows []Row
	var loose []string
	for _, name := range slices.Sorted(maps.Keys(known)) {
		// A block that has instances on one side only is already on their rows.
		if !was.items[name].InState && !now.items[name].InState && hasInstances[name] {
			continue
		}
		item := known[name]
		row := Row{Module: safetext.Line(item.Address.Module().String())}
		row.Code, row.State = codeCell(was, now, name, item.Address.Block()), stateCell(was, now, name, h)
		if row.State != (Cell{}) {
			item.Address = item.Address.InModule()
			row.State.Text = present.ObjectName(item)
		}
		old, file := was.items[name].File, now.items[name].File
		if file == "" && owner[old] == name {
			file = old
		}
		row.Disk = diskCell(before, after, file)
		if row.Disk.Text != "" && row.Disk.Change == Same && row.State.Change == Forgotten {
			row.Disk.Note = "still there"
		}
		rows = append(rows, row)
		if old != file && owner[old] == name {
			rows = append(rows, Row{Module: row.Module, Disk: diskCell(before, after, old)})
		}
	}
	// Outside out/, a file that nothing manages is shown only when it is news, such as a provisioner's log.
	for _, name := range slices.Concat(before.Paths(), after.Paths()) {
		news := !before.Agrees(after, name) && filetree.IsSource(name) && !filetree.IsCode(name) && path.Ext(name) != ".md"
		if (news || filetree.Under(name, "out")) && owner[name] == "" {
			loose = append(loose, name)
		}
	}
	slices.Sort(loose)
	for _, name := range slices.Compact(loose) {
		rows = append(rows, Row{Disk: diskCell(before, after, name)})
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return strings.Compare(a.Module, b.Module) })
	return slices.DeleteFunc(rows, Row.empty)
}

func (r Row) empty() bool { return r == Row{Module: r.Module} }

func codeCell(was, now moment, name string, blockAddress address.Address) Cell {
	block, shown := blockAddress.String(), safetext.Line(blockAddress.InModule().String())
	old, existed := was.blocks[block]
	text, exists := now.blocks[block]
	wasRemoved := was.items[name].Code == facts.InRemovedBlock || was.items[block].Code == facts.InRemovedBlock
	removed := now.items[name].Code == facts.InRemovedBlock || now.items[block].Code == facts.InRemovedBlock
	switch {
	case removed && !wasRemoved:
		return Cell{Text: shown, Change: Changed, Note: "a removed block"}
	case removed:
		return Cell{Text: shown, Change: Same, Note: "a removed block"}
	case exists && !existed:
		return Cell{Text: shown, Change: Added, Note: "new block"}
	case exists && text != old && now.versions[block] != was.versions[block] && now.versions[block] != "":
		return Cell{Text: shown, Change: Changed, Note: "now from version " + safetext.Line(now.versions[block])}
	case exists && text != old:
		return Cell{Text: shown, Change: Changed, Note: "edited", Minor: true}
	case exists:
		return Cell{Text: shown}
	case existed:
		return Cell{Text: shown, Change: Gone, Note: "block deleted"}
	case wasRemoved:
		return Cell{Text: shown, Change: Gone, Note: "removed block deleted"}
	}
	return Cell{}
}

func stateCell(was, now moment, name string, h history) Cell {
	old, _ := was.State.Find(name)
	object, _ := now.State.Find(name)
	// A file's id is a hash of its text, so only the engine can say that it was moved and not made again.
	same := func(from, to engine.Object) bool {
		return to.Address != "" && h.moved[from.Address] == to.Address || from.Attributes.Filename() == "" && from.Attributes["id"] != nil && reflect.DeepEqual(from.Attributes["id"], to.Attributes["id"])
	}
	switch existed, exists := was.items[name].InState, now.items[name].InState; {
	case !existed && !exists:
		return Cell{}
	case !existed && slices.ContainsFunc(was.State.Objects, func(from engine.Object) bool { return same(from, object) }):
		return Cell{Text: name, Change: Added, Note: "moved here, same object"}
	case !existed:
		return Cell{Text: name, Change: Added, Note: "added to state"}
	case !exists && slices.ContainsFunc(now.State.Objects, func(to engine.Object) bool { return same(old, to) }):
		return Cell{Text: name, Change: Changed, Note: "moved away"}
	case !exists:
		return h.departure(was, now, name)
	// A file is never updated in place, and keeps its id if it keeps its text.
	case !reflect.DeepEqual(old.Attributes["id"], object.Attributes["id"]),
		object.Attributes.Filename() != "" && !reflect.DeepEqual(old.Attributes, object.Attributes):
		return Cell{Text: name, Change: Changed, Note: "REPLACED"}
	case object.Tainted && !old.Tainted:
		return Cell{Text: name, Change: Changed, Note: "tainted"}
	case !reflect.DeepEqual(old.Attributes, object.Attributes):
		return Cell{Text: name, Change: Changed, Note: "updated"}
	}
	return Cell{Text: name}
}

func diskCell(before, after filetree.Tree, name string) Cell {
	old, existed := before[name]
	file, exists := after[name]
	switch text := safetext.Line(name); {
	case name == "":
		return Cell{}
	case !filetree.Local(name):
		return Cell{Text: text, Change: Same, Note: "outside the workspace"}
	case existed && !exists:
		return Cell{Text: text, Change: Gone, Note: "DELETED"}
	case !exists:
		return Cell{Text: text, Change: Same, Note: "missing"}
	case !existed:
		return Cell{Text: text, Change: Added, Note: "written"}
	case !bytes.Equal(old.Data, file.Data):
		return Cell{Text: text, Change: Changed, Note: cmp.Or(newLine(old.Data, file.Data), "rewritten")}
	default:
		return Cell{Text: text}
	}
}

// newLine quotes the first line that a file didn't have before, if it is short enough for a cell.
func newLine(before, after []byte) string {
	for line := range bytes.Lines(after) {
		if text := safetext.Line(string(line)); !slices.ContainsFunc(bytes.Split(before, []byte("\n")), func(old []byte) bool { return safetext.Line(string(old)) == text }) {
			if len(text) > 32 {
				break
			}
			return "now " + strconv.Quote(text)
		}
	}
	return ""
}

// newTree gives the module tree if it has a child, and differs from that of before.
func newTree(roots facts.Roots, before, after filetree.Tree) []outcome.Module {
	shape := func(files filetree.Tree) []outcome.Module {
		modules := present.Modules(roots.Modules(files))
		for i := range modules {
			modules[i].Resources = nil
		}
		return modules
	}
	if now := shape(after); len(now) > len(roots) && !reflect.DeepEqual(now, shape(before)) {
		return now
	}
	return nil
}
