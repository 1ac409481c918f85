package compare

import (
	"slices"
	"strings"

	"tflab/internal/address"
)

// Path is an address as a list of steps, which can be cut and joined at any module.
type Path []Step

// Step is one instance of a module call, such as module.app["eu"], or of a resource.
type Step struct {
	Block string
	Key   address.Key
}

// parsePath gives nil for what is not the address of a module or a managed resource.
func parsePath(text string) Path {
	a, err := address.Parse(text)
	if err != nil || a.Data {
		return nil
	}
	var p Path
	for _, call := range a.Calls {
		p = append(p, Step{"module." + call.Name, call.Key})
	}
	if !a.IsModule() {
		p = append(p, Step{a.Type + "." + a.Name, a.Key})
	}
	return p
}

// String leaves out a key that is not known.
func (p Path) String() string {
	parts := make([]string, len(p))
	for i, s := range p {
		if parts[i] = s.Block; !isWildcard(s.Key) {
			parts[i] += string(s.Key)
		}
	}
	return strings.Join(parts, ".")
}

// Block is the address without any key.
func (p Path) Block() string {
	parts := make([]string, len(p))
	for i, s := range p {
		parts[i] = s.Block
	}
	return strings.Join(parts, ".")
}

func (p Path) last() Step { return p[len(p)-1] }

func (p Path) withKey(key address.Key) Path {
	p = slices.Clone(p)
	p[len(p)-1].Key = key
	return p
}

// innermostKey is the last key that the address has.
func (p Path) innermostKey() address.Key {
	for _, s := range slices.Backward(p) {
		if s.Key != "" {
			return s.Key
		}
	}
	return ""
}
