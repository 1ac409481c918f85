topic "plan-actions" {
  title = "Reading a plan"
  labs  = ["intro-first-apply"]
}

topic "hand-over" {
  title = "Handing over with a removed block"
  labs = [
    "removed-hand-over", "removed-default-destroys", "removed-for-each", "removed-module", "removed-deregister",
    "removed-troubleshoot", "removed-capstone",
  ]
  quiz = ["removed/keep-bucket", "removed/when-to-tidy", "removed/unexpected-delete", "removed/provisioner"]
}

topic "create-first" {
  title = "Replacing without downtime"
  labs  = ["lifecycle-tour", "lifecycle-replace-gap", "lifecycle-name-clash", "lifecycle-readiness", "lifecycle-capstone"]
  quiz  = ["lifecycle/taken-name", "lifecycle/spreads", "lifecycle/not-ready"]
}

topic "prevent-destroy" {
  title = "Protecting with prevent_destroy"
  labs  = ["lifecycle-tour", "lifecycle-prevent-destroy", "lifecycle-retire", "lifecycle-capstone"]
  quiz  = ["lifecycle/past-the-guard"]
}

topic "ignore-changes" {
  title = "Accepting drift with ignore_changes"
  labs  = ["lifecycle-tour", "lifecycle-ignore-drift", "lifecycle-stale-ignore", "lifecycle-capstone"]
  quiz  = ["lifecycle/ignored-then-replaced"]
}

topic "replace-triggers" {
  title = "Replacing with replace_triggered_by"
  labs  = ["lifecycle-tour", "lifecycle-cascade", "lifecycle-literals", "lifecycle-capstone"]
  quiz  = ["lifecycle/never-fires", "lifecycle/on-a-variable"]
}

topic "module-refactoring" {
  title = "Restructuring modules"
  labs = [
    "modules-thin-wrapper", "modules-flatten", "modules-nesting-exception", "modules-standard-layout",
    "modules-capstone", "modules-audit",
  ]
  quiz = ["modules/wrapper", "modules/refactor", "modules/nesting", "modules/layout"]
}

topic "module-dependencies" {
  title = "A module's providers and version"
  labs  = ["modules-provider-trap", "modules-provider-alias", "modules-pin-version", "modules-capstone", "modules-audit"]
  quiz  = ["modules/provider", "modules/alias", "modules/versions"]
}

topic "moves" {
  title = "Renames, count and for_each"
  labs  = ["removed-one-instance", "migrate-rename", "migrate-count-to-for-each"]
  quiz  = ["removed/one-of-many", "migrate/second-rename", "migrate/index-shift"]
}

topic "imports" {
  title = "Importing what exists"
  labs  = ["removed-recover", "migrate-adopt"]
  quiz  = ["removed/way-back", "migrate/import-replaces"]
}

topic "two-states" {
  title = "Moving between two states"
  labs  = ["migrate-two-states", "migrate-companions", "migrate-rewire", "migrate-capstone"]
  quiz  = ["migrate/two-owners", "migrate/companions", "migrate/readers", "migrate/go-back"]
}
