grading = 2
minutes = 7

task = <<-EOT
  This environment no longer needs `local_file.old_db`. Destroy it here, and
  nothing else. End with an empty plan. Only `terraform.tfvars` belongs to this
  environment. Other environments will run your `.tf` files with their own
  values. They must keep their old database, and Terraform must still refuse to
  destroy either of their databases.
EOT

takeaway = <<-EOT
  To destroy an object that has `prevent_destroy`, turn the setting off, apply
  the change that destroys the object, and then turn the setting back on.
  Terraform reads it from the code in every run, so no plan shows that you forgot
  to restore it. A cloud's deletion protection is different. It is stored on the
  object, so you must turn it off in an earlier apply.
EOT

on_cloud = {
  "random_id.shop"    = "On a real cloud, this would be an id that other objects are built from, and a new one would change or replace each of them."
  "local_file.old_db" = "On a real cloud, this would be the old database, and any order that had not been copied to the new one would be gone."
  "local_file.new_db" = "On a real cloud, this would be the shop's database, and every order would be gone unless you had a backup."
}

probe "others" {
  title = "Another environment runs your code"
  from  = "baseline"

  tf "plan -var keep_old=true" {}
}

probe "slip" {
  title = "Another environment replaces both databases"
  from  = "baseline"

  tf "plan -var keep_old=true -replace=local_file.old_db[0] -replace=local_file.new_db" {}
}

locals {
  databases = ["local_file.old_db", "local_file.new_db"]

  # Addresses are looked for only after a prevent_destroy error, so that tflab shows any other error that names one.
  protected = [
    for db in(failed_as(probe.slip, "prevent-destroy") ? local.databases : []) : db
    if failed_with(probe.slip, db)
  ]

  # This reads the ordinary plan too, so that an error that stops both probes is shown once.
  unprotected = [
    for db in local.databases : db
    if action(probe.others, db) == "delete" || !contains(local.protected, db)
  ]

  # By filename, so that the database under a new address still counts as managed.
  holders = [
    for address, r in state.resources : address
    if !startswith(address, "data.") && endswith(try(r.filename, ""), "out/old.db")
  ]
}

hints = [
  "Read the error. It names the resource, and the setting that stops the plan.",
  "Terraform can't know that you want to destroy the database. `prevent_destroy` has to be off for that one apply.",
  "Set `prevent_destroy = false` on `local_file.old_db` only, apply, and then set it back to `true`.",
]

check "retired" {
  title     = "The old database is destroyed here"
  condition = destroyed("local_file.old_db[0]") && !managed("local_file.old_db")
  failure   = "Terraform should have destroyed the old database. Instead, it was dropped from state without being destroyed. Undo until it is back in state."

  diagnosis {
    when    = managed("local_file.old_db")
    message = "local_file.old_db is still in this environment's state. An apply has to destroy it."
  }
  diagnosis {
    when    = length(local.holders) > 0
    message = "The old database is still in this environment's state, as ${join(", ", local.holders)}. An apply has to destroy it."
  }

  hints = [
    "What decides whether this environment has an old database? Look at its `count`.",
    "Two settings keep the database: the variable in its `count`, and `prevent_destroy`. Both must be `false` in the same apply.",
    "Set `keep_old = false` in `terraform.tfvars`, set the old database's `prevent_destroy` to `false`, and apply.",
  ]
}

unchanged "others-untouched" {
  except = ["local_file.old_db"]

  hints = [
    "Did an apply change more than the old database?",
    "A database that is destroyed and created again is a new, empty database, even if it has the same name.",
    "Undo until this check passes. Apply only a plan that destroys the old database and does nothing else.",
  ]
}

check "settled" {
  title     = "The plan is empty"
  condition = plan.empty
  failure   = "The plan should be empty, but it would ${describe(plan)}."

  diagnosis {
    when    = action(plan, "local_file.old_db[0]") == "create"
    message = "The plan should be empty, but it would create the old database again. Look at its count, and at keep_old in terraform.tfvars."
  }

  hints = [
    "Run `plan`, and read what it would still do.",
    "`-var` and `-target` last only for one command. The files have to say that this environment has no old database.",
    "Keep `keep_old = false` in `terraform.tfvars`.",
  ]
}

check "others-keep" {
  title     = "Other environments keep their old database"
  condition = probe.others.empty
  failure   = "With keep_old = true, another environment's plan should be empty, but it would ${describe(probe.others)}. They share your .tf files."

  hints = [
    "What would your `main.tf` do in an environment that still has `keep_old = true`?",
    "The other environments still need the resource block. Only this environment's value of `keep_old` should be different.",
    "Restore the `local_file.old_db` block as it was, with its `count`, and keep `keep_old = false` in `terraform.tfvars`.",
  ]
}

