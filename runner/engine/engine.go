// Package engine runs Terraform or OpenTofu, cut off from the user's own set-up.
package engine

import "github.com/hashicorp/go-version"

// Name tells the two engines apart. It is also the name of the engine's binary.
type Name string

// The engines that tflab drives.
const (
	Terraform Name = "terraform"
	OpenTofu  Name = "tofu"
)

// Title is the name as its makers write it.
func (n Name) Title() string {
	if n == OpenTofu {
		return "OpenTofu"
	}
	return "Terraform"
}

// RegistryHost is where this engine looks for "hashicorp/local".
func (n Name) RegistryHost() string {
	if n == OpenTofu {
		return "registry.opentofu.org"
	}
	return "registry.terraform.io"
}

// Engine is an installed binary and the providers that it may use.
type Engine struct {
	Name    Name
	Version *version.Version
	// Path is absolute.
	Path string
	// Mirror is an unpacked filesystem mirror, HOST/hashicorp/NAME/VERSION/OS_ARCH,
	// that holds every provider under the registry host of each engine.
	Mirror    string
	Providers []Provider
}

// Provider is one package in the mirror, in the "hashicorp" namespace.
type Provider struct {
	Name    string
	Version string
	// Hash is the package's "h1:" checksum, as a lock file records it.
	Hash string
}

func (e *Engine) String() string { return e.Name.Title() + " " + e.Version.String() }
