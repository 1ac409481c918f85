package verify

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"tflab/internal/address"
	"tflab/labs/internal/facts"
	"tflab/labs/internal/grade"
	"tflab/labs/internal/present"
	"tflab/labs/internal/script"
	"tflab/labs/internal/spec"
	"tflab/runner/engine"
)

// showcase plays the lab's showcase as a learner would see it after the worked solution.
func (t *trial) showcase(ctx context.Context, s *spec.Script) (string, error) {
	played, err := grade.Request{Stage: t.stage, Files: t.solved}.WhatIf(ctx, s)
	if refusal, ok := errors.AsType[*script.Refusal](err); ok {
		err = errors.New(present.ShowcaseRefusal(t.Session.Engine, refusal))
	}
	if err := cmp.Or(err, script.Unexpected(played)); err != nil {
		return "", err
	}
	if !statesExpectation(played) {
		return "", errors.New("the showcase proves nothing: give a tf step an `expect` or an `error`")
	}
	var last *facts.Run
	for _, step := range played {
		last = cmp.Or(step.Run, last)
	}
	return "", checkLanes(s, last)
}

// checkOnCloud catches a sentence that no learner would see, because its address is mistyped.
func (t *trial) checkOnCloud() {
	for _, loss := range t.lab.OnCloud {
		objects := slices.Concat(facts.At(loss.Root, t.stage.Baseline).State.Objects, facts.At(loss.Root, t.solved).State.Objects)
		if !slices.ContainsFunc(objects, func(o engine.Object) bool { return loss.Address.Covers(address.Of(o.Address)) }) {
			t.fault(loss.Range, spec.FaultAt(loss.Range, "`on_cloud` names %s, which is not in state at the start or after the worked solution", loss.Address))
		}
	}
}
