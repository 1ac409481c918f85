minutes = 10
open    = "migration.tf"

task = <<-EOT
  This migration has five faults. Fix them and apply, so that finance gets
  four `local_file` resources, out of state and with their files intact:
  `invoices`, `contracts`, `payroll` and `audit_log`. Keep the other
  resources, and their outputs, as they are. Staging will run your code
  later, and must keep its four files too.
EOT

takeaway = <<-EOT
  Errors are the easy faults: nothing happens until they are fixed. The
  dangerous plan is the first one that works. Before you apply a hand-over of
  real databases, count the forgets, and expect no delete at all.
EOT

hints = [
  "Take one error at a time: each names a file and a line. Fixing one may uncover the next.",
  "`from` is a bare address, and `destroy` belongs inside `lifecycle`. What is removed can have no resource block, and nothing may refer to it.",
  "Unquote the invoices' address, and wrap the contracts' `destroy` in `lifecycle`. Delete the payroll block in `main.tf` and the `invoices_file` output.",
]

setup {
  copy "starter" {}
  copy "before" {}
  tf "apply" {}
  copy "starter" {}
}

probe "staging" {
  title = "Staging plans your code"
  from  = "baseline"

  tf "plan" {}
}

locals {
  leaving = ["local_file.audit_log", "local_file.contracts", "local_file.invoices", "local_file.payroll"]
  files   = [for address in local.leaving : was(address, "filename")]
  lost    = [for file in local.files : file if !intact(file)]
  others  = disturbed(local.leaving...)

  index_output = contains(keys(modules.root.outputs), "index_file")

  # By filename, so that a file under a new address still counts as managed.
  holders = [
    for address, r in state.resources : address
    if !startswith(address, "data.") && anytrue([for file in local.files : endswith(try(r.filename, ""), file)])
  ]

  in_staging = { for address, c in probe.staging.changes : coalesce(c.moved_from, address) => c.action }
  missed     = [for address in local.leaving : address if try(local.in_staging[address], "none") != "forget"]
  doomed     = [for address in local.leaving : address if try(local.in_staging[address], "none") == "delete"]
}

check "files-intact" {
  title     = "Finance's four files are intact"
  condition = length(local.lost) == 0
  failure   = "Deleted or changed: ${join(", ", local.lost)}. A plan with no error isn't always a safe one. Undo goes back a step."

  hints = [
    "No edit to the code brings the original back. Undo first, then read the plan.",
    "A `removed` block whose `from` matches nothing is ignored, and protects nothing.",
    "Undo, and compare each `from` with `state list`, letter by letter.",
  ]
}

check "others-untouched" {
  title     = "Everything else is untouched"
  condition = length(local.others) == 0 && local.index_output
  failure   = "Only finance's files were to go, but this changed or left state: ${join(", ", local.others)}. Undo goes back a step."

  diagnosis {
    when    = length(local.others) == 0
    message = "The `index_file` output has gone from the code. The index stays yours, and so should its output."
  }

  hints = [
    "The index, its output and the batch id are still yours to manage.",
    "Only one block in `main.tf` belongs to finance.",
    "Undo until this check passes. In `main.tf`, delete `local_file.payroll` and nothing else. In `outputs.tf`, keep an output `index_file` whose value is `local_file.index.filename`.",
  ]
}

check "staging-safe" {
  title     = "Staging would keep all four"
  condition = length(local.missed) == 0
  failure   = "Staging's plan should forget four files, but it would not forget ${join(", ", local.missed)}."

  diagnosis {
    when    = length(local.doomed) > 0
    message = "The code has no error, yet staging would delete ${join(", ", local.doomed)}. All four should be forgotten."
  }

  hints = [
    "Count the forgets in the plan. There should be four.",
    "Each file needs a block with `destroy = false` whose `from` is exactly its address. A block that matches nothing is ignored.",
    "Run `state list`, and compare the audit log's address with the one in `migration.tf`. Keep all four blocks.",
  ]
}

check "left-state" {
  title     = "The four files have left state"
  condition = length(local.holders) == 0
  failure   = "State should hold none of them, but has ${length(local.holders)}. Apply once the plan forgets them all."

  hints = [
    "Saving the file changes only the code.",
    "A forget is an action like any other: it happens when you apply.",
    "Apply, when the plan says forget four times and delete never.",
  ]
}

