grading = 2
minutes = 8

task = <<-EOT
  The plan fails. Fix the code, and keep what its author intended. Terraform
  must refuse to destroy the database. A new `var.release` must create the new
  server before it destroys the old one. A new `var.revision` must replace
  `random_pet.worker`, but a new release must not. Replace nothing today, and end
  with an empty plan.
EOT

takeaway = <<-EOT
  On Terraform, `prevent_destroy`, `create_before_destroy` and `ignore_changes`
  can't use variables, so write the value that production needs. To replace a
  resource when a variable changes, store the variable in a `terraform_data`
  resource, apply, and then list that resource in `replace_triggered_by`. If
  environments must differ, use an ordinary argument such as `deletion_protection`.
EOT

on_cloud = {
  "random_id.shop"          = "On a real cloud, this would be an id that other objects are built from, and a new one would change or replace each of them."
  "local_file.database"     = "On a real cloud, this would be the shop's database, and every order would be gone unless you had a backup."
  "local_file.server"       = "On a real cloud, this would be the server that takes the traffic, and requests would fail unless another one was already up."
  "random_pet.worker"       = "On a real cloud, this would be a worker machine, and the job that it was running would be stopped."
  "terraform_data.revision" = "On a real cloud, this would destroy nothing by itself, since it exists only in state, but a new one can trigger the replacement of the worker."
}

# The starter can't plan, so its objects come from the same code without its lifecycle blocks.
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
  "Each `lifecycle` block uses a variable. Read the errors to see which lines they point at.",
  "`prevent_destroy` and `create_before_destroy` need a literal. A trigger must be a resource, and a `terraform_data` can store a variable's value.",
  "Write `true` for the first two. Remove the worker's trigger, and apply a `terraform_data` whose `input` is `var.revision`. Then list that resource as the trigger.",
]

include "lifecycle-database" {}

# Close to today's v1, so that a name made from only a part of the release clashes.
probe "release" {
  title = "The next release"

  tf "plan -var release=v1.99" { values = true }
}

# Two revisions, since a trigger that can't tell them apart fires only once.
probe "revision" {
  title = "Two later revisions"

  tf "plan -var revision=98" {
    as     = "earlier"
    values = true
  }
  tf "plan -var revision=99" { values = true }
}

locals {
  server   = try(probe.release.changes["local_file.server"], null)
  renews   = action(probe.revision, "random_pet.worker") == "replace"
  distinct = try(jsonencode(probe.revision.changes) != jsonencode(probe.revision.steps.earlier.changes), false)

  # A name that is unknown until apply is absent from the plan, and counts as new.
  new_name = try(local.server.after.filename != local.server.before.filename, true)

  replaced_today = [for address, planned in plan.actions : address if planned == "replace"]
  new_bridges = [
    for address, planned in plan.actions : address
    if planned == "create" && startswith(address, "terraform_data.")
  ]
}

check "guarded" {
  title     = "The database can't be destroyed"
  condition = local.database_protected
  failure   = "prevent_destroy on the database should refuse `plan -replace=local_file.database`, but that plan would ${describe(probe.database)}."

  diagnosis {
    when    = !managed("local_file.database")
    message = "There is no local_file.database in state to protect. Undo brings it back."
  }

  hints = [
    "Which value did `var.protect` have?",
    "If you delete `prevent_destroy`, the error goes away, but so does the protection.",
    "Set `prevent_destroy = true` on the database.",
  ]
}

check "creates-first" {
  title     = "A release creates the new server first"
  condition = try(local.server.create_first, false) && local.new_name
  failure   = "A new release should create the new server first, but it would not. Look for +/- in `plan -var release=v2`."

  diagnosis {
    when    = action(probe.release, "local_file.server") != "replace"
    message = "A new release should replace local_file.server, but it would ${describe(probe.release)}."
  }
  diagnosis {
    when    = local.server.create_first
    message = "The server of release v1.99 should have a new name, but it would also be ${local.server.before.filename}. Destroying the old server would then delete the new server's file."
  }

  hints = [
    "Which value did `var.zero_downtime` have?",
    "Without `create_before_destroy`, Terraform destroys the old server first.",
    "Set `create_before_destroy = true` on the server, and keep the release in its name.",
  ]
}

unchanged "nothing-replaced" {
  title = "Nothing was replaced"

  hints = [
    "What did your last apply replace, and why?",
    "Adding `keepers` replaces the worker today. On OpenTofu 1.12, so does a trigger that is created in the same apply.",
    "Undo the replacement. Apply the `terraform_data` by itself, and only then list it in `replace_triggered_by`.",
  ]
}

