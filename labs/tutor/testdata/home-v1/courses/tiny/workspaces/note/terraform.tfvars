text = "done"
