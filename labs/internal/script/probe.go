package script

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"tflab/internal/problem"
	"tflab/internal/textfile"
	"tflab/labs/internal/evidence"
	"tflab/labs/internal/filetree"
	"tflab/labs/internal/spec"
	"tflab/runner/engine"
)

// maxRetries bounds how often a probe is played again. Each try gets past one layer, such as a validation and then an output.
const maxRetries = 4

// Probe plays a what-if on a copy of the learner's files. If a value that it invents trips over the learner's own
// validation, conditions or extra outputs, it is played again without those: they are not what it asks about.
func (st Stage) Probe(ctx context.Context, probe *spec.Script, learner filetree.Tree, detail Detail) ([]Played, evidence.Probe, error) {
	if probe.Unprotected {
		learner = maps.Clone(learner)
		for _, name := range learner.Paths() {
			editFile(learner, name, removeProtection)
		}
	}
	for try := 0; ; try++ {
		played, result, err := st.probeOnce(ctx, probe, learner, detail)
		if err != nil || probe.Strict || try == maxRetries || probe.Kind == spec.Showcase && Unexpected(played) == nil {
			return played, result, err
		}
		relaxed, invented := maps.Clone(learner), false
		for _, step := range played {
			invented = invented || step.invents()
			if invented && step.Run != nil {
				for _, d := range step.Run.Errors() {
					st.setAside(relaxed, step, d)
				}
			}
		}
		if len(learner.Changed(relaxed)) == 0 {
			return played, result, nil
		}
		learner = relaxed
	}
}

func (st Stage) probeOnce(ctx context.Context, probe *spec.Script, learner filetree.Tree, detail Detail) ([]Played, evidence.Probe, error) {
	files := learner
	if probe.From != spec.FromWorkspace {
		files = learner.Take(st.Start(probe), st.Lab.Roots.IsInfrastructure)
	}
	s, err := st.Open(files)
	if err != nil {
		return nil, evidence.Probe{}, err
	}
	defer s.Close()
	s.Learner, s.Detail = learner, detail
	played, err := s.Play(ctx, probe)
	return played, s.result, err
}

// invents reports whether a step gives the code values or edits that the learner never did.
func (p Played) invents() bool {
	return p.IsEdit() || slices.ContainsFunc(p.Command, func(arg string) bool { return strings.HasPrefix(arg, "-var") })
}

var conditionBlocks = []string{"validation", "precondition", "postcondition"}

// setAside takes out of code the learner's own addition that raised an error, if one did.
func (st Stage) setAside(code filetree.Tree, step Played, d engine.Diagnostic) {
	file := path.Join(step.Dir, d.File)
	blocks, argument := enclosing(step.Before[file].Data, d.Line)
	inCondition := slices.ContainsFunc(blocks, func(b *hclsyntax.Block) bool { return slices.Contains(conditionBlocks, b.Type) })
	if inCondition || d.Kind == problem.InvalidVariableValue || d.Kind == problem.ConditionFailed {
		for _, name := range code.Paths() {
			editFile(code, name, removeConditions)
		}
		return
	}
	if len(blocks) == 0 {
		return
	}
	// An output or a local becomes null, so that whatever reads it still can.
	top := blocks[0]
	label, standIn := strings.Join(append([]string{top.Type}, top.Labels...), "."), ""
	switch top.Type {
	case "output":
		standIn = fmt.Sprintf("output %q {\n  value = null\n}\n", strings.Join(top.Labels, ""))
	case "locals":
		label, standIn = "locals."+argument, fmt.Sprintf("locals {\n  %s = null\n}\n", argument)
	case "check":
	default:
		return
	}
	remove := spec.Step{Kind: spec.Remove, Label: label, Dir: path.Dir(file)}
	inStarter := editHCL(maps.Clone(st.Baseline), remove, removeAt) == nil
	if !inStarter && editHCL(code, remove, removeAt) == nil && standIn != "" {
		code[path.Join(remove.Dir, "tflab."+label+".tf")] = filetree.Text(standIn)
	}
}

func removeConditions(body *hclwrite.Body) (found bool) {
	for _, block := range body.Blocks() {
		if slices.Contains(conditionBlocks, block.Type()) {
			found = body.RemoveBlock(block)
		} else if removeConditions(block.Body()) {
			found = true
		}
	}
	return found
}

func removeProtection(body *hclwrite.Body) (found bool) {
	for _, block := range body.Blocks() {
		found = removeAt(block.Body(), []string{"lifecycle", "prevent_destroy"}) || found
	}
	return found
}

// enclosing finds the blocks that hold a line, outermost first, and the innermost one's argument that does.
func enclosing(source []byte, line int) (blocks []*hclsyntax.Block, argument string) {
	file, _ := hclsyntax.ParseConfig([]byte(textfile.Decode(source)), "", hcl.InitialPos)
	holds := func(r hcl.Range) bool { return r.Start.Line <= line && line <= r.End.Line }
	body := file.Body.(*hclsyntax.Body)
	for {
		i := slices.IndexFunc(body.Blocks, func(b *hclsyntax.Block) bool { return holds(b.Range()) })
		if i < 0 {
			break
		}
		blocks, body = append(blocks, body.Blocks[i]), body.Blocks[i].Body
	}
	for name, attr := range body.Attributes {
		if holds(attr.Range()) {
			argument = name
		}
	}
	return blocks, argument
}
