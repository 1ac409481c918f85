// Package journal records what each apply and state command did, so that an object which was destroyed
// and made again can be told from one that was left alone.
//
// A journal may lack steps: the workspace may be older than the journal, or the learner may run their own
// Terraform. So every question put to it is about what it shows, and none is about what it lacks.
package journal

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"tflab/internal/address"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/filetree"
	"tflab/runner/engine"
)

// Journal is the entries that led to the workspace as it is, oldest first.
type Journal []Entry

// Entry is one command that changed something.
type Entry struct {
	// Step is the number of the snapshot that was taken just before it.
	Step int `json:"step"`
	// Command is the subcommand, such as "apply" or "state rm".
	Command string     `json:"command"`
	Root    facts.Root `json:"root"`
	// The state's serial numbers show where something else has changed it between two entries.
	SerialBefore int            `json:"serial_before"`
	SerialAfter  int            `json:"serial_after"`
	Objects      []ObjectEffect `json:"objects,omitempty"`
	Files        []FileEffect   `json:"files,omitempty"`
}

// Identity tells one object from another, whatever its address.
type Identity struct {
	Type string `json:"type"`
	ID   string `json:"id"`
	// File is needed since a local_file's id is only a hash of its content.
	File string `json:"file,omitempty"`
}

// IdentityOf reads an object in state.
func IdentityOf(o engine.Object) Identity {
	id, _ := o.Attributes["id"].(string)
	return Identity{Type: address.Of(o.Address).Type, ID: id, File: facts.FileOf(o.Attributes)}
}

// ObjectEffect is what a command did to one object.
type ObjectEffect struct {
	Address string `json:"address"`
	Identity
	Fate Fate `json:"fate"`
	// Attributes are the paths that an update changed.
	Attributes []string `json:"attributes,omitempty"`
	// Was holds the digest of each one's value before the update.
	Was map[string]string `json:"was,omitempty"`
}

// FileEffect is what a command did to one generated file.
type FileEffect struct {
	Name string `json:"name"`
	// Fate is Destroyed or Overwritten, or Created if there was no file before.
	Fate Fate `json:"fate"`
	// Was is the digest of the file before the command.
	Was string `json:"was,omitempty"`
}

// Fate is what became of an object or a file.
type Fate string

// The fates. A replacement is one object Destroyed and another Created.
const (
	Created     Fate = "created"
	Updated     Fate = "updated"
	Moved       Fate = "moved"
	Forgotten   Fate = "forgotten"
	Destroyed   Fate = "destroyed"
	Overwritten Fate = "overwritten"
	// Vanished means that the object's file was already gone, so Terraform only noticed.
	Vanished Fate = "vanished"
	// Remade means that a file had been deleted or edited by something else, and the command wrote a new one.
	Remade Fate = "remade"
)

func digest(files filetree.Tree, name string) string {
	file, exists := files[name]
	if !exists {
		return ""
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(file.Data))
}

// valueDigest is empty for an attribute that is null or absent.
func valueDigest(o engine.Object, path string) string {
	value := o.Attributes.Get(path)
	if value == nil {
		return ""
	}
	text, _ := json.Marshal(value) // it was read from JSON
	return fmt.Sprintf("%.8x", sha256.Sum256(text))
}

func serial(m facts.Moment) int {
	var state struct{ Serial int }
	_ = json.Unmarshal(m.Files[engine.StateFile].Data, &state) // a state that can't be read has none
	return state.Serial
}
