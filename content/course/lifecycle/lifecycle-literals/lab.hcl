minutes = 8

task = <<-EOT
  Make this code plan again, and keep what its author meant: the database
  can't be destroyed, a new `var.release` creates the server first, and a new
  `var.revision` (but not a release) replaces `random_pet.worker`. Replace
  nothing today. Apply, and end with an empty plan.
EOT

takeaway = <<-EOT
  Levers are read before variables have values, so write them as literals,
  and choose what is safe in production. To replace on a value, store it in
  a `terraform_data` and watch that. Where environments must differ, vary an
  ordinary argument, such as a database's `deletion_protection`.
EOT

# The starter can't plan, so its objects come from the same code without levers.
setup {
  copy "starter" {}
  remove "resource.local_file.database.lifecycle" {}
  remove "resource.local_file.server.lifecycle" {}
  remove "resource.random_pet.worker.lifecycle" {}
  tf "get" {}
  tf "apply" {}
  copy "starter" {}
}

hints = [
  "There are three faults, one in each `lifecycle` block. Two of them have the same cure.",
  "A boolean lever needs a literal. A trigger needs a resource, and `terraform_data` can hold a variable's value.",
  "Write `true` in both boolean levers. Add a `terraform_data` whose `input` is `var.revision`, and list that in the worker's trigger.",
]

probe "database" {
  title = "Replace the database"

  tf "plan -replace=local_file.database" {}
}

# Close to today's v1, so that a name made from only a part of the release clashes.
probe "release" {
  title = "The next release"

  tf "plan -var release=v1.99" { values = true }
}

# Two revisions, since a bridge that can't tell them apart fires only once.
probe "revision" {
  title = "Two later revisions"

  tf "plan -var revision=98" {
    as     = "earlier"
    values = true
  }
  tf "plan -var revision=99" { values = true }
}

locals {
  renews   = probe.revision.ok && action(probe.revision, "random_pet.worker") == "replace"
  distinct = jsonencode(probe.revision.changes) != jsonencode(probe.revision.steps.earlier.changes)
}

check "guarded" {
  title     = "The database can't be destroyed"
  condition = failed_with(probe.database, "Instance cannot be destroyed") && failed_with(probe.database, "local_file.database")
  failure   = "`plan -replace=local_file.database` should be refused by the database's guard, but it would ${describe(probe.database)}."

  diagnosis {
    when    = !managed("local_file.database")
    message = "There is no local_file.database in state to guard. Undo brings it back."
  }

  hints = [
    "What was `var.protect` set to?",
    "Deleting a lever ends the error, and the protection with it.",
    "Give the database `prevent_destroy`, with a literal value.",
  ]
}

check "creates-first" {
  title = "A release creates the server first"
  condition = probe.release.ok && alltrue([
    probe.release.changes["local_file.server"].create_first,
    try(probe.release.changes["local_file.server"].after.filename, "") != attr("local_file.server", "filename"),
  ])
  failure = "A new release should create the new server, under a new name, before the old one goes. Look for +/- in `plan -var release=v2`."

  diagnosis {
    when    = !probe.release.ok || action(probe.release, "local_file.server") != "replace"
    message = "A new release should replace local_file.server, but it would ${describe(probe.release)}."
  }

  hints = [
    "What was `var.zero_downtime` set to?",
    "Without its lever, a replacement deletes first.",
    "Give the server `create_before_destroy`, with a literal value, and keep the release in its name.",
  ]
}

check "applied" {
  title     = "Applied, and nothing was replaced"
  condition = plan.empty && length(disturbed()) == 0
  failure   = "The plan should be empty, but it would ${describe(plan)}. If it replaces nothing, apply it."

  diagnosis {
    when    = length(disturbed()) > 0
    message = "Changed or replaced since the start: ${join(", ", disturbed())}. Undo goes back."
  }

  hints = [
    "Run `plan`. It may add something, but must replace nothing.",
    "A bridge remembers a value only once it is applied. `keepers` would replace the worker today.",
    "Undo any replacement. Then apply a plan that only creates the `terraform_data`.",
  ]
}

check "revision-replaces" {
  title     = "A revision, and only that, renews the worker"
  condition = local.renews && local.distinct && action(probe.revision, "local_file.server") == "none" && action(probe.release, "random_pet.worker") == "none"
  failure   = "A new revision should replace random_pet.worker and no other machine, but it would ${describe(probe.revision)}."

  diagnosis {
    when    = action(probe.release, "random_pet.worker") != "none"
    message = "A new release would also replace random_pet.worker. It should watch the revision alone."
  }
  diagnosis {
    when    = !plan.empty && action(probe.revision, "random_pet.worker") == "none"
    message = "A new revision would not replace random_pet.worker yet. A trigger that is only being created doesn't fire."
  }
  diagnosis {
    when    = local.renews && !local.distinct
    message = "Revisions 98 and 99 give the same plan, so going from one to the other would keep the worker. Look at what the trigger stores."
  }

  hints = [
    "Run `plan -var revision=2`. Does anything notice?",
    "The lever watches resources. One of them has to change whenever the variable does, and its `id` won't.",
    "Add a `terraform_data` with `input = var.revision`, list it in the worker's `replace_triggered_by`, and apply.",
  ]
}

