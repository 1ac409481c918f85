title   = "Getting started"
summary = "The loop that every lab uses: edit, plan, apply, check."
labs    = ["intro-first-apply"]
