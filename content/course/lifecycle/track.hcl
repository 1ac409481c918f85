title   = "lifecycle"
summary = ""
labs    = []