solution "bridge" {
  title = "Literals, and a bridge"
  notes = "The plan only creates the bridge. The two variables go, since they no longer switch anything."

  set "resource.local_file.database.lifecycle.prevent_destroy" { to = "true" }
  set "resource.local_file.server.lifecycle.create_before_destroy" { to = "true" }
  remove "variable.protect" {}
  remove "variable.zero_downtime" {}
  append "main.tf" {
    content = <<-EOT
      resource "terraform_data" "revision" {
        input = var.revision
      }
    EOT
  }
  set "resource.random_pet.worker.lifecycle.replace_triggered_by" { to = "[terraform_data.revision]" }
  tf "plan" {}
  tf "apply" {}
}

solution "triggers-replace" {
  title = "A bridge that is replaced, watched by its id"

  set "resource.local_file.database.lifecycle.prevent_destroy" { to = "true" }
  set "resource.local_file.server.lifecycle.create_before_destroy" { to = "true" }
  write "bridge.tf" {
    content = <<-EOT
      resource "terraform_data" "fresh" {
        triggers_replace = var.revision
      }
    EOT
  }
  set "resource.random_pet.worker.lifecycle.replace_triggered_by" { to = "[terraform_data.fresh.id]" }
  tf "apply" {}
}

mistake "levers-deleted" {
  title = "The levers are deleted"
  notes = "The errors are gone and the plan is empty. So are all three protections."
  fails = "guarded"

  remove "resource.local_file.database.lifecycle" {}
  remove "resource.local_file.server.lifecycle" {}
  remove "resource.random_pet.worker.lifecycle" {}
  tf "plan" {}
}

mistake "overlap-off" {
  title = "A literal, but the wrong one"
  fails = "creates-first"

  set "resource.local_file.database.lifecycle.prevent_destroy" { to = "true" }
  set "resource.local_file.server.lifecycle.create_before_destroy" { to = "false" }
  remove "resource.random_pet.worker.lifecycle" {}
}

mistake "bridge-by-id" {
  title = "The bridge, watched by an id that never changes"
  fails = "revision-replaces"

  set "resource.local_file.database.lifecycle.prevent_destroy" { to = "true" }
  set "resource.local_file.server.lifecycle.create_before_destroy" { to = "true" }
  append "main.tf" { content = "resource \"terraform_data\" \"revision\" {\n  input = var.revision\n}\n" }
  set "resource.random_pet.worker.lifecycle.replace_triggered_by" { to = "[terraform_data.revision.id]" }
  tf "apply" {}
}

mistake "fires-once" {
  title = "A bridge that stores a yes or a no"
  fails = "revision-replaces"

  set "resource.local_file.database.lifecycle.prevent_destroy" { to = "true" }
  set "resource.local_file.server.lifecycle.create_before_destroy" { to = "true" }
  append "main.tf" { content = "resource \"terraform_data\" \"revision\" {\n  input = var.revision > 1\n}\n" }
  set "resource.random_pet.worker.lifecycle.replace_triggered_by" { to = "[terraform_data.revision]" }
  tf "apply" {}
}

mistake "keepers" {
  title = "keepers, which replace the worker today"
  fails = "applied"

  set "resource.local_file.database.lifecycle.prevent_destroy" { to = "true" }
  set "resource.local_file.server.lifecycle.create_before_destroy" { to = "true" }
  remove "resource.random_pet.worker.lifecycle" {}
  set "resource.random_pet.worker.keepers" { to = "{ revision = var.revision }" }
  tf "apply" {}
}

question "variable" {
  prompt = "What will the plan do?"
  scene  = "variable"

  choice "a" {
    text  = "Work: a local is not a variable"
    right = run.ok && length(run.warnings) == 0
    why   = "The lever is read before any local is worked out."
  }
  choice "b" {
    text  = "Warn, and treat the lever as off"
    right = run.ok && length(run.warnings) > 0
    why   = "For once, the mistake is a loud one. Nothing plans until it is fixed."
  }
  choice "c" {
    text  = "Fail"
    right = !run.ok
    why   = "\"Variables not allowed\". The message means any named value, however constant."
  }
}

question "module" {
  prompt = "What does the lever do?"
  scene  = "module"

  choice "a" {
    text  = "It guards every resource in the module"
    right = run.ok
    why   = "It would be handy, but a `module` block takes no `lifecycle`. The code doesn't even load."
  }
  choice "b" {
    text  = "It is an error"
    right = !run.ok
    why   = "Terraform says \"Reserved block type name in module block\". OpenTofu calls the lever an \"Unsupported argument\"."
  }
}