check "nothing-pending" {
  title     = "Nothing is left to apply"
  condition = plan.empty
  failure   = "The plan should be empty, but it would ${describe(plan)}."

  hints = [
    "Plan, and read what is still to do.",
    "The plan is empty when code, state and disk agree.",
    "Keep the index and the batch id as they were in `main.tf`, then apply.",
  ]
}

solution "all-five" {
  title = "Fix the four errors, read the plan, fix the typo"

  copy "edits/errors-fixed" {}
  tf "plan" {
    expect = action(run, "local_file.audit_log") == "delete"
    notes  = "Three forgets and a delete. Let the room find out why."
  }
  replace "migration.tf" {
    old = "audit_logs"
    new = "audit_log"
  }
  tf "plan" { expect = length(run.actions) == 4 && same(values(run.actions), ["forget"]) }
  tf "apply" {}
}

solution "extra-block" {
  title = "Leave the orphan, and add the missing block"

  copy "edits/errors-fixed" {}
  write "audit.tf" {
    content = <<-EOT
      removed {
        from = local_file.audit_log
        lifecycle { destroy = false }
      }
    EOT
  }
  tf "apply" {}
}

mistake "typo-applied" {
  title = "Fix the errors, and apply at once"
  fails = "files-intact"
  notes = "After four errors, a plan that works feels like the end. That is when nobody reads it."

  copy "edits/errors-fixed" {}
  tf "apply" {}
}

mistake "typo-left" {
  title = "Rescue the audit log with state rm"
  fails = "staging-safe"

  copy "edits/errors-fixed" {}
  tf "state rm local_file.audit_log" {}
  tf "apply" {}
}

mistake "payroll-kept" {
  title = "Silence an error by deleting the wrong block"
  fails = "left-state"

  copy "edits/errors-fixed" {}
  copy "starter/main.tf" {}
  replace "migration.tf" {
    old = "local_file.payroll"
    new = "local_file.audit_log"
  }
  tf "apply" {}
}

mistake "not-applied" {
  title = "Fix all five and stop there"
  fails = "nothing-pending"

  copy "edits/errors-fixed" {}
  replace "migration.tf" {
    old = "audit_logs"
    new = "audit_log"
  }
}

mistake "index-too" {
  title = "Take the index out as well"
  fails = "others-untouched"

  copy "edits/errors-fixed" {}
  replace "migration.tf" {
    old = "audit_logs"
    new = "audit_log"
  }
  delete "outputs.tf" {}
  remove "resource.local_file.index" {}
  tf "apply" {}
}

mistake "outputs-deleted" {
  title = "Silence an error by deleting every output"
  fails = "others-untouched"

  copy "edits/errors-fixed" {}
  replace "migration.tf" {
    old = "audit_logs"
    new = "audit_log"
  }
  delete "outputs.tf" {}
  tf "apply" {}
}

scene "as-it-is" {
  title = "The migration, as it stands"

  tf "plan" {
    error  = "Invalid expression"
    expect = same(run.errors, ["Invalid expression", "Unsupported argument"])
  }
}

scene "variable" {
  title = "A variable in destroy"

  copy "before" { quiet = true }
  delete "outputs.tf" { quiet = true }
  remove "resource.local_file.index" { quiet = true }
  write "removed.tf" {
    content = <<-EOT
      variable "wipe" { default = false }

      removed {
        from = local_file.index
        lifecycle { destroy = var.wipe }
      }
    EOT
  }
  tf "plan" { error = "Variables not allowed" }
}

scene "data-source" {
  title = "A data source in from"

  write "migration.tf" { content = "removed {\n  from = data.local_file.rates\n}\n" }
  tf "plan" { error = engine.tofu ? "Data source address is not allowed" : "Data source address not allowed" }
}

scene "guard-inside" {
  title = "prevent_destroy in a removed block"

  write "migration.tf" {
    content = <<-EOT
      removed {
        from = local_file.invoices
        lifecycle { prevent_destroy = true }
      }
    EOT
  }
  tf "plan" { error = "Unsupported argument" }
}

scene "destroy-in-resource" {
  title = "destroy in a resource's lifecycle"
  when  = !since(engine.tofu ? "1.12" : "1.16")

  copy "before" {}
  set "resource.local_file.index.lifecycle.destroy" { to = "false" }
  tf "plan" { error = "Unsupported argument" }
}