check "still-guarded" {
  title     = "Their databases are still protected"
  condition = length(local.unprotected) == 0
  failure   = "In another environment, prevent_destroy should refuse to replace either database, but it raised no error for ${join(" or ", local.unprotected)}. Check what you have changed in main.tf."

  hints = [
    "What did you change in `main.tf` to make the apply succeed?",
    "`prevent_destroy` causes no error here when the resource has no instances, and it still protects the other environments.",
    "Set `prevent_destroy` back to `true` wherever you turned it off. You don't need to apply that.",
  ]
}

showcase {
  title = "Another environment runs your code"
  from  = "baseline"
  lanes = ["local_file.old_db", "local_file.new_db"]

  say { text = "Another environment still needs its old database. It applies your code with `keep_old = true`." }
  tf "apply -var keep_old=true" { expect = intact("out/old.db") && intact("out/new.db") }
  say { text = "Both of its databases stay. Then someone there tries to replace the old one." }
  tf "apply -var keep_old=true -replace=local_file.old_db[0]" {
    error_kind = "prevent-destroy"
    expect     = intact("out/old.db")
  }
  say { text = "`prevent_destroy` still protects it there, although you destroyed yours." }
}

solution "lift-and-restore" {
  title = "Turn prevent_destroy off, apply, and turn it back on"
  notes = "At the end, main.tf is as it was. The only lasting change is one line of this environment's terraform.tfvars."

  replace "terraform.tfvars" {
    old = "true"
    new = "false"
  }
  set "resource.local_file.old_db.lifecycle.prevent_destroy" { to = "false" }
  tf "plan" {}
  tf "apply" {}
  set "resource.local_file.old_db.lifecycle.prevent_destroy" { to = "true" }
  tf "plan" {}
}

solution "targeted" {
  title = "A targeted destroy, and then keep_old = false"

  remove "resource.local_file.old_db.lifecycle" {}
  tf "destroy -target=local_file.old_db" {}
  set "resource.local_file.old_db.lifecycle.prevent_destroy" { to = "true" }
  write "terraform.tfvars" { content = "keep_old = false\n" }
}

solution "follows-the-switch" {
  title = "prevent_destroy takes the value of var.keep_old"
  when  = engine.tofu && since("1.12")

  write "terraform.tfvars" { content = "keep_old = false\n" }
  set "resource.local_file.old_db.lifecycle.prevent_destroy" { to = "var.keep_old" }
  tf "apply" {}
}

mistake "guard-left-off" {
  title = "prevent_destroy stays turned off"
  notes = "This environment is fine, and its plan is empty. But the other environments have lost their protection."
  fails = "still-guarded"

  replace "terraform.tfvars" {
    old = "true"
    new = "false"
  }
  set "resource.local_file.old_db.lifecycle.prevent_destroy" { to = "false" }
  tf "apply" {}
}

mistake "block-deleted" {
  title = "The block is deleted"
  notes = "This works here. The check also runs the code in an environment that still needs the old database."
  fails = "others-keep"

  remove "resource.local_file.old_db" {}
  tf "apply" {}
}

mistake "state-rm" {
  title = "The database is dropped from state, and not destroyed"
  fails = "retired"

  tf "state rm local_file.old_db" {}
  write "terraform.tfvars" { content = "keep_old = false\n" }
}

mistake "deleted-by-hand" {
  title = "The database is dropped from state, and then deleted by hand"
  fails = "retired"

  tf "state rm local_file.old_db" {}
  delete "out/old.db" {}
  write "terraform.tfvars" { content = "keep_old = false\n" }
}

mistake "moved-left-in" {
  title = "A moved block avoids prevent_destroy, and stays in the shared code"
  fails = "others-keep"

  write "terraform.tfvars" { content = "keep_old = false\n" }
  append "main.tf" {
    content = <<-EOT
      moved {
        from = local_file.old_db[0]
        to   = local_file.retired
      }
    EOT
  }
  tf "apply" {}
}

mistake "both-destroyed" {
  title = "Both databases are destroyed, and the new one is made again"
  fails = "others-untouched"

  remove "resource.local_file.old_db.lifecycle" {}
  remove "resource.local_file.new_db.lifecycle" {}
  tf "destroy -target=local_file.old_db -target=local_file.new_db" {}
  copy "starter" {}
  write "terraform.tfvars" { content = "keep_old = false\n" }
  tf "apply" {}
}

mistake "switch-not-saved" {
  title = "keep_old is false for one command only"
  fails = "settled"

  set "resource.local_file.old_db.lifecycle.prevent_destroy" { to = "false" }
  tf "apply -var keep_old=false" {}
  set "resource.local_file.old_db.lifecycle.prevent_destroy" { to = "true" }
}