question "first-apply" {
  prompt = "What will the plan do?"
  scene  = "first-apply"

  choice "a" {
    text  = "Create the bridge, and no more"
    right = run.ok && action(run, "terraform_data.cache") == "none"
    why   = "A create is not an update or a replacement, so the lever doesn't fire."
  }
  choice "b" {
    text  = "Create the bridge, and replace the cache"
    right = action(run, "terraform_data.cache") == "replace"
    why   = "`keepers` would do that. This lever leaves the cache alone until the version changes."
  }
}

scene "variable" {
  title = "A lever from a local"
  from  = "empty"

  copy "samples/plain" { quiet = true }
  set "resource.terraform_data.cache.lifecycle.create_before_destroy" { to = "local.safe" }
  tf "plan" { error = "Variables not allowed" }
}

scene "refused" {
  title = "More values that a lever refuses"
  from  = "empty"
  when  = engine.tofu ? !since("1.12") : !since("1.16")

  copy "samples/plain" {}
  set "resource.terraform_data.cache.lifecycle.prevent_destroy" { to = "var.safe" }
  tf "plan" { error = "Variables not allowed" }
  set "resource.terraform_data.cache.lifecycle.prevent_destroy" { to = "local.safe" }
  tf "plan" { error = "Variables not allowed" }
  remove "resource.terraform_data.cache.lifecycle" {}
  set "resource.terraform_data.cache.lifecycle.create_before_destroy" { to = "var.safe" }
  tf "plan" { error = "Variables not allowed" }
  remove "resource.terraform_data.cache.lifecycle" {}
  set "resource.terraform_data.cache.lifecycle.ignore_changes" { to = "var.list" }
  tf "plan" { error = "Invalid expression" }
  set "resource.terraform_data.cache.lifecycle.ignore_changes" { to = "var.safe ? [input] : []" }
  tf "plan" { error = "Invalid expression" }
}

scene "constant" {
  title = "A constant expression"
  from  = "empty"

  copy "samples/plain" {}
  set "resource.terraform_data.cache.lifecycle.prevent_destroy" { to = "1 == 1" }
  tf "apply" {}
  tf "plan -destroy" { error = "Instance cannot be destroyed" }
}

scene "module" {
  title = "A lever on a module call"
  from  = "empty"

  copy "samples/plain" {
    to    = "store"
    quiet = true
  }
  write "main.tf" {
    content = "module \"store\" {\n  source = \"./store\"\n}\n"
    quiet   = true
  }
  tf "get" { quiet = true }
  set "module.store.lifecycle.prevent_destroy" { to = "true" }
  tf "plan" { error = engine.tofu ? "Unsupported argument" : "Reserved block type name in module block" }
}

scene "trigger" {
  title = "A variable as a trigger"
  from  = "empty"

  copy "samples/plain" { quiet = true }
  set "resource.terraform_data.cache.lifecycle.replace_triggered_by" { to = "[var.schema_version]" }
  tf "plan" { error = "Invalid reference in replace_triggered_by expression" }
}

scene "first-apply" {
  title = "The bridge arrives"
  from  = "empty"

  copy "samples/plain" { quiet = true }
  tf "apply" { quiet = true }
  copy "samples/bridge" { quiet = true }
  set "resource.terraform_data.cache.lifecycle.replace_triggered_by" { to = "[terraform_data.schema]" }
  tf "plan" { expect = same(keys(run.actions), ["terraform_data.schema"]) }
}

scene "fires" {
  title = "A new version, after the bridge"
  from  = "empty"
  lanes = ["terraform_data.schema input", "terraform_data.cache"]

  copy "samples/plain" {}
  copy "samples/bridge" {}
  set "resource.terraform_data.cache.lifecycle.replace_triggered_by" { to = "[terraform_data.schema]" }
  tf "apply" {}
  tf "apply -var schema_version=2" { expect = action(run, "terraform_data.cache") == "replace" }
}

scene "missed" {
  title = "A new version, with the bridge"
  from  = "empty"
  lanes = ["terraform_data.schema input", "terraform_data.cache"]

  copy "samples/plain" {}
  tf "apply" {}
  copy "samples/bridge" {}
  set "resource.terraform_data.cache.lifecycle.replace_triggered_by" { to = "[terraform_data.schema]" }
  tf "apply -var schema_version=2" { expect = same(run.order, ["create terraform_data.schema"]) }
}

demo {
  say {
    text  = "A pull request makes the levers configurable. It reads beautifully."
    notes = "Show main.tf. Ask who has tried prevent_destroy = var.is_production."
  }
  ask "variable" {}
  say {
    text  = "The pipeline is red, and the quickest way to green is to delete what it complains about."
    notes = "Ask what would tell you, next month, that the guard is gone."
  }
  play "mistake.levers-deleted" {}
  rewind {}
  play "solution.bridge" {}
  say {
    text  = "Apply the bridge before its value changes."
    notes = "When both arrive in one apply, the bridge is only created, and a create fires nothing."
  }
  timeline "missed fires" {}
}
