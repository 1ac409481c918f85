topic "plan-actions" {
  title = "Reading a plan"
  labs  = ["intro-first-apply"]
}

topic "hand-over" {
  title = "Handing over with a removed block"
  labs = [
    "removed-hand-over", "removed-default-destroys", "removed-module", "removed-deregister",
    "removed-troubleshoot", "removed-capstone",
  ]
  quiz = ["removed/keep-bucket", "removed/when-to-tidy", "removed/unexpected-delete", "removed/provisioner"]
}
