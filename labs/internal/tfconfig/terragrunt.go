package tfconfig

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// TerragruntSources gives the source of the module that a terragrunt.hcl runs, from that file or one that it includes.
// There is one for each result of a condition, and an empty one if Terragrunt runs the file's own folder. There is none
// if a file can't be read, or if the source needs more than locals, includes and the functions that give paths.
func TerragruntSources(name string) []string {
	unit := filepath.Dir(name)
	own := readTerragrunt(name, unit)
	if own == nil {
		return nil
	}
	// An include's path can't use locals, and locals can use what an include exposes.
	chain, exposed := []*terragruntFile{own}, map[string]cty.Value{}
	for _, include := range own.blocks("include") {
		var included *terragruntFile
		if path, ok := own.attribute(include.Body.Attributes["path"]); ok {
			if !filepath.IsAbs(path) {
				path = filepath.Join(unit, path)
			}
			included = readTerragrunt(path, unit)
		}
		if chain = append(chain, included); included != nil && len(include.Labels) == 1 {
			exposed[include.Labels[0]] = cty.ObjectVal(map[string]cty.Value{"locals": included.readLocals()})
			own.scope.Functions["get_parent_terragrunt_dir"] = included.scope.Functions["get_parent_terragrunt_dir"]
		} else if included != nil {
			included.readLocals()
		}
	}
	own.scope.Variables["include"] = cty.ObjectVal(exposed)
	own.readLocals()
	// The file's own source wins, and after it that of the last include.
	for i := range chain {
		file := chain[(len(chain)-i)%len(chain)]
		if file == nil {
			return nil
		}
		for _, terraform := range file.blocks("terraform") {
			if attr := terraform.Body.Attributes["source"]; attr != nil {
				return file.sources(attr.Expr)
			}
		}
	}
	return []string{""}
}

type terragruntFile struct {
	body  *hclsyntax.Body
	scope *hcl.EvalContext
}

// readTerragrunt parses a file as the unit in a folder sees it. It gives nil if it can't.
func readTerragrunt(name, unit string) *terragruntFile {
	dir := filepath.Dir(name)
	body, diags := parseFile(os.DirFS(dir), filepath.Base(name))
	native, ok := body.(*hclsyntax.Body)
	if !ok || diags.HasErrors() {
		return nil
	}
	repository := func() (string, error) {
		git, err := findUpward(unit, ".git")
		return filepath.Dir(git), err
	}
	return &terragruntFile{native, &hcl.EvalContext{Variables: map[string]cty.Value{}, Functions: map[string]function.Function{
		"get_terragrunt_dir":         pathFunction(func(string) (string, error) { return unit, nil }),
		"get_parent_terragrunt_dir":  pathFunction(func(string) (string, error) { return dir, nil }),
		"path_relative_to_include":   pathFunction(func(string) (string, error) { return filepath.Rel(dir, unit) }),
		"path_relative_from_include": pathFunction(func(string) (string, error) { return filepath.Rel(unit, dir) }),
		"dirname":                    pathFunction(func(path string) (string, error) { return filepath.Dir(path), nil }),
		"basename":                   pathFunction(func(path string) (string, error) { return filepath.Base(path), nil }),
		"get_repo_root":              pathFunction(func(string) (string, error) { return repository() }),
		"get_path_to_repo_root": pathFunction(func(string) (string, error) {
			top, err := repository()
			if err != nil {
				return "", err
			}
			return filepath.Rel(unit, top)
		}),
		"find_in_parent_folders": pathFunction(func(name string) (string, error) {
			if name == "" {
				name = "terragrunt.hcl"
			}
			return findUpward(filepath.Dir(unit), name)
		}),
	}}}
}

func (f *terragruntFile) blocks(blockType string) (found []*hclsyntax.Block) {
	for _, b := range f.body.Blocks {
		if b.Type == blockType {
			found = append(found, b)
		}
	}
	return found
}

// longestPath also keeps locals that double each other from filling the memory.
const longestPath = 4096

func (f *terragruntFile) sources(expr hclsyntax.Expression) []string {
	if source, ok := f.text(expr); ok {
		return []string{source}
	}
	switch e := nativeExpr(expr).(type) {
	case *hclsyntax.ConditionalExpr:
		return append(f.sources(e.TrueResult), f.sources(e.FalseResult)...)
	case *hclsyntax.TemplateExpr:
		// A ref often comes from a file or the environment, and the module's place doesn't depend on it.
		start := ""
		for _, part := range e.Parts {
			text, ok := f.text(part)
			if !ok {
				break
			}
			if start += text; strings.Contains(text, "?") {
				return []string{start}
			}
		}
	}
	return nil
}

func (f *terragruntFile) attribute(attr *hclsyntax.Attribute) (string, bool) {
	if attr == nil {
		return "", false
	}
	return f.text(attr.Expr)
}

// text evaluates what can spell a path. It leaves out for expressions, which can cost far more than their size.
func (f *terragruntFile) text(expr hclsyntax.Expression) (string, bool) {
	if at := expr.Range(); at.End.Byte-at.Start.Byte > longestPath {
		return "", false
	}
	loops := false
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		_, isLoop := node.(*hclsyntax.ForExpr)
		loops = loops || isLoop
		return nil
	})
	if loops {
		return "", false
	}
	v, diags := expr.Value(f.scope)
	if diags.HasErrors() || v.Type() != cty.String || v.IsNull() || !v.IsKnown() || len(v.AsString()) > longestPath {
		return "", false
	}
	return v.AsString(), true
}

// readLocals puts the locals that are strings in the file's scope, and gives them.
func (f *terragruntFile) readLocals() cty.Value {
	const longestChain = 8 // of locals that are built from each other
	locals := map[string]cty.Value{}
	for range longestChain {
		before := len(locals)
		f.scope.Variables["local"] = cty.ObjectVal(locals)
		for _, block := range f.blocks("locals") {
			for name, attr := range block.Body.Attributes {
				if value, ok := f.text(attr.Expr); ok {
					locals[name] = cty.StringVal(value)
				}
			}
		}
		if len(locals) == before {
			break
		}
	}
	return f.scope.Variables["local"]
}

// pathFunction makes a Terragrunt function that reads at most its first argument.
func pathFunction(path func(argument string) (string, error)) function.Function {
	return function.New(&function.Spec{
		VarParam: &function.Parameter{Type: cty.String},
		Type:     function.StaticReturnType(cty.String),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			result, err := path(append(args, cty.StringVal(""))[0].AsString())
			return cty.StringVal(filepath.ToSlash(result)), err
		},
	})
}

// findUpward finds a name in dir, or in the nearest folder above it that has one.
func findUpward(dir, name string) (string, error) {
	for {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return filepath.Join(dir, name), nil
		}
		if dir == filepath.Dir(dir) {
			return "", errors.New("no folder above has " + name)
		}
		dir = filepath.Dir(dir)
	}
}
