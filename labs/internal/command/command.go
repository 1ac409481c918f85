// Package command reads an engine command that a person typed, and says whether it may run.
// The lab, its shell and the demo all go through it.
package command

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"tflab/runner/engine"
)

var instanceKey = regexp.MustCompile(`\["([^"]*)"\]`)

// Split turns a typed line into arguments, without the engine's name if that was typed too.
// An address can be typed as a plan shows it, or quoted as for a shell.
func Split(line string) ([]string, error) {
	if !strings.ContainsAny(line, `'\`) {
		line = instanceKey.ReplaceAllString(line, `[\"$1\"]`)
	}
	args, err := shellquote.Split(line)
	if err != nil {
		return nil, errors.New("a quote in that command is not closed")
	}
	if len(args) > 0 && (args[0] == string(engine.Terraform) || args[0] == string(engine.OpenTofu)) {
		args = args[1:]
	}
	return args, nil
}

// Command is an engine's arguments, read.
type Command struct {
	// Args are the arguments without -chdir, whose value is Chdir.
	Args  []string
	Chdir string
	// words are the arguments that are not flags. A request for help has none.
	words []string
}

// Parse reads the arguments that follow the engine's name.
func Parse(args []string) Command {
	var c Command
	for _, arg := range args {
		if dir, ok := strings.CutPrefix(arg, "-chdir="); ok && len(c.words) == 0 {
			c.Chdir = dir
			continue
		}
		c.Args = append(c.Args, arg)
		if !strings.HasPrefix(arg, "-") {
			c.words = append(c.words, arg)
		}
	}
	if slices.ContainsFunc(args, func(arg string) bool { return arg == "-help" || arg == "--help" || arg == "-h" }) {
		c.words = nil
	}
	return c
}

// Name is the subcommand, such as "apply" or "state rm". It is empty for a request for help.
func (c Command) Name() string {
	length := 1
	if len(c.words) > 0 && slices.Contains([]string{"state", "workspace", "providers"}, c.words[0]) {
		length = 2
	}
	return strings.Join(c.words[:min(length, len(c.words))], " ")
}

// Is reports whether the subcommand is one of these.
func (c Command) Is(names ...string) bool { return slices.Contains(names, c.Name()) }

// inert commands don't load the configuration's providers, modules or backend.
func (c Command) inert() bool { return c.Is("", "version", "help", "fmt", "metadata") }

// NeedsRoot reports whether the command works on a root module, and was not told which with -chdir.
func (c Command) NeedsRoot() bool { return !c.inert() && c.Chdir == "" }

// ChangesState reports whether the command may change state. One that tflab doesn't know may.
func (c Command) ChangesState() bool {
	return !c.inert() && !c.Is(
		"plan", "show", "output", "validate", "graph", "providers", "providers schema", "console", "init", "get", "modules",
		"state list", "state show", "state pull", "workspace list", "workspace show",
	)
}
