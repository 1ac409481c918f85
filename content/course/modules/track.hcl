title   = "modules"
summary = ""
labs    = []
