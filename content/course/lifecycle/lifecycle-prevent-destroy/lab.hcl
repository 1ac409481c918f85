grading = 2
minutes = 6

task = <<-EOT
  Terraform must refuse any plan that would destroy or replace the shop's
  orders. The nightly job must still be able to destroy and replace its own
  scratch space (temporary data). Read `main.tf` to see which resource is which.
  Your edit must not change any object. To test it, run `plan -replace=ADDRESS`
  for each file.
EOT

takeaway = <<-EOT
  Set `prevent_destroy = true` on objects that you can't create again, such as a
  production database, a state bucket or an encryption key. A plan that would
  destroy that object then fails as a whole. The protection ends if the resource
  block is deleted, or renamed without a `moved` block. So look for those edits
  in code review, and also turn on the cloud's own deletion protection.
EOT

on_cloud = {
  "random_id.shop"      = "On a real cloud, this would be an id that other objects are built from, and a new one would change or replace each of them."
  "local_file.database" = "On a real cloud, this would be the shop's database, and every order would be gone unless you had a backup."
  "local_file.scratch"  = "On a real cloud, this would be a scratch disk, which holds nothing that the nightly job can't make again."
}

include "lifecycle-database" {}

probe "scratch" {
  title = "Destroy the scratch space"

  tf "plan -destroy -target=local_file.scratch" {}
}

unchanged "untouched" {
  title  = "The database and the shop's id are unchanged"
  except = ["local_file.scratch"]

  hints = [
    "Did an apply destroy or replace something? A database that is created again is empty.",
    "Keep each resource's name and arguments. If you rename a block, Terraform destroys the old object and creates a new one.",
    "Undo, or reset, to the start. Then add a `lifecycle` block, and nothing else.",
  ]
}

locals {
  # The scratch space may be thrown away and made again, so only how it ends up counts.
  same_scratch = alltrue([
    for name in ["filename", "content", "file_permission"] :
    attr("local_file.scratch", name) == was("local_file.scratch", name)
  ])
}

check "nothing-pending" {
  title     = "Scratch is unchanged; the plan is empty"
  condition = plan.empty && local.same_scratch
  failure   = "The plan should be empty, but it would ${describe(plan)}."

  diagnosis {
    when    = plan.empty
    message = "local_file.scratch should be as it was at the start, but it has changed or is no longer in state. Undo brings it back."
  }

  hints = [
    "Run `plan`. It should still be empty after you add `prevent_destroy`.",
    "A `lifecycle` block changes no object, but any other edit may change one.",
    "Remove every edit except the `lifecycle` block. If you destroyed the scratch space, apply to create it again.",
  ]
}

check "database-guarded" {
  title     = "The database can't be destroyed or replaced"
  condition = local.database_protected
  failure   = "prevent_destroy on the database should refuse `plan -replace=local_file.database`, but that plan would ${describe(probe.database)}."

  hints = [
    "Which block describes the data that you can't create again?",
    "`prevent_destroy` protects only the resource whose block it is in. It does not protect the resources that depend on that one.",
    "Inside `local_file.database`, add a `lifecycle` block that sets `prevent_destroy = true`.",
  ]
}

check "scratch-free" {
  title     = "The scratch space can still be destroyed"
  condition = action(probe.scratch, "local_file.scratch") == "delete"
  failure   = "The nightly job must be able to delete local_file.scratch, but its plan would ${describe(probe.scratch)}."

  diagnosis {
    when    = failed_as(probe.scratch, "prevent-destroy") && failed_with(probe.scratch, "local_file.database")
    message = "The nightly job must be able to delete local_file.scratch, but the database depends on it. The job would destroy the database too, so prevent_destroy refuses its plan."
  }
  diagnosis {
    when    = failed_as(probe.scratch, "prevent-destroy")
    message = "The nightly job must be able to delete local_file.scratch, but prevent_destroy refuses its plan. Try `plan -destroy -target=local_file.scratch`."
  }

  hints = [
    "Run `plan -destroy -target=local_file.scratch`. Does it succeed?",
    "`prevent_destroy` on a temporary object stops routine work. People then learn to remove it without thinking.",
    "Keep `local_file.scratch` without `prevent_destroy`, and don't let anything depend on it.",
  ]
}

