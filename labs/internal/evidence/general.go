package evidence

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// general are the functions that read no evidence. Most are Terraform's.
var general = map[string]function.Function{
	"can": tryfunc.CanFunc, "try": tryfunc.TryFunc,
	"concat": stdlib.ConcatFunc, "contains": stdlib.ContainsFunc,
	"distinct": stdlib.DistinctFunc, "flatten": stdlib.FlattenFunc, "format": stdlib.FormatFunc,
	"join": stdlib.JoinFunc, "jsondecode": stdlib.JSONDecodeFunc, "jsonencode": stdlib.JSONEncodeFunc,
	"keys": stdlib.KeysFunc, "lookup": stdlib.LookupFunc, "lower": stdlib.LowerFunc,
	"regex": stdlib.RegexFunc, "regexall": stdlib.RegexAllFunc, "replace": stdlib.ReplaceFunc,
	"sort": stdlib.SortFunc, "split": stdlib.SplitFunc,
	"tostring": stdlib.MakeToFunc(cty.String), "trimspace": stdlib.TrimSpaceFunc, "values": stdlib.ValuesFunc,

	"startswith": compare(strings.HasPrefix), "endswith": compare(strings.HasSuffix), "strcontains": compare(strings.Contains),
	"coalesce": function.New(&function.Spec{ // cty's own skips only null; Terraform's skips "" too
		VarParam: stdlib.CoalesceFunc.VarParam(),
		Type:     function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			return stdlib.Coalesce(slices.DeleteFunc(slices.Clone(args), cty.StringVal("").RawEquals)...)
		},
	}),
	"alltrue": define(cty.Bool, func(args []cty.Value) (cty.Value, error) {
		return cty.BoolVal(!slices.ContainsFunc(args[0].AsValueSlice(), func(v cty.Value) bool { return !v.RawEquals(cty.True) })), nil
	}, cty.List(cty.Bool)),
	"anytrue": define(cty.Bool, func(args []cty.Value) (cty.Value, error) {
		return cty.BoolVal(slices.ContainsFunc(args[0].AsValueSlice(), cty.True.RawEquals)), nil
	}, cty.List(cty.Bool)),
	"length": define(cty.Number, func(args []cty.Value) (cty.Value, error) {
		switch {
		case args[0].Type() == cty.String:
			return stdlib.Strlen(args[0])
		case !args[0].CanIterateElements():
			return cty.NilVal, errors.New("the argument must be a string or a collection")
		}
		return cty.NumberIntVal(int64(args[0].LengthInt())), nil
	}, cty.DynamicPseudoType),
	"index": define(cty.Number, func(args []cty.Value) (cty.Value, error) {
		i := slices.Index(goStrings(args[0]), args[1].AsString())
		if i < 0 {
			return cty.NilVal, errors.New("the item is not in the list")
		}
		return cty.NumberIntVal(int64(i)), nil
	}, cty.List(cty.String), cty.String),
	"same": define(cty.Bool, func(args []cty.Value) (cty.Value, error) {
		return cty.BoolVal(args[0].RawEquals(args[1])), nil
	}, cty.Set(cty.String), cty.Set(cty.String)),
	"setsubtract": define(cty.DynamicPseudoType, func(args []cty.Value) (cty.Value, error) {
		return tuple(slices.DeleteFunc(goStrings(args[0]), func(s string) bool { return slices.Contains(goStrings(args[1]), s) })), nil
	}, cty.Set(cty.String), cty.Set(cty.String)),
}

// General gives the functions that read no evidence.
func General() map[string]function.Function { return maps.Clone(general) }

func compare(f func(a, b string) bool) function.Function {
	return define(cty.Bool, func(args []cty.Value) (cty.Value, error) {
		return cty.BoolVal(f(args[0].AsString(), args[1].AsString())), nil
	}, cty.String, cty.String)
}
