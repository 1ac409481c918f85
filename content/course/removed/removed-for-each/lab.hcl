grading = 2
minutes = 7

task = <<-EOT
  The data team takes over all three instances of `local_file.shard`. Remove
  them from state without deleting or changing their files. Nobody needs the
  `shard_files` output any more. Change nothing else, and finish with an empty
  plan. Staging will apply your code later, and must also stop managing its
  shards and keep their files.
EOT

takeaway = <<-EOT
  One `removed` block covers every instance of a resource that uses `count` or
  `for_each`. Write its address without a key, and delete or rewrite everything
  that refers to the resource. Terraform's summary line does not count objects
  that are only removed from state. So read the actions in the plan, and compare
  them with the list of objects that the new owner will import.
EOT

on_cloud = {
  "random_id.batch"     = "On a real cloud, this would be an id that other objects use. A new id would change or replace each of those objects."
  "local_file.shard"    = "On a real cloud, this would be the database of one region. Its customer records would be lost unless you had a backup."
  "local_file.snapshot" = "On a real cloud, this would be a backup, and you could no longer restore from it."
}

include "removed-staging" {}

include "removed-files" {
  files = ["out/shard-ap.txt", "out/shard-eu.txt", "out/shard-us.txt"]
}

locals {
  shards = [for key in ["ap", "eu", "us"] : "local_file.shard[\"${key}\"]"]
  missed = [for shard in local.shards : shard if lookup(local.in_staging, shard, "none") != "forget"]
  doomed = [for shard in local.shards : shard if lookup(local.in_staging, shard, "none") == "delete"]
}

check "shards-intact" {
  title     = "The three shards are intact"
  condition = length(local.damage) == 0
  failure   = "The data team needs the original shard files, but ${join(", and ", local.damage)}."

  hints = [
    "Editing the code cannot restore the original files. First undo the step that deleted or changed them.",
    "Terraform deletes an instance when you delete its key or its resource block. A `removed` block can prevent that.",
    "Undo. Apply only when the plan forgets three instances and deletes nothing.",
  ]
}

unchanged "others-untouched" {
  except         = ["local_file.shard"]
  except_outputs = ["shard_files"]

  hints = [
    "The snapshots, `random_id.batch` and the `batch` output must not change.",
    "Two resources use `for_each`, and the task is only about `local_file.shard`. Only one of the two outputs refers to the shards.",
    "Undo any apply that changed the snapshots, and keep their resource block. In `outputs.tf`, keep the output `batch` with the value `random_id.batch.hex`.",
  ]
}

check "staging-safe" {
  title     = "Staging would keep its shards"
  condition = length(local.missed) == 0
  failure   = "Staging's plan should forget all three shards, but it would ${describe(probe.staging)}."

  diagnosis {
    when    = probe.staging.empty
    message = "The code still declares the three shards, so staging would continue to manage them. Look at main.tf first."
  }
  diagnosis {
    when    = anytrue([for shard in local.doomed : action(plan, shard) == "delete"])
    message = "Do not apply yet: this code would delete shards, here and in staging. It should forget all three, which keeps their files."
  }
  diagnosis {
    when    = length(local.doomed) == 3 && length(modules.root.removed) == 0
    message = "Staging would delete its shards instead of forgetting them. Staging receives only your code, and your code has no `removed` block."
  }

  hints = [
    "The code must tell Terraform to forget the shards, and nothing in the code may still refer to them.",
    "One `removed` block replaces the resource block. It names the resource without a key. Also look at `outputs.tf`.",
    "Replace the shards' resource block with a `removed` block that has `from = local_file.shard` and `destroy = false`. Delete the `shard_files` output.",
  ]
}

check "left-state" {
  title     = "The shards are removed from state"
  condition = length(local.holders) == 0
  failure   = "The shards should be removed from state, but state still has ${join(", ", local.holders)}. Apply when the plan forgets them."

  hints = [
    "A plan that says \"0 to destroy\" can still have changes to apply.",
    "Terraform forgets an object (removes it from state) only when you apply the plan.",
    "Apply when the plan's action is `forget` for `eu`, `us` and `ap`.",
  ]
}

include "removed-nothing-pending" {}

include "removed-showcase" {}