showcase {
  title = "The nightly job runs, and a mistake is refused"
  lanes = ["local_file.database", "local_file.scratch"]

  say { text = "The nightly job destroys the scratch space and creates it again." }
  tf "apply -replace=local_file.scratch" { expect = action(run, "local_file.scratch") == "replace" }
  say { text = "The next morning, someone runs the same command with the wrong address." }
  tf "apply -replace=local_file.database" {
    error_kind = "prevent-destroy"
    expect     = intact("out/orders.db")
  }
  say { text = "Your `prevent_destroy` stopped the plan, so nothing was applied and every order is still there." }
}

solution "guard" {
  title = "prevent_destroy on the database"
  notes = "The plan is refused before anything has been applied, because Terraform reads prevent_destroy from the code."

  set "resource.local_file.database.lifecycle.prevent_destroy" { to = "true" }
  tf "plan -replace=local_file.database" { error_kind = "prevent-destroy" }
  tf "apply" {}
}

solution "id-guarded-too" {
  title = "The shop's id is protected too"

  set "resource.local_file.database.lifecycle.prevent_destroy" { to = "true" }
  set "resource.random_id.shop.lifecycle.prevent_destroy" { to = "true" }
}

solution "nightly-job-tried" {
  title = "The nightly job is tried for real"

  set "resource.local_file.database.lifecycle.prevent_destroy" { to = "true" }
  tf "apply -replace=local_file.scratch" {}
}

mistake "both-guarded" {
  title = "prevent_destroy on both files"
  notes = "This looks safe, but tonight's job will fail."
  fails = "scratch-free"

  set "resource.local_file.database.lifecycle.prevent_destroy" { to = "true" }
  set "resource.local_file.scratch.lifecycle.prevent_destroy" { to = "true" }
}

mistake "depends-on-scratch" {
  title = "The database depends on the scratch space"
  fails = "scratch-free"

  set "resource.local_file.database.lifecycle.prevent_destroy" { to = "true" }
  set "resource.local_file.database.depends_on" { to = "[local_file.scratch]" }
}

mistake "depends-on-scratch-applied" {
  title = "The same dependency, after an empty apply"
  fails = "scratch-free"

  set "resource.local_file.database.lifecycle.prevent_destroy" { to = "true" }
  set "resource.local_file.database.depends_on" { to = "[local_file.scratch]" }
  tf "apply" {}
}

mistake "replaced-first" {
  title = "The database is replaced, and then protected"
  fails = "untouched"

  tf "apply -replace=local_file.database" {}
  set "resource.local_file.database.lifecycle.prevent_destroy" { to = "true" }
}

mistake "scratch-edited" {
  title = "The scratch space is edited too"
  fails = "nothing-pending"

  set "resource.local_file.database.lifecycle.prevent_destroy" { to = "true" }
  set "resource.local_file.scratch.filename" { to = "\"out/tmp.db\"" }
}

mistake "guard-on-id" {
  title = "prevent_destroy on the id that the database depends on"
  fails = "database-guarded"

  set "resource.random_id.shop.lifecycle.prevent_destroy" { to = "true" }
}

mistake "merely-broken" {
  title = "Code that refuses every plan"
  fails = "plans"

  set "resource.local_file.database.prevent_destroy" { to = "true" }
}

mistake "renamed" {
  title = "The database is protected, but also renamed"
  notes = "The diff adds prevent_destroy, but Terraform still destroys the old database, because its address has no block."
  fails = "untouched"

  set "resource.local_file.database.lifecycle.prevent_destroy" { to = "true" }
  set "resource.local_file.database.filename" { to = "\"out/shop-orders.db\"" }
  replace "main.tf" {
    old = "\"database\""
    new = "\"orders\""
  }
  tf "apply" {}
}

