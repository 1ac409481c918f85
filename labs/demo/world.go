package demo

import (
	"bytes"
	"cmp"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tflab/labs/internal/evidence"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/modtree"
	"tflab/labs/internal/present"
	"tflab/labs/internal/safetext"
	"tflab/labs/outcome"
	"tflab/runner/engine"
)

// moment is a workspace, read for comparing.
type moment struct {
	evidence.World
	items map[string]outcome.Item
	// blocks holds each resource block's text, without its layout.
	blocks map[string]string
	// versions holds, for each block of a registry module, the version that is installed.
	versions map[string]string
}

func newMoment(files filetree.Tree) moment {
	m := moment{World: evidence.NewWorld(files), items: map[string]outcome.Item{}, blocks: map[string]string{}, versions: map[string]string{}}
	for _, item := range present.Inventory(m.World) {
		if item.Address != "" {
			m.items[item.Address] = item
		}
	}
	for _, node := range modtree.Load(files) {
		if node.Module == nil {
			continue
		}
		for _, r := range node.Module.Resources {
			block := strings.TrimPrefix(node.Path+"."+r.Address(), ".")
			m.blocks[block], m.versions[block] = safetext.Line(string(r.Range.SliceBytes(files[r.Range.Filename].Data))), node.Installed
		}
	}
	return m
}

// compare lines up code, state and disk, and marks how each has changed. moved is as in act.
func compare(before, after filetree.Tree, moved map[string]string) []Row {
	was, now := newMoment(before), newMoment(after)
	var addresses []string
	owner := map[string]string{} // of each file
	for _, m := range []moment{was, now} {
		for address, item := range m.items {
			addresses = append(addresses, address)
			// Where several share a file, the choice must not depend on the map's order.
			if other := m.items[owner[item.File]]; other.File != item.File || address < other.Address {
				owner[item.File] = address
			}
		}
	}
	slices.Sort(addresses)
	var rows []Row
	var loose []string
	addresses = slices.Compact(addresses)
	for _, address := range addresses {
		// A block that has instances on one side only is already on their rows.
		if !was.items[address].InState && !now.items[address].InState && slices.ContainsFunc(addresses, func(other string) bool {
			return other != address && instanceKeys.ReplaceAllString(other, "") == address
		}) {
			continue
		}
		row := Row{Code: codeCell(was, now, address), State: stateCell(was, now, address, moved)}
		old, file := was.items[address].File, now.items[address].File
		if file == "" && owner[old] == address {
			file = old
		}
		row.Disk = diskCell(before, after, file)
		if row.Disk.Text != "" && row.Disk.Change == Same && row.State.Change == Gone {
			row.Disk.Note = "still there"
		}
		row.Module = strings.TrimSuffix(modulePath.FindString(address), ".")
		row.Code.Text, row.State.Text = within(row.Code.Text, row.Module), within(row.State.Text, row.Module)
		rows = append(rows, row)
		if old != file && owner[old] == address {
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

var modulePath = regexp.MustCompile(`^(module\.[^.\[]+(\[("(\\.|[^"\\])*"|\d+)\])?\.)*`)

func within(address, module string) string {
	if module == "" {
		return address
	}
	return modulePath.ReplaceAllString(address, "")
}

var instanceKeys = regexp.MustCompile(`\[("(\\.|[^"\\])*"|\d+)\]| \(deposed\)`)

func codeCell(was, now moment, address string) Cell {
	block := instanceKeys.ReplaceAllString(address, "")
	old, existed := was.blocks[block]
	text, exists := now.blocks[block]
	wasRemoved := was.items[address].Code == "removed" || was.items[block].Code == "removed"
	switch removed := now.items[address].Code == "removed" || now.items[block].Code == "removed"; {
	case removed && !wasRemoved:
		return Cell{block, Changed, "a removed block"}
	case removed:
		return Cell{block, Same, "a removed block"}
	case exists && !existed:
		return Cell{block, Added, "new block"}
	case exists && text != old && now.versions[block] != was.versions[block] && now.versions[block] != "":
		return Cell{block, Changed, "now from version " + safetext.Line(now.versions[block])}
	case exists && text != old:
		return Cell{block, Changed, "edited"}
	case exists:
		return Cell{Text: block}
	case existed:
		return Cell{block, Gone, "block deleted"}
	case wasRemoved:
		return Cell{block, Gone, "removed block deleted"}
	}
	return Cell{}
}

func stateCell(was, now moment, address string, moved map[string]string) Cell {
	old, _ := was.State.Find(address)
	object, _ := now.State.Find(address)
	// A file's id is a hash of its text, so only the engine can say that it was moved and not made again.
	same := func(from, to engine.Object) bool {
		return moved[from.Address] == to.Address || from.Attributes.Filename() == "" && from.Attributes["id"] != nil && reflect.DeepEqual(from.Attributes["id"], to.Attributes["id"])
	}
	switch existed, exists := was.items[address].InState, now.items[address].InState; {
	case !existed && !exists:
		return Cell{}
	case !existed && slices.ContainsFunc(was.State.Objects, func(from engine.Object) bool { return same(from, object) }):
		return Cell{address, Added, "moved here, same object"}
	case !existed:
		return Cell{address, Added, "joined state"}
	case !exists && slices.ContainsFunc(now.State.Objects, func(to engine.Object) bool { return same(old, to) }):
		return Cell{address, Changed, "moved away"}
	case !exists:
		return Cell{address, Gone, "left state"}
	// A file is never updated in place, and keeps its id if it keeps its text.
	case !reflect.DeepEqual(old.Attributes["id"], object.Attributes["id"]),
		object.Attributes.Filename() != "" && !reflect.DeepEqual(old.Attributes, object.Attributes):
		return Cell{address, Changed, "REPLACED"}
	case object.Tainted && !old.Tainted:
		return Cell{address, Changed, "tainted"}
	case !reflect.DeepEqual(old.Attributes, object.Attributes):
		return Cell{address, Changed, "updated"}
	}
	return Cell{Text: address}
}

func diskCell(before, after filetree.Tree, name string) Cell {
	old, existed := before[name]
	file, exists := after[name]
	switch text := safetext.Line(name); {
	case name == "":
		return Cell{}
	case !filetree.Local(name):
		return Cell{text, Same, "outside the workspace"}
	case existed && !exists:
		return Cell{text, Gone, "DELETED"}
	case !exists:
		return Cell{text, Same, "missing"}
	case !existed:
		return Cell{text, Added, "written"}
	case !bytes.Equal(old.Data, file.Data):
		return Cell{text, Changed, cmp.Or(newLine(old.Data, file.Data), "rewritten")}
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
func newTree(before, after filetree.Tree) []outcome.Module {
	shape := func(files filetree.Tree) []outcome.Module {
		modules := present.Modules(modtree.Load(files))
		for i := range modules {
			modules[i].Resources = nil
		}
		return modules
	}
	if now := shape(after); len(now) > 1 && !reflect.DeepEqual(now, shape(before)) {
		return now
	}
	return nil
}
