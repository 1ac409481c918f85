grading = 2
minutes = 10
open    = "migration.tf"

task = <<-EOT
  Finance takes over the `local_file` resources `invoices`, `contracts`,
  `payroll` and `audit_log`. The code should remove them from state and keep
  their files, but it has five faults. Fix the faults and apply. You may delete
  the output `invoices_file`. Do not change other resources, or any output's
  value. Staging will apply your code later, and must also keep its files.
EOT

takeaway = <<-EOT
  An error in a `removed` block stops the plan, so it destroys nothing. A typing
  mistake in `from` is more dangerous, because it gives no error: Terraform
  ignores the block and deletes the real object. Before you apply, compare each
  `from` with `terraform state list`. Check that the plan forgets every object
  that you want to keep, and deletes none of them.
EOT

on_cloud = {
  "random_id.batch"      = "On a real cloud, this would be an id that other objects use. A new id would change or replace each of those objects."
  "local_file.invoices"  = "On a real cloud, this would be the database of invoices. Its data would be lost unless someone had a backup."
  "local_file.contracts" = "On a real cloud, this would be the database of contracts. Its data would be lost unless someone had a backup."
  "local_file.payroll"   = "On a real cloud, this would be the payroll database. Its data would be lost unless someone had a backup."
  "local_file.audit_log" = "On a real cloud, this would be the audit log. Nobody can create a record of past events again."
  "local_file.index"     = "On a real cloud, this would be a search index. Searches would fail until it was created again."
}

hints = [
  "Fix one error at a time. Each error names a file and a line. After you fix one, Terraform may report a new one.",
  "`from` is an address without quotes, and `destroy` belongs inside `lifecycle`. A removed resource must have no resource block, and nothing may refer to it.",
  "Delete the quotes around the address of the invoices. Put `destroy` for the contracts inside a `lifecycle` block. Delete the payroll's resource block in `main.tf`, and delete the `invoices_file` output.",
]

setup {
  copy "starter" {}
  copy "before" {}
  tf "apply" {}
  copy "starter" {}
}

include "removed-staging" {}

include "removed-files" {
  files = [for address in local.leaving : was(address, "filename")]
}

locals {
  leaving = ["local_file.audit_log", "local_file.contracts", "local_file.invoices", "local_file.payroll"]
  missed  = [for address in local.leaving : address if lookup(local.in_staging, address, "none") != "forget"]
  doomed  = [for address in local.leaving : address if lookup(local.in_staging, address, "none") == "delete"]
}

check "files-intact" {
  title     = "Finance's four files are intact"
  condition = length(local.damage) == 0
  failure   = "The finance team needs its four original files, but ${join(", and ", local.damage)}."

  hints = [
    "Editing the code cannot restore an original file. First undo the step that deleted or changed it, and then read the plan.",
    "Terraform ignores a `removed` block whose `from` matches nothing in state, so that block protects nothing.",
    "Undo. Then compare each `from` with the output of `state list`, letter by letter.",
  ]
}

unchanged "others-untouched" {
  except = local.leaving
  # This output may be deleted. If it stays, it must still give the invoices' path.
  except_outputs = can(state.outputs.invoices_file) ? [] : ["invoices_file"]

  hints = [
    "`local_file.index`, its output and `random_id.batch` must not change.",
    "Only one resource block in `main.tf` is for a file that the finance team takes over.",
    "Undo until this check passes. In `main.tf`, delete only `local_file.payroll`. In `outputs.tf`, delete `invoices_file`, and keep `index_file` with the value `local_file.index.filename`.",
  ]
}

check "staging-safe" {
  title     = "Staging would keep all four files"
  condition = length(local.missed) == 0
  failure   = "Staging's plan should forget all four files, but it would not forget ${join(", ", local.missed)}."

  diagnosis {
    when    = length(local.doomed) > 0
    message = "Staging's plan should forget all four files, but it would delete ${join(", ", local.doomed)}."
  }

  hints = [
    "Count the resources that the plan forgets. There should be four.",
    "Each file needs a `removed` block with `destroy = false`, and `from` must be exactly its address. Terraform ignores a block that matches nothing.",
    "Run `state list`, and compare the audit log's address with the address in `migration.tf`. Keep all four blocks after you apply.",
  ]
}