check "applied" {
  title     = "The code is applied; the plan is empty"
  condition = plan.empty
  failure   = "The plan should be empty, but it would ${describe(plan)}. If it destroys nothing, apply it."

  diagnosis {
    when = alltrue([
      engine.tofu && since("1.12"),
      length(local.new_bridges) > 0,
      try(plan.changes["random_pet.worker"].reason, "") == "replace_by_triggers",
    ])
    message = "Don't apply yet, because replace_triggered_by would replace random_pet.worker today. OpenTofu does that when a trigger is created, so apply ${join(", ", local.new_bridges)} before you list it."
  }
  diagnosis {
    when    = length(local.replaced_today) > 0
    message = "Don't apply yet: nothing may be replaced today, but the plan would replace ${join(", ", local.replaced_today)}."
  }

  hints = [
    "Run `plan`. It may add something, but it must replace nothing.",
    "A `terraform_data` stores a value only after you apply it. Don't use `keepers`, because that would replace the worker today.",
    "Apply a plan that only creates the `terraform_data`. If the plan also replaces the worker, add the worker's trigger after that apply.",
  ]
}

check "revision-replaces" {
  title = "Only a new revision replaces the worker"
  condition = alltrue([
    local.renews,
    local.distinct,
    action(probe.revision, "local_file.server") == "none",
    action(probe.release, "random_pet.worker") == "none",
  ])
  failure = "A new revision should replace random_pet.worker and no other machine, but it would ${describe(probe.revision)}."

  diagnosis {
    when    = action(plan, "random_pet.worker") != "none"
    message = "Only a new revision should replace random_pet.worker, but today's plan would already ${action(plan, "random_pet.worker")} it."
  }
  diagnosis {
    when    = action(probe.release, "random_pet.worker") != "none"
    message = "A new release should not change random_pet.worker, but it would ${action(probe.release, "random_pet.worker")} it."
  }
  diagnosis {
    when    = !local.renews && length(local.new_bridges) > 0
    message = "A new revision should replace random_pet.worker, but it would not. ${join(", ", local.new_bridges)} has not been applied yet, so it holds no value to compare."
  }
  diagnosis {
    when    = local.renews && !local.distinct
    message = "Each new revision should replace the worker, but revisions 98 and 99 give the same plan. A change from one to the other would do nothing. Look at the value that the trigger stores."
  }

  hints = [
    "Run `plan -var revision=2`. Does the plan change anything?",
    "A trigger must be a resource that changes whenever the variable changes. Its `id` stays the same in an update, so don't list the `id`.",
    "Add a `terraform_data` with `input = var.revision`, and apply. Then list it in the worker's `replace_triggered_by`.",
  ]
}

showcase {
  title = "A release, a revision and a mistake"
  lanes = ["local_file.server filename", "random_pet.worker id", "local_file.database"]

  say { text = "The pipeline applies a release. It should create the new server first, and not change the worker." }
  tf "apply -var release=v1.99" {
    expect = (
      index(run.order, "create local_file.server") < index(run.order, "delete local_file.server") &&
      action(run, "random_pet.worker") == "none"
    )
  }
  say { text = "Then someone raises the revision, to get a new worker." }
  tf "apply -var release=v1.99 -var revision=99" { expect = action(run, "random_pet.worker") == "replace" }
  say { text = "Last, someone tries to replace the database." }
  tf "apply -var release=v1.99 -var revision=99 -replace=local_file.database" { error_kind = "prevent-destroy" }
  say { text = "Your code did all three things that its author intended." }
}

solution "bridge" {
  title = "Literal values, and a terraform_data as the trigger"
  notes = "The terraform_data is applied before the worker lists it, which is also safe on OpenTofu 1.12. The two variables are deleted, because they no longer do anything."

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
  remove "resource.random_pet.worker.lifecycle" {}
  tf "apply" {}
  set "resource.random_pet.worker.lifecycle.replace_triggered_by" { to = "[terraform_data.revision]" }
  tf "plan" {}
}

