title   = "intro"
summary = ""
labs    = []