scene "leftovers" {
  title = "A resource block and a reference are left behind"

  copy "edits/errors-fixed" {}
  copy "starter/outputs.tf" {}
  tf "plan" { error = "Reference to undeclared resource" }
  copy "edits/errors-fixed" {}
  copy "starter/main.tf" {}
  tf "plan" { error = engine.tofu ? "Removed resource block still exists" : "Removed resource still exists" }
}

scene "old-engine" {
  title = "A provisioner, before Terraform 1.9"
  when  = engine.terraform && !since("1.9")

  write "migration.tf" {
    content = <<-EOT
      removed {
        from = local_file.invoices
        provisioner "local-exec" {
          when    = destroy
          command = "echo gone"
        }
      }
    EOT
  }
  tf "plan" { error = "Unsupported block type" }
  set "terraform.required_version" { to = "\">= 1.9\"" }
  tf "init" { error = "Unsupported Terraform Core version" }
}

scene "too-old" {
  title = "An engine below required_version"

  copy "before" {}
  set "terraform.required_version" { to = "\">= 99.0\"" }
  tf "plan" {
    error  = "Core version"
    expect = failed_with(run, "does not support")
  }
}

scene "orphan" {
  title = "A block for an unknown address"

  copy "before" { quiet = true }
  write "removed.tf" {
    content = <<-EOT
      removed {
        from = local_file.unicorn
        lifecycle { destroy = false }
      }
    EOT
  }
  tf "plan" { expect = run.empty && length(run.warnings) == 0 }
}

scene "typo" {
  title = "A typo in from"

  copy "before" { quiet = true }
  delete "outputs.tf" { quiet = true }
  remove "resource.local_file.index" { quiet = true }
  write "removed.tf" {
    content = <<-EOT
      removed {
        from = local_file.indx
        lifecycle { destroy = false }
      }
    EOT
  }
  tf "plan" { expect = action(run, "local_file.index") == "delete" && length(run.warnings) == 0 }
}

question "variable" {
  prompt = "What will the plan do?"
  scene  = "variable"

  choice "a" {
    text  = "Forget the index, since `wipe` is false"
    right = action(run, "local_file.index") == "forget"
    why   = "It would if `destroy` took expressions like other arguments. It takes no variables."
  }
  choice "b" {
    text  = "Stop with an error"
    right = failed_with(run, "Variables not allowed")
    why   = "Even a variable with a default is refused."
  }
  choice "c" {
    text  = "Skip the setting, and delete the index"
    right = action(run, "local_file.index") == "delete"
    why   = "Terraform doesn't fall back to a default here. It refuses the block."
  }
}

question "orphan" {
  prompt = "What will the plan say about it?"
  scene  = "orphan"

  choice "a" {
    text  = "Nothing at all"
    right = run.empty && length(run.warnings) == 0
    why   = "A block that matches nothing in state is ignored."
  }
  choice "b" {
    text  = "A warning that the block is unused"
    right = run.ok && length(run.warnings) > 0
    why   = "Then every environment that had applied a hand-over would warn for ever."
  }
  choice "c" {
    text  = "An error: there is no such resource"
    right = !run.ok
    why   = "Then a new environment, with an empty state, could never use this code."
  }
}

question "typo" {
  prompt = "The index's resource block is gone. What will the plan do?"
  scene  = "typo"

  choice "a" {
    text  = "Nothing: the block is ignored"
    right = run.empty
    why   = "The block is ignored. That leaves the real index in state with no block of any kind."
  }
  choice "b" {
    text  = "Fail, and suggest the right name"
    right = !run.ok
    why   = "Terraform suggests names for a bad reference, but `from` may name anything."
  }
  choice "c" {
    text  = "Delete the index"
    right = action(run, "local_file.index") == "delete"
    why   = "The index has lost its resource block, and no `removed` block names it."
  }
}

demo {
  say {
    text  = "A migration for four of finance's files has five faults. Four of them give errors."
    notes = "Put migration.tf on screen, and give the room a minute to find them."
  }
  play "scene.as-it-is" {}
  rewind {}
  ask "orphan" {}
  play "mistake.typo-applied" {}
  rewind {}
  say {
    text  = "Again, and this time read the first plan that works."
    notes = "The habit to leave them with: count the forgets."
  }
  play "solution.all-five" {}
}