solution "triggers-replace" {
  title = "A terraform_data that each revision replaces, with its id as the trigger"
  when  = !(engine.tofu && since("1.12"))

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

solution "variable-kept" {
  title = "prevent_destroy keeps its variable, and the trigger is applied with -target"
  when  = engine.tofu && since("1.12")

  set "resource.local_file.server.lifecycle.create_before_destroy" { to = "true" }
  append "main.tf" { content = "resource \"terraform_data\" \"revision\" {\n  input = var.revision\n}\n" }
  set "resource.random_pet.worker.lifecycle.replace_triggered_by" { to = "[terraform_data.revision]" }
  tf "apply -target=terraform_data.revision" {}
}

mistake "levers-deleted" {
  title = "The lifecycle blocks are deleted"
  notes = "The errors are gone and the plan is empty, but none of the three needs is met."
  fails = "guarded"

  remove "resource.local_file.database.lifecycle" {}
  remove "resource.local_file.server.lifecycle" {}
  remove "resource.random_pet.worker.lifecycle" {}
  tf "plan" {}
}

mistake "not-applied" {
  title = "The terraform_data is added and listed, but never applied"
  fails = "applied"

  set "resource.local_file.database.lifecycle.prevent_destroy" { to = "true" }
  set "resource.local_file.server.lifecycle.create_before_destroy" { to = "true" }
  append "main.tf" { content = "resource \"terraform_data\" \"revision\" {\n  input = var.revision\n}\n" }
  set "resource.random_pet.worker.lifecycle.replace_triggered_by" { to = "[terraform_data.revision]" }
}

mistake "one-apply" {
  title = "The terraform_data is added and listed in one apply"
  fails = "nothing-replaced"
  when  = engine.tofu && since("1.12")

  set "resource.local_file.database.lifecycle.prevent_destroy" { to = "true" }
  set "resource.local_file.server.lifecycle.create_before_destroy" { to = "true" }
  append "main.tf" { content = "resource \"terraform_data\" \"revision\" {\n  input = var.revision\n}\n" }
  set "resource.random_pet.worker.lifecycle.replace_triggered_by" { to = "[terraform_data.revision]" }
  tf "apply" {}
}

mistake "overlap-off" {
  title = "create_before_destroy is a literal, but it is false"
  fails = "creates-first"

  set "resource.local_file.database.lifecycle.prevent_destroy" { to = "true" }
  set "resource.local_file.server.lifecycle.create_before_destroy" { to = "false" }
  remove "resource.random_pet.worker.lifecycle" {}
}

mistake "bridge-by-id" {
  title = "The trigger is an id that never changes"
  fails = "revision-replaces"

  set "resource.local_file.database.lifecycle.prevent_destroy" { to = "true" }
  set "resource.local_file.server.lifecycle.create_before_destroy" { to = "true" }
  append "main.tf" { content = "resource \"terraform_data\" \"revision\" {\n  input = var.revision\n}\n" }
  set "resource.random_pet.worker.lifecycle.replace_triggered_by" { to = "[terraform_data.revision.id]" }
  tf "apply" {}
}

mistake "fires-once" {
  title = "The trigger stores only true or false"
  fails = "revision-replaces"

  set "resource.local_file.database.lifecycle.prevent_destroy" { to = "true" }
  set "resource.local_file.server.lifecycle.create_before_destroy" { to = "true" }
  append "main.tf" { content = "resource \"terraform_data\" \"revision\" {\n  input = var.revision > 1\n}\n" }
  set "resource.random_pet.worker.lifecycle.replace_triggered_by" { to = "[terraform_data.revision]" }
  tf "apply" {}
}

mistake "keepers" {
  title = "keepers is added, which replaces the worker today"
  fails = "nothing-replaced"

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
    text  = "Succeed, because a local value is not a variable"
    right = run.ok && length(run.warnings) == 0
    why   = "Terraform reads this argument before it evaluates any local value."
  }
  choice "b" {
    text  = "Warn, and treat the setting as `false`"
    right = run.ok && length(run.warnings) > 0
    why   = "It is an error. No plan works until you fix it."
  }
  choice "c" {
    text  = "Fail with an error"
    right = !run.ok
    why   = "\"Variables not allowed\" applies to every named value, even a constant one."
  }
}

question "module" {
  prompt = "What does `prevent_destroy` do here?"
  scene  = "module"

  choice "a" {
    text  = "It protects every resource in the module"
    right = run.ok
    why   = "A `module` block does not accept it, so the code can't even be loaded."
  }
  choice "b" {
    text  = "It causes an error"
    right = !run.ok
    why   = "Terraform allows no `lifecycle` block in a module call. OpenTofu 1.11 and later allow one, but only with the argument `enabled`."
  }
}

question "first-apply" {
  prompt = "What will the plan do?"
  scene  = "first-apply"

  choice "a" {
    text  = "Create the trigger, and nothing else"
    right = run.ok && action(run, "terraform_data.cache") == "none"
    why   = "On Terraform and OpenTofu 1.11, creating a trigger replaces nothing. On OpenTofu 1.12, it replaces the cache."
  }
  choice "b" {
    text  = "Create the trigger, and replace the cache"
    right = action(run, "terraform_data.cache") == "replace"
    why   = "Only OpenTofu 1.12 does that. Terraform and OpenTofu 1.11 wait until the trigger changes."
  }
}

