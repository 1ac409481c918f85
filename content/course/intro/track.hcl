title   = "Getting started"
summary = "The steps that every lab uses: edit the code, plan, apply and check."
labs    = ["intro-first-apply"]
