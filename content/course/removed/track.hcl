title   = "removed"
summary = ""
labs    = []
