package tfconfig

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

// RemoteState is a terraform_remote_state data block. An override file adds one of its own.
type RemoteState struct {
	// Backend is empty if it is absent or not constant.
	Backend string
	// Path is that of the local backend, from the root module's folder. It is empty if it is not constant.
	Path  string
	Range hcl.Range
}

func (d *decoder) remoteState(b *hcl.Block) RemoteState {
	attrs := d.attributes(b.Body, "backend", "config")
	state := RemoteState{Backend: text(attrs["backend"]), Range: extent(b)}
	if attrs["config"] == nil {
		return state
	}
	pairs, _ := hcl.ExprMap(attrs["config"].Expr)
	if i := slices.IndexFunc(pairs, func(pair hcl.KeyValuePair) bool { return exprText(pair.Key) == "path" }); i >= 0 {
		here := cty.StringVal(".")
		scope := &hcl.EvalContext{Variables: map[string]cty.Value{"path": cty.ObjectVal(map[string]cty.Value{"root": here, "module": here})}}
		if value, diags := pairs[i].Value.Value(scope); !diags.HasErrors() && value.Type() == cty.String && !value.IsNull() {
			state.Path = value.AsString()
		}
	}
	return state
}
