grading = 2
minutes = 6

task = <<-EOT
  The records office takes over everything in `module.archive`. Remove its
  resources from state without deleting or changing the files in
  `out/archive/`. Change nothing else, and finish with an empty plan. Staging
  will apply your code later, and must also stop managing its archive and keep
  the files.
EOT

takeaway = <<-EOT
  When you delete a module call, Terraform destroys everything inside it. To
  keep those objects, replace the call with a `removed` block that has
  `from = module.NAME` and `destroy = false`. Terraform then removes all of the
  module's resources from state, including those of nested modules. Use this to
  split a large state: remove the module here, and import its objects elsewhere.
EOT

on_cloud = {
  "random_id.batch" = "On a real cloud, this would be an id that other objects use. A new id would change or replace each of those objects."
  "module.archive"  = "On a real cloud, this would be part of the archive. The records office would lose records, or the encryption key that protects them."
  "module.current"  = "On a real cloud, this would be part of the store that you use every day. You would lose its records, or the encryption key that protects them."
}

include "removed-staging" {}

include "removed-files" {
  files = ["out/archive/manifest.txt", "out/archive/records.csv"]
}

locals {
  archive = [for address in baseline.state.addresses : address if startswith(address, "module.archive.")]
  missed  = [for address in local.archive : address if lookup(local.in_staging, address, "none") != "forget"]
  doomed  = [for address in local.archive : address if lookup(local.in_staging, address, "none") == "delete"]

  # The key has no file, so under a new address it is found by its id.
  in_state = distinct(concat(local.holders, [
    for address, r in state.resources : address
    if startswith(address, "module.archive.") || try(r.id, "") == was("module.archive.random_id.key", "id")
  ]))
}

check "archive-intact" {
  title     = "The archive is intact"
  condition = length(local.damage) == 0
  failure   = "The records office needs the original archive files, but ${join(", and ", local.damage)}."

  hints = [
    "Editing the code cannot restore the original files. First undo the step that deleted or changed them.",
    "When you delete a module call, Terraform deletes everything inside it. A `removed` block can prevent that.",
    "Undo. Apply only when the plan forgets three resources and deletes nothing.",
  ]
}

unchanged "others-untouched" {
  except = ["module.archive"]

  hints = [
    "Terraform must still manage `module.current` and `random_id.batch`, and they must not change.",
    "Both module calls use the folder `modules/store`, so an edit in that folder changes both.",
    "Undo until this check passes. Edit only the root module, and change only the call named `archive`.",
  ]
}

check "staging-safe" {
  title     = "Staging would keep its archive"
  condition = length(local.missed) == 0
  failure   = "Staging's plan should forget the archive's three resources, but it would ${describe(probe.staging)}."

  diagnosis {
    when    = probe.staging.empty
    message = "The code still calls `module.archive`, so staging would continue to manage it. Look at the root module's main.tf first."
  }
  diagnosis {
    when    = length(local.doomed) == 3 && alltrue([for m in values(modules) : length(m.removed) == 0])
    message = "Staging would delete the archive's three resources instead of forgetting them. Staging receives only your code, and your code has no `removed` block."
  }
  diagnosis {
    when    = length(local.doomed) > 0
    message = "Staging should forget all three of the archive's resources, but it would delete ${join(" and ", local.doomed)}."
  }

  hints = [
    "Make the change in the root module, which contains the call. `module.current` still needs the code in `modules/store`.",
    "A `removed` block can replace a `module` block. It must stay in the code until staging has applied it.",
    "Replace the block `module \"archive\"` with a `removed` block that has `from = module.archive` and `destroy = false`.",
  ]
}

check "left-state" {
  title     = "The archive is removed from state"
  condition = length(local.in_state) == 0
  failure   = "All of the archive's resources should be removed from state, but state still has ${length(local.in_state)} of them. Apply when the plan forgets them."

  hints = [
    "Saving a file changes only the code. It does not change state.",
    "Terraform forgets an object (removes it from state) only when you apply the plan.",
    "Apply when the plan's action is `forget` for all three resources in `module.archive`.",
  ]
}

include "removed-nothing-pending" {}

include "removed-showcase" {}

solution "whole-module" {
  title = "Replace the module call with a removed block"

  remove "module.archive" {}
  copy "edits/archive" {}
  tf "plan" {
    expect = length(run.actions) == 3 && same(values(run.actions), ["forget"])
    notes  = "The plan forgets three resources, although the removed block names only the module call."
  }
  tf "apply" {}
}

solution "one-by-one" {
  title = "Write a removed block for each resource"

  remove "module.archive" {}
  copy "edits/files-only" {}
  append "removed.tf" {
    content = <<-EOT
      removed {
        from = module.archive.random_id.key
        lifecycle { destroy = false }
      }
    EOT
  }
  tf "apply" {}
}

mistake "call-deleted" {
  title = "Delete the module call and apply"
  fails = "archive-intact"
  notes = "Only six lines were deleted. Ask how many resources are in the largest module that the audience uses."

  remove "module.archive" {}
  tf "apply" {}
}

mistake "state-rm" {
  title = "Run state rm, and write no removed block"
  fails = "staging-safe"

  tf "state rm module.archive" {}
  remove "module.archive" {}
}

mistake "count-zero" {
  title = "Run state rm, and give the call a count of zero"
  fails = "staging-safe"

  tf "state rm module.archive" {}
  set "module.archive.count" { to = "0" }
}

