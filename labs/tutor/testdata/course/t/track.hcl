title   = "Tiny"
summary = "One lab with no provider, one with a file, and one with no state."
labs    = ["note", "file", "blank"]