question "skip" {
  prompt = "What does this command destroy?"
  scene  = "skip"

  choice "a" {
    text  = "The log, and the command succeeds"
    right = run.ok && managed("random_id.key")
    why   = "`prevent_destroy` does not skip one object. It makes the whole plan fail."
  }
  choice "b" {
    text  = "The log, and then the command fails"
    right = !run.ok && !can(run.disk["out/backup.log"])
    why   = "The error comes during the plan, before Terraform has changed anything."
  }
  choice "c" {
    text  = "Nothing, because the command fails"
    right = !run.ok && can(run.disk["out/backup.log"])
    why   = "The whole plan fails. To destroy only the log, name it with `-target`."
  }
}

question "block-deleted" {
  prompt = "What will the plan do?"
  scene  = "block-deleted"

  choice "a" {
    text  = "Fail, because state remembers `prevent_destroy`"
    right = !run.ok
    why   = "State never holds `prevent_destroy`. It was only in the deleted block."
  }
  choice "b" {
    text  = "Destroy the key"
    right = run.ok && action(run, "random_id.key") == "delete"
    why   = "`prevent_destroy` was deleted with the block. Terraform prints no warning."
  }
  choice "c" {
    text  = "Drop the key from state, without destroying it"
    right = action(run, "random_id.key") == "forget"
    why   = "That needs a `removed` block. Without any block, the object is destroyed."
  }
}

scene "tidy-up" {
  title = "A longer key"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  set "resource.random_id.key.byte_length" { to = "32" }
  tf "plan" { expect = action(run, "random_id.key") == "replace" }
}

scene "guarded" {
  title = "The same edit, with prevent_destroy"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  set "resource.random_id.key.lifecycle.prevent_destroy" {
    to    = "true"
    quiet = true
  }
  set "resource.random_id.key.byte_length" { to = "32" }
  tf "plan" { error_kind = "prevent-destroy" }
}

scene "causes" {
  title = "Every way to destroy the key is refused"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  set "resource.random_id.key.lifecycle.prevent_destroy" { to = "true" }
  tf "plan -replace=random_id.key" { error_kind = "prevent-destroy" }
  tf "plan -destroy" {
    raw        = true
    error_kind = "prevent-destroy"
    expect     = strcontains(run.output, "to destroy.") && run.exit_code == 1
  }
  tf "plan -destroy -target=local_file.log" { expect = action(run, "local_file.log") == "delete" }
  set "resource.random_id.key.count" { to = "0" }
  tf "plan" { error_kind = "prevent-destroy" }
}

scene "skip" {
  title = "terraform destroy, with one protected object"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  set "resource.random_id.key.lifecycle.prevent_destroy" {
    to    = "true"
    quiet = true
  }
  tf "destroy" {
    error_kind = "prevent-destroy"
    expect     = managed("random_id.key") && exists("out/backup.log")
  }
}

scene "block-deleted" {
  title = "The protected block is deleted"
  from  = "empty"

  copy "example" { quiet = true }
  set "resource.random_id.key.lifecycle.prevent_destroy" {
    to    = "true"
    quiet = true
  }
  tf "apply" { quiet = true }
  remove "resource.random_id.key" {}
  tf "plan" { expect = action(run, "random_id.key") == "delete" && length(run.warnings) == 0 }
}

scene "renamed" {
  title = "The protected block is renamed"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  set "resource.random_id.key.lifecycle.prevent_destroy" { to = "true" }
  replace "main.tf" {
    old = "\"key\""
    new = "\"backup_key\""
  }
  tf "plan" { expect = action(run, "random_id.key") == "delete" }
  append "main.tf" {
    content = <<-EOT
      moved {
        from = random_id.key
        to   = random_id.backup_key
      }
    EOT
  }
  tf "plan" { expect = action(run, "random_id.backup_key") == "move" }
  tf "plan -replace=random_id.backup_key" { error_kind = "prevent-destroy" }
}

demo {
  say {
    text  = "A key encrypts the company's backups. A pull request changes one line, to make that key longer."
    notes = "Ask who would approve this without reading the plan."
  }
  play "scene.tidy-up" {}
  ask "skip" {}
  ask "block-deleted" {}
  say {
    text  = "The task has a database and a scratch space. First, we put `prevent_destroy` on both."
    notes = "A nightly job destroys the scratch space. Ask what will happen tonight."
  }
  play "mistake.both-guarded" {}
  rewind {}
  play "solution.guard" {}
}
