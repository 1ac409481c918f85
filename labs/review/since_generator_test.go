package review

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A generator makes a random configuration, and then random changes to it. It knows nothing of what Terraform will destroy.
type generator struct {
	*rand.Rand
	// modules[0] is the root, and a module calls only later ones.
	modules []*generatedModule
	names   int
}

type generatedModule struct {
	dir    string
	blocks []*generatedBlock
	extra  []string
}

type generatedBlock struct {
	kind, name, value, file string
	repetition              repetition
	callee                  *generatedModule
	// changed keeps two changes off one block, where they would contradict each other.
	changed bool
}

type repetition struct {
	argument string
	keys     []string
}

var repetitions = []repetition{
	{"", []string{""}}, {"", []string{""}}, {"", []string{""}}, {"count = 0", nil},
	{"count = 1", []string{"[0]"}}, {"count = 2", []string{"[0]", "[1]"}},
	{`for_each = toset(["a"])`, []string{`["a"]`}}, {`for_each = { a = 1, "b c" = 2 }`, []string{`["a"]`, `["b c"]`}},
	{`for_each = toset(["a", "d"])`, []string{`["a"]`, `["d"]`}},
}

func pick[T any](g *generator, from ...T) T { return from[g.IntN(len(from))] }

func (b *generatedBlock) address() string { return b.kind + "." + b.name }

func (g *generator) name() string {
	g.names++
	return fmt.Sprint("n", g.names)
}

func (g *generator) resource() *generatedBlock {
	return &generatedBlock{kind: pick(g, "terraform_data", "terraform_data", "random_id", "random_pet"),
		name: g.name(), value: g.name(), file: "main.tf", repetition: pick(g, repetitions...)}
}

func (g *generator) call(callee *generatedModule, r repetition) *generatedBlock {
	return &generatedBlock{kind: "module", name: g.name(), file: "main.tf", repetition: r, callee: callee}
}

func newGenerator(seed uint64) *generator {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	for _, dir := range []string{".", "modules/outer", "modules/shared", "modules/inner"} {
		g.modules = append(g.modules, &generatedModule{dir: dir, blocks: []*generatedBlock{g.resource(), g.resource()}})
	}
	top, outer, shared, inner := g.modules[0], g.modules[1], g.modules[2], g.modules[3]
	top.blocks = append(top.blocks, g.resource(), g.resource(),
		g.call(outer, repetition{"", []string{""}}), g.call(shared, pick(g, repetitions...)), g.call(shared, repetitions[0]))
	outer.blocks = append(outer.blocks, g.call(inner, pick(g, repetitions[4:]...)))
	return g
}

func (g *generator) files() files {
	all := files{}
	type record struct{ Key, Source, Dir string }
	installed := []record{{Dir: "."}}
	source := func(from, to *generatedModule) string {
		if from.dir == "." {
			return "./" + to.dir
		}
		return ".." + strings.TrimPrefix(to.dir, "modules")
	}
	for _, m := range g.modules {
		all[m.dir+"/main.tf"], all[m.dir+"/other.tf"] = "", strings.Join(m.extra, "")
		for _, b := range m.blocks {
			if b.callee != nil {
				all[m.dir+"/"+b.file] += call(b.name, source(m, b.callee), b.repetition.argument)
				continue
			}
			// A wrong moved block shows as a replacement, except among pets, which are all alike.
			arguments := map[string]string{"terraform_data": fmt.Sprintf("triggers_replace = %q", b.value), "random_id": fmt.Sprintf("byte_length = 4\nprefix = %q", b.value)}
			all[m.dir+"/"+b.file] += fmt.Sprintf("resource %q %q {\n%s\n%s\n}\n", b.kind, b.name, b.repetition.argument, arguments[b.kind])
		}
	}
	// Writing the list of modules saves an init for each change.
	var install func(prefix string, m *generatedModule)
	install = func(prefix string, m *generatedModule) {
		for _, b := range m.blocks {
			if b.callee != nil {
				installed = append(installed, record{prefix + b.name, source(m, b.callee), b.callee.dir})
				install(prefix+b.name+".", b.callee)
			}
		}
	}
	install("", g.modules[0])
	manifest, _ := json.Marshal(map[string][]record{"Modules": installed})
	all[".terraform/modules/modules.json"] = string(manifest)
	return all
}

