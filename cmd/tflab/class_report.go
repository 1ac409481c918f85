package main

import "context"

// reportToClass sends progress to the class, if the learner has joined one.
func (a *app) reportToClass(context.Context) {}
