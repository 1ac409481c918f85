package spec

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"tflab/labs/internal/evidence"
)

// drillValues works out the values of one case for one seed, each when it is first needed.
type drillValues struct {
	*reader
	drill Drill
	of    *DrillCase
	// worked holds cty.NilVal for a value that is being worked out.
	worked map[string]cty.Value
}

func (d Drill) values(r *reader, of *DrillCase) *drillValues {
	return &drillValues{r, d, of, map[string]cty.Value{"case": cty.StringVal(of.ID)}}
}

// random gives each use its own source, so that adding a value to a template changes no other.
func (d Drill) random(use string) *rand.Rand {
	return rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Appendln(nil, d.Template.ID, d.Seed, use))))
}

// value is unknown after a fault.
func (v *drillValues) value(name string, wanted hcl.Range) cty.Value {
	value, seen := v.worked[name]
	switch {
	case seen && value == cty.NilVal:
		v.fault(wanted, "the value %q depends on itself", name)
	case seen:
		return value
	case v.known(wanted, "value", name, slices.Sorted(maps.Keys(v.of.values))):
		v.worked[name] = cty.NilVal
		v.worked[name] = v.evaluate(name, v.of.values[name].Expr)
		return v.worked[name]
	}
	return cty.DynamicVal
}

func (v *drillValues) evaluate(use string, expr hcl.Expression) cty.Value {
	scope := &hcl.EvalContext{Variables: map[string]cty.Value{}, Functions: drillFunctions(v.drill.random(use))}
	for _, ref := range expr.Variables() {
		scope.Variables[ref.RootName()] = v.value(ref.RootName(), ref.SourceRange())
	}
	value, diags := expr.Value(scope)
	if v.add(diags); diags.HasErrors() {
		return cty.DynamicVal
	}
	return value
}

// required reads a value that tflab itself needs.
func required[T any](v *drillValues, name string) (value T) {
	attr := v.of.values[name]
	if attr == nil {
		v.fault(v.of.Range, "this case needs the value %q: set it here, or at the top of the file", name)
		return value
	}
	return decodeValue[T](v, v.value(name, attr.Range()), attr.Range())
}

func optional[T any](v *drillValues, name string) (value T) {
	if v.of.values[name] == nil {
		return value
	}
	return required[T](v, name)
}

// decodeValue goes through JSON, because an object's optional attributes have no place in cty's own decoding.
func decodeValue[T any](v *drillValues, from cty.Value, at hcl.Range) (value T) {
	if !from.IsWhollyKnown() {
		return value
	}
	data, err := ctyjson.SimpleJSONValue{Value: from}.MarshalJSON()
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.DisallowUnknownFields()
		err = decoder.Decode(&value)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		v.fault(at, "this has a value of the wrong type (%s). The course format says what it should be", strings.TrimSpace(wrong.Value+" "+wrong.Field))
	} else if err != nil {
		v.fault(at, "%s", strings.TrimPrefix(err.Error(), "json: "))
	}
	return value
}

// scalar is a value as a file shows it: text as it is, and anything else as JSON, which is also HCL.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(s)) != nil {
		*s = scalar(data)
	}
	return nil
}

func drillFunctions(random *rand.Rand) map[string]function.Function {
	onList := func(f func(items []cty.Value, args []cty.Value) (cty.Value, error), more ...function.Parameter) function.Function {
		return function.New(&function.Spec{
			Params: append([]function.Parameter{{Name: "list", Type: cty.DynamicPseudoType}}, more...),
			Type:   function.StaticReturnType(cty.DynamicPseudoType),
			Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
				if !args[0].CanIterateElements() || args[0].LengthInt() == 0 {
					return cty.NilVal, errors.New("give a list that is not empty")
				}
				items := args[0].AsValueSlice()
				random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
				return f(items, args[1:])
			},
		})
	}
	functions := evidence.General()
	maps.Copy(functions, map[string]function.Function{
		"upper": stdlib.UpperFunc, "title": stdlib.TitleFunc, "range": stdlib.RangeFunc, "merge": stdlib.MergeFunc, "indent": stdlib.IndentFunc,
		"pick":    onList(func(items, _ []cty.Value) (cty.Value, error) { return items[0], nil }),
		"shuffle": onList(func(items, _ []cty.Value) (cty.Value, error) { return cty.TupleVal(items), nil }),
		"sample": onList(func(items, args []cty.Value) (cty.Value, error) {
			n, _ := args[0].AsBigFloat().Int64()
			if n < 0 || int(n) > len(items) {
				return cty.NilVal, fmt.Errorf("the list has %d items", len(items))
			}
			return cty.TupleVal(items[:n]), nil
		}, function.Parameter{Name: "count", Type: cty.Number}),
	})
	return functions
}
