package filetree

import (
	"fmt"
	"path"
	"strings"

	"tflab/labs/internal/safetext"
)

// BadLink returns an error for the first symlink that leaves the tree or loops.
func (t Tree) BadLink() error {
	for _, name := range t.Paths() {
		if !t[name].IsLink() {
			continue
		}
		if fault := t.linkFault(name); fault != "" {
			return fmt.Errorf("%s is a symlink that %s, and tflab won't follow it. Delete it, or put a copy in its place", safetext.Line(name), fault)
		}
	}
	return nil
}

// linkFault resolves a path as the system would, one name at a time.
func (t Tree) linkFault(name string) string {
	const leaves, loops, maxHops = "leads out of the workspace", "loops", 32
	at, todo := ".", strings.Split(name, "/")
	for hops := 0; len(todo) > 0; {
		next := path.Join(at, todo[0])
		todo = todo[1:]
		if !Local(next) {
			return leaves
		}
		if !t[next].IsLink() {
			at = next
			continue
		}
		target := strings.ReplaceAll(string(t[next].Data), `\`, "/")
		if hops++; hops > maxHops {
			return loops
		}
		if first, _, _ := strings.Cut(target, "/"); first == "" || strings.HasSuffix(first, ":") {
			return leaves
		}
		todo = append(strings.Split(target, "/"), todo...)
	}
	if Under(name, at) {
		return loops
	}
	return ""
}
