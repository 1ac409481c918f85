grading = 2
roots   = ["giver", "taker"]
task    = "Move `random_id.key` to `taker`."

check "taken" {
  title     = "The taker has the same key"
  condition = survived("giver:random_id.key", "taker:random_id.key")
  failure   = "It hasn't."
  hints     = ["Import it."]
}

check "one-owner" {
  title     = "Only the taker has it"
  condition = same(owners("random_id.key"), ["taker"])
  failure   = "Its owners are: ${join(", ", owners("random_id.key"))}."
  hints     = ["Forget it."]
}

unchanged "others-untouched" {
  except = ["giver:random_id.key"]
}

check "applied" {
  title     = "Both plans are empty"
  condition = plan.empty && root.taker.plan.empty
  failure   = "The taker's plan would ${describe(root.taker.plan)}."
  hints     = ["Apply."]
}

probe "staging" {
  from = "baseline"
  tf "plan" {}
}

check "staging-safe" {
  title     = "Staging would forget its key"
  condition = action(probe.staging, "random_id.key") == "forget"
  failure   = "It would ${describe(probe.staging)}."
  hints     = ["Write a removed block."]
}

solution "import-then-forget" {
  title = "Import, and then forget"

  copy "edits" {}
  append "taker/key.tf" { content = "import {\n  to = random_id.key\n  id = \"${was("random_id.key", "id")}\"\n}\n" }
  tf "apply" { dir = "taker" }
  remove "resource.random_id.key" { in = "giver" }
  tf "apply" {}
}

mistake "two-owners" {
  title = "Only import"
  fails = "one-owner"

  copy "edits/taker" { to = "taker" }
  append "taker/key.tf" { content = "import {\n  to = random_id.key\n  id = \"${was("random_id.key", "id")}\"\n}\n" }
  tf "apply" { dir = "taker" }
}

mistake "note-deleted" {
  title = "Delete the taker's note"
  fails = "others-untouched"

  remove "resource.local_file.note" { in = "taker" }
  tf "apply" { dir = "taker" }
}

mistake "not-applied" {
  title = "Only write the taker's code"
  fails = "applied"

  copy "edits/taker" { to = "taker" }
}