func (m *generatedModule) drop(b *generatedBlock) {
	m.blocks = slices.DeleteFunc(m.blocks, func(other *generatedBlock) bool { return other == b })
}

func (m *generatedModule) moved(from, to string) { m.extra = append(m.extra, movedBlock(from, to)) }

// change makes one change, with or without the blocks that would cover it, and says what it was.
func (g *generator) change() string {
	for {
		m := pick(g, g.modules[0], g.modules[0], pick(g, g.modules[1:4]...))
		if len(m.blocks) == 0 {
			continue
		}
		if b := pick(g, m.blocks...); !b.changed {
			if what := g.changeBlock(m, b); what != "" {
				b.changed = true
				return what
			}
		}
	}
}

func (g *generator) changeBlock(m *generatedModule, b *generatedBlock) string {
	was, covered := *b, g.IntN(5) < 2
	cover := func(from, to string) {
		if covered {
			m.moved(from, to)
		}
	}
	what := pick(g, "rename", "rename", "chain", "stray", "delete", "removed", "file", "keys", "keys", "keys", "rename and keys", "wrap", "hoist", "flatten", "add")
	switch what {
	case "rename":
		b.name = g.name()
		cover(was.address(), b.address())
	case "chain":
		between := b.kind + "." + g.name()
		b.name = g.name()
		m.moved(was.address(), between)
		cover(between, b.address())
	case "stray":
		b.name = g.name()
		m.moved(was.address(), b.address()+"x")
	case "delete":
		m.drop(b)
	case "removed":
		m.drop(b)
		m.extra = append(m.extra, removedBlock(b.address(), false))
	case "file":
		b.file = "other.tf"
	case "keys":
		b.repetition = pick(g, repetitions...)
		gone := slices.DeleteFunc(slices.Clone(was.repetition.keys), func(k string) bool { return slices.Contains(b.repetition.keys, k) })
		come := slices.DeleteFunc(slices.Clone(b.repetition.keys), func(k string) bool { return slices.Contains(was.repetition.keys, k) })
		for i := range min(len(gone), len(come)) {
			cover(b.address()+gone[i], b.address()+come[i])
		}
	case "rename and keys":
		b.name, b.repetition = g.name(), pick(g, repetitions...)
		cover(was.address(), b.address())
	case "wrap":
		if b.callee != nil {
			return ""
		}
		wrapper := &generatedModule{dir: "modules/" + g.name(), blocks: []*generatedBlock{b}}
		call := g.call(wrapper, pick(g, repetitions[0], repetitions[4]))
		m.drop(b)
		m.blocks, g.modules, call.changed = append(m.blocks, call), append(g.modules, wrapper), true
		cover(b.address(), call.address()+call.repetition.keys[0]+"."+b.address())
	case "hoist", "flatten":
		if b.callee != g.modules[1] || slices.ContainsFunc(b.callee.blocks, func(inner *generatedBlock) bool { return inner.changed }) || len(b.callee.extra) > 0 {
			return ""
		}
		taken := slices.Clone(b.callee.blocks)
		if what == "hoist" {
			taken = taken[g.IntN(len(taken)):][:1]
		} else {
			m.drop(b)
		}
		for _, inner := range taken {
			b.callee.drop(inner)
			m.blocks, inner.changed = append(m.blocks, inner), true
			cover(b.address()+"."+inner.address(), inner.address())
		}
	case "add":
		m.blocks = append(m.blocks, g.resource())
		m.blocks[len(m.blocks)-1].changed = true
	}
	return what
}
