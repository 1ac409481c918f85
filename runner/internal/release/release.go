// Package release names what tflab installs: engines and providers, by version and platform.
package release

import (
	"fmt"
	"regexp"
	"slices"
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

// Title names the package and its version, for a sentence.
func (p Package) Title() string {
	if name, ok := p.Provider(); ok {
		return fmt.Sprintf("the %s provider %s", name, p.Version)
	}
	return engine.Name(p.Name).Title() + " " + p.Version
}

// String adds the platform, unless it is this one.
func (p Package) String() string {
	if p.Platform == Host {
		return p.Title()
	}
	return p.Title() + " for " + string(p.Platform)
}

var (
	providerName = regexp.MustCompile(`^` + providerPrefix + `[a-z0-9-]+$`)
	fullVersion  = regexp.MustCompile(`^` + VersionPattern + `$`)
)

// VersionPattern matches a version as the engines print it.
const VersionPattern = `\d+\.\d+\.\d+(?:-[0-9A-Za-z.]+)?`

// Valid holds for a package that was read from a file only if paths can safely be made from it.
func (p Package) Valid() bool {
	known := p.Name == string(engine.Terraform) || p.Name == string(engine.OpenTofu) || providerName.MatchString(p.Name)
	return known && fullVersion.MatchString(p.Version) && (p.Platform == Host || slices.Contains(platforms, string(p.Platform)))
}
