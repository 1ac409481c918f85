package spec

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"

	"tflab/internal/address"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/safetext"
)

// OnCloud is a lab's `on_cloud` argument: what the loss of each object would be on a real cloud.
type OnCloud []CloudLoss

// CloudLoss is the sentence for all that an address covers.
type CloudLoss struct {
	Root     facts.Root
	Address  address.Address
	Sentence string
	Range    hcl.Range
}

// Of gives the sentence of the narrowest address that covers an object, or none.
func (losses OnCloud) Of(root facts.Root, object address.Address) string {
	var best CloudLoss // its address is the root module, which covers every other
	for _, loss := range losses {
		if loss.Root == root && loss.Address.Covers(object) && best.Address.Covers(loss.Address) {
			best = loss
		}
	}
	return best.Sentence
}

func (f fields) onCloud(firstRoot facts.Root) OnCloud {
	attr := f.Attributes["on_cloud"]
	if attr == nil {
		return nil
	}
	pairs, diags := hcl.ExprMap(attr.Expr)
	f.add(diags)
	var losses OnCloud
	for _, pair := range pairs {
		var key, sentence string
		if diags := gohcl.DecodeExpression(pair.Key, nil, &key).Extend(gohcl.DecodeExpression(pair.Value, nil, &sentence)); diags.HasErrors() {
			f.add(diags[:1])
			continue
		}
		root, key := facts.SplitRoot(key, firstRoot)
		a, err := address.Parse(key)
		if err != nil {
			f.fault(pair.Key.Range(), "%v", err)
			continue
		}
		losses = append(losses, CloudLoss{root, a, safetext.Line(sentence), pair.Key.Range()})
	}
	return losses
}