scene "variable" {
  title = "create_before_destroy from a local value"
  from  = "empty"

  copy "samples/plain" { quiet = true }
  set "resource.terraform_data.cache.lifecycle.create_before_destroy" { to = "local.safe" }
  tf "plan" { error_kind = "not-literal" }
}

scene "refused" {
  title = "More values that lifecycle arguments refuse"
  from  = "empty"

  copy "samples/plain" {}
  set "resource.terraform_data.cache.lifecycle.create_before_destroy" { to = "var.safe" }
  tf "plan" { error_kind = "not-literal" }
  remove "resource.terraform_data.cache.lifecycle" {}
  set "resource.terraform_data.cache.lifecycle.ignore_changes" { to = "var.list" }
  tf "plan" { error_kind = "invalid-expression" }
  set "resource.terraform_data.cache.lifecycle.ignore_changes" { to = "var.safe ? [input] : []" }
  tf "plan" { error_kind = "invalid-expression" }
}

scene "protect" {
  title = "prevent_destroy from a variable"
  from  = "empty"

  copy "samples/plain" {}
  set "resource.terraform_data.cache.lifecycle.prevent_destroy" { to = "var.safe" }
  tf "plan" {
    may_fail = true
    expect   = engine.tofu && since("1.12") ? run.ok : failed_as(run, "not-literal")
  }
}

scene "constant" {
  title = "A constant expression"
  from  = "empty"

  copy "samples/plain" {}
  set "resource.terraform_data.cache.lifecycle.prevent_destroy" { to = "1 == 1" }
  tf "apply" {}
  tf "plan -destroy" { error_kind = "prevent-destroy" }
}

scene "module" {
  title = "prevent_destroy on a module call"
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
  tf "plan" {
    may_fail = true
    expect   = failed_as(run, "reserved-module-block") || failed_as(run, "unsupported-argument")
  }
}

scene "trigger" {
  title = "A variable as a trigger"
  from  = "empty"

  copy "samples/plain" { quiet = true }
  set "resource.terraform_data.cache.lifecycle.replace_triggered_by" { to = "[var.schema_version]" }
  tf "plan" { error_kind = "invalid-trigger" }
}

scene "first-apply" {
  title = "The trigger is added and listed together"
  from  = "empty"

  copy "samples/plain" { quiet = true }
  tf "apply" { quiet = true }
  copy "samples/bridge" { quiet = true }
  set "resource.terraform_data.cache.lifecycle.replace_triggered_by" { to = "[terraform_data.schema]" }
  tf "plan" {
    expect = alltrue([
      action(run, "terraform_data.schema") == "create",
      action(run, "terraform_data.cache") == (engine.tofu && since("1.12") ? "replace" : "none"),
    ])
  }
}

scene "fires" {
  title = "The trigger already exists"
  from  = "empty"
  lanes = ["terraform_data.schema input", "terraform_data.cache"]

  copy "samples/plain" {}
  copy "samples/bridge" {}
  set "resource.terraform_data.cache.lifecycle.replace_triggered_by" { to = "[terraform_data.schema]" }
  tf "apply" {}
  tf "apply -var schema_version=2" { expect = action(run, "terraform_data.cache") == "replace" }
}

scene "missed" {
  title = "The trigger is created now"
  from  = "empty"
  lanes = ["terraform_data.schema input", "terraform_data.cache"]

  copy "samples/plain" {}
  tf "apply" {}
  copy "samples/bridge" {}
  set "resource.terraform_data.cache.lifecycle.replace_triggered_by" { to = "[terraform_data.schema]" }
  tf "apply -var schema_version=2" {
    expect = action(run, "terraform_data.cache") == (engine.tofu && since("1.12") ? "replace" : "none")
  }
}

demo {
  say {
    text  = "A team wants different `lifecycle` settings in each environment. A variable gave them an error, so they try a local value."
    notes = "Ask who has tried prevent_destroy = var.is_production."
  }
  ask "variable" {}
  say {
    text  = "To replace a cache when a variable changes, store the variable in a `terraform_data`. Apply that resource before the value changes."
    notes = "If both happen in one apply, the trigger is only created, and Terraform misses the change. OpenTofu 1.12 replaces the cache whenever the trigger is created."
  }
  timeline "missed fires" {}
  say {
    text  = "In the task, three `lifecycle` blocks use variables. The quickest way to remove the errors is to delete those blocks."
    notes = "Show main.tf. Ask what would tell you, next month, that the database is no longer protected."
  }
  play "mistake.levers-deleted" {}
  rewind {}
  play "solution.bridge" {}
}
