format = 1
id     = "tiny"
title  = "Tiny labs, quick to play"
tracks = ["t"]