check "left-state" {
  title     = "The four files are removed from state"
  condition = length(local.holders) == 0
  failure   = "All four files should be removed from state, but state still has ${join(", ", local.holders)}. Apply when the plan forgets all of them."

  hints = [
    "Saving a file changes only the code. It does not change state.",
    "Terraform forgets an object (removes it from state) only when you apply the plan.",
    "Apply when the plan forgets four resources and deletes nothing.",
  ]
}

include "removed-nothing-pending" {}

include "removed-showcase" {}

solution "all-five" {
  title = "Fix the four errors, read the plan, and fix the misspelled address"

  copy "edits/errors-fixed" {}
  tf "plan" {
    expect = action(run, "local_file.audit_log") == "delete"
    notes  = "The plan forgets three files and deletes one. Let the audience find the reason."
  }
  replace "migration.tf" {
    old = "audit_logs"
    new = "audit_log"
  }
  tf "plan" { expect = length(run.actions) == 4 && same(values(run.actions), ["forget"]) }
  tf "apply" {}
}

solution "extra-block" {
  title = "Keep the misspelled block, and add a correct one"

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

solution "output-kept" {
  title = "Keep the output of the invoices, with its path as a fixed string"

  copy "edits/errors-fixed" {}
  copy "starter/outputs.tf" {}
  set "output.invoices_file.value" { to = "\"out/invoices.csv\"" }
  replace "migration.tf" {
    old = "audit_logs"
    new = "audit_log"
  }
  tf "apply" {}
}

mistake "typo-applied" {
  title = "Fix the errors, and apply without reading the plan"
  fails = "files-intact"
  notes = "After fixing four errors, people are glad that the plan succeeds, and often do not read it."

  copy "edits/errors-fixed" {}
  tf "apply" {}
}

mistake "typo-left" {
  title = "Keep the audit log by running state rm"
  fails = "staging-safe"

  copy "edits/errors-fixed" {}
  tf "state rm local_file.audit_log" {}
  tf "apply" {}
}

mistake "payroll-kept" {
  title = "Fix an error by deleting the wrong block"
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
  title = "Fix all five faults, but do not apply"
  fails = "nothing-pending"

  copy "edits/errors-fixed" {}
  replace "migration.tf" {
    old = "audit_logs"
    new = "audit_log"
  }
}

mistake "output-repointed" {
  title = "Fix an error by making the output refer to the index"
  fails = "others-untouched"

  copy "edits/errors-fixed" {}
  copy "starter/outputs.tf" {}
  set "output.invoices_file.value" { to = "local_file.index.filename" }
  replace "migration.tf" {
    old = "audit_logs"
    new = "audit_log"
  }
  tf "apply" {}
}

mistake "outputs-deleted" {
  title = "Fix an error by deleting every output"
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
  title = "Plan the migration before any fix"

  tf "plan" {
    error_kind = "invalid-expression"
    expect     = failed_as(run, "unsupported-argument") && length(distinct(run.errors)) == 2
  }
}

scene "first-error" {
  title = "A migration has two faults"
  from  = "empty"

  copy "example" { quiet = true }
  copy "edits/photos" {}
  tf "plan" {
    error_kind = "unsupported-argument"
    expect     = !failed_as(run, "removed-still-declared")
  }
}

scene "second-error" {
  title = "The first fault is fixed"
  from  = "empty"

  copy "example" { quiet = true }
  copy "edits/photos" { quiet = true }
  replace "removed.tf" {
    old = "prevent_destroy = true"
    new = "destroy = false"
  }
  tf "plan" { error_kind = "removed-still-declared" }
}

scene "variable" {
  title = "A variable sets destroy"
  from  = "empty"

  copy "example" { quiet = true }
  remove "resource.local_file.user_photos" { quiet = true }
  write "removed.tf" {
    content = <<-EOT
      variable "wipe" { default = false }

      removed {
        from = local_file.user_photos
        lifecycle { destroy = var.wipe }
      }
    EOT
  }
  tf "plan" { error_kind = "not-literal" }
}

scene "data-source" {
  title = "A data source in from"

  write "migration.tf" { content = "removed {\n  from = data.local_file.rates\n}\n" }
  tf "plan" { error_kind = "removed-data-source" }
}

scene "leftovers" {
  title = "A resource block and a reference are still in the code"

  copy "edits/errors-fixed" {}
  copy "starter/outputs.tf" {}
  tf "plan" { error_kind = "undeclared-resource" }
  copy "edits/errors-fixed" {}
  copy "starter/main.tf" {}
  tf "plan" { error_kind = "removed-still-declared" }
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
  tf "plan" { error_kind = "unsupported-block" }
  set "terraform.required_version" { to = "\">= 1.9\"" }
  tf "init" { error_kind = "required-version" }
}

scene "too-old" {
  title = "A version below required_version"
  when  = !(engine.tofu && since("1.12"))

  copy "before" {}
  set "terraform.required_version" { to = "\">= 99.0\"" }
  tf "plan" { error_kind = "required-version" }
}

scene "version-ignored" {
  title = "OpenTofu 1.12 reads required_version only in a .tofu file"
  when  = engine.tofu && since("1.12")

  copy "before" {}
  set "terraform.required_version" { to = "\">= 99.0\"" }
  tf "plan" { expect = run.empty }
  move "versions.tf" { to = "versions.tofu" }
  tf "plan" { error_kind = "required-version" }
}

scene "orphan" {
  title = "A removed block names an unknown address"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  write "removed.tf" {
    content = <<-EOT
      removed {
        from = local_file.videos
        lifecycle { destroy = false }
      }
    EOT
  }
  tf "plan" { expect = run.empty && length(run.warnings) == 0 }
}

scene "typo" {
  title = "The address in from is misspelled"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  remove "resource.local_file.user_photos" { quiet = true }
  write "removed.tf" {
    content = <<-EOT
      removed {
        from = local_file.user-photos
        lifecycle { destroy = false }
      }
    EOT
  }
  tf "plan" { expect = action(run, "local_file.user_photos") == "delete" && length(run.warnings) == 0 }
}

question "variable" {
  prompt = "What will the plan do?"
  scene  = "variable"

  choice "a" {
    text  = "Forget the photos, because `wipe` is false"
    right = action(run, "local_file.user_photos") == "forget"
    why   = "Most arguments accept variables, but `destroy` does not."
  }
  choice "b" {
    text  = "Stop with an error"
    right = failed_as(run, "not-literal")
    why   = "`destroy` does not accept a variable, even one that has a default value."
  }
  choice "c" {
    text  = "Ignore the setting, and delete the photos"
    right = action(run, "local_file.user_photos") == "delete"
    why   = "Terraform does not ignore the setting. It rejects the block."
  }
}

question "orphan" {
  prompt = "What will the plan say about this block?"
  scene  = "orphan"

  choice "a" {
    text  = "Nothing"
    right = run.empty && length(run.warnings) == 0
    why   = "Terraform ignores a `removed` block that matches nothing in state."
  }
  choice "b" {
    text  = "A warning that the block is not used"
    right = run.ok && length(run.warnings) > 0
    why   = "If Terraform did that, it would also warn about every `removed` block that has already been applied."
  }
  choice "c" {
    text  = "An error, because there is no such resource"
    right = !run.ok
    why   = "If Terraform did that, a new environment with an empty state could never use this code."
  }
}

question "typo" {
  prompt = "What will the plan do with `local_file.user_photos`?"
  scene  = "typo"

  choice "a" {
    text  = "Nothing, because Terraform ignores the block"
    right = run.empty
    why   = "Terraform does ignore the block. But the photos are still in state, and the code has no block for them."
  }
  choice "b" {
    text  = "Stop with an error, and suggest the correct name"
    right = !run.ok
    why   = "Terraform does not check that the address in `from` exists."
  }
  choice "c" {
    text  = "Delete the photos"
    right = action(run, "local_file.user_photos") == "delete"
    why   = "The photos have no resource block, and no `removed` block has their address."
  }
}

demo {
  say {
    text  = "This migration should remove four files from state and keep them for the finance team. It has five faults, and only four of them cause an error."
    notes = "Show migration.tf, and give the audience a minute to find the faults."
  }
  play "scene.as-it-is" {}
  rewind {}
  say {
    text  = "Before we fix the errors, here is a question about another example. Its `removed` block names a resource that has never existed."
    notes = "The answer explains why the fifth fault causes no error."
  }
  ask "orphan" {}
  play "mistake.typo-applied" {}
  rewind {}
  say {
    text  = "We start again. This time we read the first plan that succeeds."
    notes = "Tell the audience to always count the resources that a plan forgets, and to look for any delete."
  }
  play "solution.all-five" {}
}
