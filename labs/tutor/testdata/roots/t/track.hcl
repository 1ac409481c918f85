title = "T"
labs  = ["split"]