solution "one-block" {
  title = "Write one removed block for all three shards"

  remove "resource.local_file.shard" {}
  remove "output.shard_files" {}
  copy "edits/shards" {}
  tf "plan" {
    expect = length(run.actions) == 3 && action(run, "local_file.shard[\"eu\"]") == "forget"
    notes  = "Count the forget actions with the audience. One block produces three."
  }
  tf "apply" {}
}

solution "output-kept" {
  title = "Keep the output, with the paths as fixed strings"

  remove "resource.local_file.shard" {}
  set "output.shard_files.value" { to = "{ for region in [\"eu\", \"us\", \"ap\"] : region => \"out/shard-$${region}.txt\" }" }
  copy "edits/shards" {}
  tf "apply" {}
}

mistake "emptied" {
  title = "Make the for_each empty and apply"
  fails = "shards-intact"
  notes = "The resource block is still in the code, and only one line changes, so the change looks harmless."

  set "resource.local_file.shard.for_each" { to = "toset([])" }
  tf "apply" {}
}

mistake "state-rm" {
  title = "Run state rm, and then make the for_each empty"
  fails = "staging-safe"

  tf "state rm local_file.shard" {}
  set "resource.local_file.shard.for_each" { to = "toset([])" }
}

mistake "output-left" {
  title = "Keep the output that refers to the shards"
  fails = "plans"

  remove "resource.local_file.shard" {}
  copy "edits/shards" {}
}

mistake "outputs-deleted" {
  title = "Fix the error by deleting every output"
  fails = "others-untouched"

  remove "resource.local_file.shard" {}
  delete "outputs.tf" {}
  copy "edits/shards" {}
  tf "apply" {}
}

mistake "output-changed" {
  title = "Give the batch output another value"
  fails = "others-untouched"

  remove "resource.local_file.shard" {}
  remove "output.shard_files" {}
  copy "edits/shards" {}
  tf "apply" {}
  set "output.batch.value" { to = "random_id.batch.dec" }
}

mistake "not-applied" {
  title = "Do not apply, because the plan says \"0 to destroy\""
  fails = "left-state"

  remove "resource.local_file.shard" {}
  remove "output.shard_files" {}
  copy "edits/shards" {}
}

mistake "resource-kept" {
  title = "Run state rm, and keep the resource block"
  fails = "nothing-pending"

  tf "state rm local_file.shard" {}
}

mistake "wrong-resource" {
  title = "Hand over the snapshots"
  fails = "others-untouched"

  remove "resource.local_file.snapshot" {}
  copy "edits/snapshots" {}
  tf "apply" {}
}

scene "emptied" {
  title = "The count is set to zero"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  set "resource.local_file.log.count" { to = "0" }
  tf "plan" { expect = length(run.actions) == 2 && same(values(run.actions), ["delete"]) }
}

scene "empty-for-each" {
  title = "A for_each is made empty"

  set "resource.local_file.snapshot.for_each" { to = "toset([])" }
  tf "plan" { expect = length(run.actions) == 2 && same(values(run.actions), ["delete"]) }
}

scene "for-each" {
  title = "One removed block covers a for_each"

  remove "resource.local_file.snapshot" {}
  copy "edits/snapshots" {}
  tf "plan" { expect = length(run.actions) == 2 && same(values(run.actions), ["forget"]) }
}

scene "summary" {
  title = "The summary line of a plan that forgets two instances"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  remove "resource.local_file.log" { quiet = true }
  copy "edits/logs" {}
  tf "plan" {
    expect = alltrue([
      length(run.actions) == 2 && same(values(run.actions), ["forget"]),
      strcontains(run.output, "0 to add, 0 to change, 0 to destroy${engine.tofu ? ", 2 to forget." : "."}"),
    ])
  }
}

scene "exit-code" {
  title = "The exit code of a plan that forgets two instances"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  remove "resource.local_file.log" { quiet = true }
  copy "edits/logs" { quiet = true }
  tf "plan -json -detailed-exitcode" {
    raw      = true
    may_fail = true
    expect   = run.exit_code == 2 && strcontains(run.output, "\"severity\":\"warning\"")
  }
}

