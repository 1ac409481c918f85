format = 1
id     = "tflab"
title  = "Changing Terraform code safely"
tracks = ["intro", "removed", "lifecycle", "modules", "migrate"]

goal {
  title = "I am new to Terraform, or to tflab"
  lab   = "intro-first-apply"
}
goal {
  title = "Give a resource to another team"
  lab   = "removed-hand-over"
}
goal {
  title = "Replace a resource without downtime"
  lab   = "lifecycle-replace-gap"
}
goal {
  title = "Clean up modules"
  lab   = "modules-thin-wrapper"
}
goal {
  title = "Rename, import or move a resource"
  lab   = "migrate-rename"
}
