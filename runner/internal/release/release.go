// Package release names what tflab installs: engines and providers, by version and platform.
package release

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"tflab/runner/engine"
)

// Package is one build of an engine or of a provider.
type Package struct {
	// Name is "terraform", "tofu" or "terraform-provider-NAME".
	Name     string   `json:"name"`
	Version  string   `json:"release"`
	Platform Platform `json:"platform"`
}

const providerPrefix = "terraform-provider-"

// Engine is a build of the named engine.
func Engine(name engine.Name, version string, platform Platform) Package {
	return Package{string(name), version, platform}
}

// Providers are the builds that the course needs beside an engine.
func Providers(platform Platform) []Package {
	return []Package{
		{providerPrefix + "local", "2.9.0", platform},
		{providerPrefix + "random", "3.9.0", platform},
	}
}

// Provider gives a provider's short name, and false for an engine.
func (p Package) Provider() (string, bool) { return strings.CutPrefix(p.Name, providerPrefix) }

// IsProgram tells the package's executable from the other files that come with it.
// A provider's file name ends in a version, in a form that varies with who built it.
func (p Package) IsProgram(file string) bool {
	file = strings.TrimSuffix(file, ".exe")
	_, provider := p.Provider()
	return file == p.Name || provider && strings.HasPrefix(file, p.Name+"_v")
}

// ID is unique to the package, and fit to be a file name.
func (p Package) ID() string { return p.Name + "_" + p.Version + "_" + string(p.Platform) }

func (p Package) String() string {
	title := engine.Name(p.Name).Title() + " " + p.Version
	if name, ok := p.Provider(); ok {
		title = fmt.Sprintf("the %s provider %s", name, p.Version)
	}
	if p.Platform != Host {
		title += " for " + string(p.Platform)
	}
	return title
}

// Source is somewhere to get packages from.
type Source interface {
	Name() string
	// Fetch puts the package's files in the empty folder dir. It may report its progress, from 0 to 1.
	Fetch(ctx context.Context, p Package, dir string, report func(float64)) error
}

// ErrUnreachable marks a source that is not worth asking for another package.
var ErrUnreachable = errors.New("can't be reached")