mistake "key-missed" {
  title = "Write removed blocks for the files, but not for random_id.key"
  fails = "staging-safe"

  remove "module.archive" {}
  copy "edits/files-only" {}
  tf "apply" {}
}

mistake "not-applied" {
  title = "Write the removed block, but do not apply"
  fails = "left-state"

  remove "module.archive" {}
  copy "edits/archive" {}
}

mistake "call-kept" {
  title = "Run state rm, and keep the module call"
  fails = "nothing-pending"

  tf "state rm module.archive" {}
}

mistake "wrong-call" {
  title = "Hand over module.current instead"
  fails = "others-untouched"

  remove "module.current" {}
  copy "edits/current" {}
  tf "apply" {}
}

scene "call-deleted" {
  title = "A module call is deleted"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  remove "module.site" {}
  tf "plan" { expect = length(run.actions) == 3 && same(values(run.actions), ["delete"]) }
}

scene "nested-call" {
  title = "One removed block covers a nested module call"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  remove "module.logs" {
    in    = "modules/site"
    quiet = true
  }
  write "removed.tf" {
    content = <<-EOT
      removed {
        from = module.site.module.logs
        lifecycle { destroy = false }
      }
    EOT
  }
  tf "plan" {
    expect = length(run.actions) == 2 && same(values(run.actions), ["forget"]) && action(run, "module.site.local_file.page") == "none"
  }
}

scene "nested" {
  title = "A removed block also covers the modules inside a module"

  write "modules/store/seal/main.tf" { content = "resource \"terraform_data\" \"seal\" {}\n" }
  write "modules/store/seal.tf" { content = "module \"seal\" {\n  source = \"./seal\"\n}\n" }
  tf "get" {}
  tf "apply" {}
  remove "module.current" {}
  copy "edits/current" {}
  tf "plan" { expect = action(run, "module.current.module.seal.terraform_data.seal") == "forget" }
}

scene "state-rm-nested" {
  title = "State rm is given the address of a module call"
  from  = "empty"

  copy "example" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  tf "state rm module.site" {
    expect = length(state.addresses) == 0 && exists("out/index.html") && exists("out/access.log")
  }
}

scene "one-resource" {
  title = "Removed blocks name single resources inside a module"

  copy "edits/files-only" {}
  remove "module.archive" {}
  tf "plan" {
    expect = action(run, "module.archive.local_file.records") == "forget" && action(run, "module.archive.random_id.key") == "delete"
  }
  copy "starter" {}
  remove "resource.local_file.records" { in = "modules/store" }
  remove "resource.local_file.manifest" { in = "modules/store" }
  tf "plan" {
    expect = alltrue([
      action(run, "module.archive.local_file.records") == "forget",
      action(run, "module.archive.random_id.key") == "none",
      action(run, "module.current.local_file.records") == "delete",
    ])
  }
}

scene "call-kept" {
  title = "A removed block is added, and the module call stays"

  copy "edits/current" {}
  tf "plan" { error_kind = "removed-still-declared" }
}

scene "with-key" {
  title = "A removed block names a module instance key"

  write "removed.tf" {
    content = <<-EOT
      removed {
        from = module.regional["eu"]
        lifecycle { destroy = false }
      }
    EOT
  }
  tf "plan" { error_kind = "removed-module-key" }
}

question "call-deleted" {
  prompt = "What will the plan do?"
  scene  = "call-deleted"

  choice "a" {
    text  = "Nothing, because the resource blocks still exist"
    right = run.empty
    why   = "A module's code does nothing unless it is called. These objects belong to the call that you deleted."
  }
  choice "b" {
    text  = "Delete the page and both log files"
    right = action(run, "module.site.module.logs.local_file.access") == "delete"
    why   = "Without the call, the code declares nothing whose address starts with `module.site`."
  }
  choice "c" {
    text  = "Fail until you run `init` again"
    right = !run.ok
    why   = "You must run `init` after you add a module call, but not after you delete one."
  }
}

question "state-rm-nested" {
  prompt = "What will this command remove from state?"
  scene  = "state-rm-nested"

  choice "a" {
    text  = "The page and both log files"
    right = !managed("module.site")
    why   = "The address of a module call matches everything inside it, including nested modules."
  }
  choice "b" {
    text  = "Only the page, because the log files are in a nested module"
    right = managed("module.site.module.logs") && !managed("module.site.local_file.page")
    why   = "The addresses of the log files also start with `module.site`, so the command matches them too."
  }
  choice "c" {
    text  = "Nothing, because it needs the address of a resource"
    right = managed("module.site.local_file.page")
    why   = "`state rm` accepts the address of a module call, a resource or one instance."
  }
}

demo {
  say {
    text  = "First, a small example. `module.site` creates a page, and calls another module that creates two log files."
    notes = "Ask what happens to a module's objects when its call is deleted but its folder stays."
  }
  ask "call-deleted" {}
  say {
    text  = "Now the task. The records office takes over `module.archive`, which contains an encryption key and two files."
    notes = "This is the first half of splitting a state. In the second half, the new owner imports the objects."
  }
  play "mistake.call-deleted" {}
  rewind {}
  say {
    text  = "When a `removed` block names the module call, Terraform removes everything inside it from state, and keeps the files."
    notes = "state rm also accepts the address of a module call. The block is better because people can review it, and because staging receives it."
  }
  play "solution.whole-module" {}
}