scene "reference" {
  title = "Another resource refers to a removed resource"
  from  = "empty"

  copy "example" { quiet = true }
  copy "edits/monitor" { quiet = true }
  tf "apply" { quiet = true }
  remove "resource.local_file.log" { quiet = true }
  copy "edits/logs" { quiet = true }
  tf "plan" { error_kind = "undeclared-resource" }
}

scene "rewritten" {
  title = "The reference is replaced with its value"
  from  = "empty"

  copy "example" { quiet = true }
  copy "edits/monitor" { quiet = true }
  tf "apply" { quiet = true }
  remove "resource.local_file.log" { quiet = true }
  copy "edits/logs" { quiet = true }
  set "resource.terraform_data.monitor.input" { to = "\"out/server-0.log\"" }
  tf "plan" { expect = length(run.actions) == 2 && same(values(run.actions), ["forget"]) }
}

question "emptied" {
  prompt = "What will the plan do with the two log files?"
  scene  = "emptied"

  choice "a" {
    text  = "Delete both"
    right = action(run, "local_file.log[0]") == "delete"
    why   = "State has two instances, and the code now asks for none."
  }
  choice "b" {
    text  = "Keep both, because the resource block is still there"
    right = action(run, "local_file.log[0]") == "forget"
    why   = "The resource block does not protect them. It now says that no log files should exist."
  }
  choice "c" {
    text  = "Stop with an error, because `count` is 0"
    right = !run.ok
    why   = "`count = 0` is valid. It is the usual way to turn a resource off."
  }
}

question "summary" {
  prompt = "What will the summary line say?"
  scene  = "summary"

  choice "a" {
    text  = "No changes"
    right = strcontains(run.output, "No changes")
    why   = "The state will change, so there is a plan to apply."
  }
  choice "b" {
    text  = "0 to add, 2 to change, 0 to destroy"
    right = strcontains(run.output, "2 to change")
    why   = "\"To change\" counts updates to real objects. Forgetting an object does not update it."
  }
  choice "c" {
    text  = "0 to add, 0 to change, 0 to destroy"
    right = strcontains(run.output, "0 to add, 0 to change, 0 to destroy")
    why   = "All three numbers count changes to real objects, and this plan changes only the state."
  }
}

question "exit-code" {
  prompt = "What will the exit code be?"
  scene  = "exit-code"

  choice "a" {
    text  = "0, because every number in the summary is 0"
    right = run.exit_code == 0
    why   = "Those numbers do not count forgotten objects. For the exit code, forgetting an object is a change."
  }
  choice "b" {
    text  = "2, because there are changes"
    right = run.exit_code == 2
    why   = "Forgetting an object changes the state, so there is something to apply."
  }
  choice "c" {
    text  = "1, because the plan prints a warning"
    right = run.exit_code == 1
    why   = "The plan does print a warning, but only an error gives exit code 1."
  }
}

question "reference" {
  prompt = "What will the plan do?"
  scene  = "reference"

  choice "a" {
    text  = "Use the last value of the reference, from state"
    right = run.ok && action(run, "local_file.log[0]") == "forget"
    why   = "Terraform evaluates each reference from the code in every run, and the code no longer has this resource."
  }
  choice "b" {
    text  = "Stop with an error"
    right = failed_as(run, "undeclared-resource")
    why   = "A `removed` block does not declare a resource, so nothing can refer to it."
  }
  choice "c" {
    text  = "Keep the log files in state, because the monitor uses one"
    right = run.ok && action(run, "local_file.log[0]") == "none"
    why   = "A reference decides the order of changes. It does not keep a resource in state."
  }
}

demo {
  say {
    text  = "First, a small example. One resource block creates two log files with `count`, and another team takes over both."
    notes = "Ask how many removed blocks the audience expects to write."
  }
  ask "emptied" {}
  ask "summary" {}
  say {
    text  = "Now the task. The data team takes over three shards, which one resource block creates with `for_each`. First we try to make the `for_each` empty."
    notes = "Ask whether an empty for_each will behave like a count of zero."
  }
  play "mistake.emptied" {}
  rewind {}
  say {
    text  = "The correct change is one `removed` block for the whole resource. We also delete the output that refers to it."
    notes = "Ask whether anyone's pipeline approves a plan automatically when it says 0 to destroy."
  }
  play "solution.one-block" {}
}
