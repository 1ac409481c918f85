format = 1
id     = "tflab"
title  = "Terraform's sharp edges"
tracks = ["intro", "removed", "lifecycle", "modules"]
