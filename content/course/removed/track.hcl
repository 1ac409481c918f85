title   = "The removed block"
summary = "Stop managing something without destroying it, in a plan that others can review."
labs    = ["removed-hand-over"]