question "switch" {
  prompt = "What will the plan do with the archive of 2015?"
  scene  = "switch"

  choice "a" {
    text  = "Destroy it, because it is no longer in the code"
    right = run.ok && action(run, "local_file.archive[\"2015\"]") == "delete"
    why   = "The block is still there, and it protects each of its instances in state."
  }
  choice "b" {
    text  = "Fail with an error"
    right = !run.ok
    why   = "Removing a key destroys that instance, and `prevent_destroy` refuses that."
  }
  choice "c" {
    text  = "Keep it, and show no changes"
    right = run.empty
    why   = "`prevent_destroy` never keeps an object silently. It makes the plan fail."
  }
}

question "no-apply" {
  prompt = "What does this one apply do?"
  scene  = "no-apply"

  choice "a" {
    text  = "It destroys the archive of 2015"
    right = run.ok && !can(run.disk["out/invoices-2015"])
    why   = "Terraform reads `prevent_destroy` from the code in every run, so no earlier apply is needed."
  }
  choice "b" {
    text  = "It fails, because state still has `prevent_destroy`"
    right = !run.ok
    why   = "State never holds `prevent_destroy`, so the edit takes effect at once."
  }
  choice "c" {
    text  = "It turns the protection off, and destroys nothing yet"
    right = run.ok && can(run.disk["out/invoices-2015"])
    why   = "The setting is only in the code, so there is nothing to update first."
  }
}

question "state-rm" {
  prompt = "What has happened to the archive of 2015?"
  scene  = "state-rm"

  choice "a" {
    text  = "It has been destroyed"
    right = !can(run.disk["out/invoices-2015"])
    why   = "`state rm` changes only state. It never destroys an object."
  }
  choice "b" {
    text  = "It is still managed, because `prevent_destroy` refused"
    right = contains(run.state.addresses, "local_file.archive[\"2015\"]")
    why   = "`prevent_destroy` stops only plans, and `state rm` makes no plan."
  }
  choice "c" {
    text  = "It still exists, but nothing manages it"
    right = can(run.disk["out/invoices-2015"]) && !contains(run.state.addresses, "local_file.archive[\"2015\"]")
    why   = "It still holds the invoices, and on a cloud it would still cost money."
  }
}

scene "switch" {
  title = "One year is removed from the list"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  replace "terraform.tfvars" {
    old = "\"2015\", "
    new = ""
  }
  tf "plan" { error_kind = "prevent-destroy" }
}

scene "no-apply" {
  title = "The protection is turned off, and the archive destroyed, in one apply"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  write "terraform.tfvars" {
    content = "years = [\"2016\"]\n"
    quiet   = true
  }
  set "resource.local_file.archive.lifecycle.prevent_destroy" { to = "false" }
  tf "apply" {
    expect = same(run.order, ["delete local_file.archive[\"2015\"]"])
  }
}

scene "lift-alone" {
  title = "Turning prevent_destroy off plans no change"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  set "resource.local_file.archive.lifecycle.prevent_destroy" { to = "false" }
  tf "plan" { expect = run.empty }
}

scene "state-rm" {
  title = "The archive is dropped from state"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  write "terraform.tfvars" {
    content = "years = [\"2016\"]\n"
    quiet   = true
  }
  tf "state rm 'local_file.archive[\"2015\"]'" {}
  tf "apply" {
    expect = run.empty && exists("out/invoices-2015") && length(run.state.addresses) == 1
  }
}

scene "block-deleted" {
  title = "Another office runs the code without the block"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  remove "resource.local_file.archive" {}
  tf "plan" { expect = action(run, "local_file.archive[\"2016\"]") == "delete" }
}

scene "guard-back" {
  title = "prevent_destroy is restored"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  write "terraform.tfvars" {
    content = "years = [\"2016\"]\n"
    quiet   = true
  }
  set "resource.local_file.archive.lifecycle.prevent_destroy" {
    to    = "false"
    quiet = true
  }
  tf "apply" { quiet = true }
  set "resource.local_file.archive.lifecycle.prevent_destroy" { to = "true" }
  tf "plan" { expect = run.empty && !exists("out/invoices-2015") }
}

scene "none-left" {
  title = "A protected block with no instances"
  from  = "empty"

  copy "example" {}
  write "terraform.tfvars" { content = "years = []\n" }
  tf "plan" { expect = run.empty }
}

demo {
  say {
    text  = "Every office runs the same code, with one invoice archive for each year in its own list. The archives have `prevent_destroy`."
    notes = "Ask who has had to destroy something that was protected, and how they did it."
  }
  ask "switch" {}
  ask "no-apply" {}
  say {
    text  = "In the task, this environment no longer needs its old database. First, we simply delete the resource block."
    notes = "Show main.tf and terraform.tfvars. Only the second file belongs to this environment. Ask who else runs main.tf."
  }
  play "mistake.block-deleted" {}
  rewind {}
  play "solution.lift-and-restore" {}
}
