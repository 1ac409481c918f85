format = 1
id     = "roots"
title  = "Several roots"
tracks = ["t"]
