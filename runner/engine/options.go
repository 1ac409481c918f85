package engine

import (
	"strings"

	"github.com/hashicorp/terraform-exec/tfexec"
)

// Options are the flags that plan and apply share.
type Options struct {
	Vars, VarFiles, Replace, Targets []string
	Destroy, NoRefresh, RefreshOnly  bool
}

// ParseOptions reads the flags of a plan or an apply. It reports false if there is one that Options can't hold.
func ParseOptions(args []string) (o Options, ok bool) {
	lists := map[string]*[]string{"-var": &o.Vars, "-var-file": &o.VarFiles, "-replace": &o.Replace, "-target": &o.Targets}
	switches := map[string]*bool{
		"-destroy": &o.Destroy, "-refresh=false": &o.NoRefresh, "-refresh-only": &o.RefreshOnly,
		"-auto-approve": new(bool), "-input=false": new(bool), "-no-color": new(bool),
	}
	for i := 0; i < len(args); i++ {
		name, value, joined := strings.Cut(args[i], "=")
		switch list := lists[name]; {
		case switches[args[i]] != nil:
			*switches[args[i]] = true
		case list != nil && joined:
			*list = append(*list, value)
		case list != nil && i+1 < len(args):
			i++
			*list = append(*list, args[i])
		default:
			return o, false
		}
	}
	return o, true
}

type sharedOption interface {
	tfexec.PlanOption
	tfexec.ApplyOption
}

// shared gives the options to terraform-exec, as a slice of either kind.
func shared[T any](o Options) []T {
	all := []sharedOption{tfexec.Refresh(!o.NoRefresh), tfexec.Destroy(o.Destroy), tfexec.RefreshOnly(o.RefreshOnly)}
	for _, v := range o.Vars {
		all = append(all, tfexec.Var(v))
	}
	for _, v := range o.VarFiles {
		all = append(all, tfexec.VarFile(v))
	}
	for _, v := range o.Replace {
		all = append(all, tfexec.Replace(v))
	}
	for _, v := range o.Targets {
		all = append(all, tfexec.Target(v))
	}
	converted := make([]T, len(all))
	for i, option := range all {
		converted[i] = option.(T)
	}
	return converted
}
