grading = 2
minutes = 7

task = <<-EOT
  Finance now owns `out/report.txt`. Remove it from Terraform's state without
  deleting or changing the file. Change nothing else, and finish with an empty
  plan. Staging has its own state and its own report. It will apply your code
  next week, and must also stop managing its report and keep the file.
EOT

takeaway = <<-EOT
  To stop managing an object without destroying it, replace its resource block
  with a `removed` block that sets `destroy = false`, and apply. Keep that
  block until every environment has applied it. If you only delete the resource
  block, Terraform destroys the object. To give a bucket or a database to
  another team, you remove it from your state, and they `import` it.
EOT

on_cloud = {
  "random_id.batch"   = "On a real cloud, this would be an id that other objects use. A new id would change or replace each of those objects."
  "local_file.report" = "On a real cloud, this would be the bucket with the finance team's reports. The reports would be lost unless someone had a backup."
  "local_file.index"  = "On a real cloud, this would be a search index. Searches would fail until it was created again."
}

include "removed-staging" {}

include "removed-files" {
  files = ["out/report.txt"]
}

locals {
  staging_action = lookup(local.in_staging, "local_file.report", "none")
}

check "left-state" {
  title     = "The report is removed from state"
  condition = length(local.holders) == 0
  failure   = "The report should be removed from state, but state still has it as ${join(", ", local.holders)}."

  diagnosis {
    when    = action(plan, "local_file.report") == "forget"
    message = "The plan would forget the report, which is correct. State changes only when you apply."
  }
  diagnosis {
    when    = action(plan, "local_file.report") == "delete"
    message = "Do not apply yet: the plan would delete the report. It should forget the report, which keeps the file."
  }

  hints = [
    "Find the resource that writes `out/report.txt`. If you only delete its block, Terraform deletes the file.",
    "A `removed` block replaces the resource block. Its `lifecycle` block says whether Terraform destroys the object.",
    "Replace the report's resource block with a `removed` block that has `from = local_file.report`, and `destroy = false` in its `lifecycle`. Then apply.",
  ]
}

check "report-intact" {
  title     = "The report is intact"
  condition = length(local.damage) == 0
  failure   = "The finance team needs the original report, but ${join(", and ", local.damage)}."

  hints = [
    "Editing the code cannot restore the original file. First undo the step that deleted or changed it.",
    "The actions `delete` and `forget` both remove an object from state. Only `forget` keeps the real object.",
    "Undo. Before you apply again, make sure that the `removed` block sets `destroy = false`, and that the plan's action is `forget`.",
  ]
}

unchanged "others-untouched" {
  except = ["local_file.report"]

  hints = [
    "Terraform must still manage `local_file.index` and `random_id.batch`, and they must not change.",
    "If a resource is destroyed and created again, it is a new object, even when it has the same name.",
    "Undo until this check passes. Apply only when the plan has one action, which is to forget the report.",
  ]
}

check "staging-safe" {
  title     = "Staging would keep its report"
  condition = local.staging_action == "forget"
  failure   = "Staging's plan should forget its report, but it would ${describe(probe.staging)}."

  diagnosis {
    when    = probe.staging.empty
    message = "The code still declares the report, so staging would continue to manage it. The code must tell staging to forget the report."
  }
  diagnosis {
    when    = local.staging_action == "delete" && length(modules.root.removed) == 0
    message = "Staging would delete its report instead of forgetting it. Staging receives only your code, and your code has no `removed` block."
  }

  hints = [
    "Staging has its own state, which still contains the report. It receives only your code, and not the commands that you ran.",
    "`state rm` changes only one state. A `removed` block works in every environment that applies it, so it must stay in the code.",
    "Keep a `removed` block for `local_file.report`, with `destroy = false`, in the code. It does nothing in a state that no longer contains the report.",
  ]
}

include "removed-nothing-pending" {}

include "removed-showcase" {}

solution "removed-block" {
  title = "Replace the resource block with a removed block"

  remove "resource.local_file.report" {}
  append "main.tf" {
    content = <<-EOT
      removed {
        from = local_file.report

        lifecycle {
          destroy = false
        }
      }
    EOT
  }
  tf "plan" {
    expect = action(run, "local_file.report") == "forget"
    notes  = "A reviewer can read this plan before it is applied. With state rm, there is no plan to review."
  }
  tf "apply" {}
}

solution "state-rm-and-block" {
  title = "Run state rm here, and write a removed block for staging"

  tf "state rm local_file.report" {}
  remove "resource.local_file.report" {}
  copy "edits/report" {}
}

solution "read-only" {
  title = "Hand over the report, and read it with a data source"

  remove "resource.local_file.report" {}
  write "finance.tf" {
    content = <<-EOT
      removed {
        from = local_file.report
        lifecycle { destroy = false }
      }

      data "local_file" "report" {
        filename = "out/report.txt"
      }
    EOT
  }
  tf "apply" {}
}

mistake "deleted" {
  title = "Delete the report's resource block and apply"
  fails = "report-intact"
  notes = "The apply succeeds. No error tells you that the finance team has lost its report."

  remove "resource.local_file.report" {}
  tf "apply" {}
}

mistake "deleted-and-made-again" {
  title = "Delete the report, create it again, and hand over the new file"
  fails = "report-intact"

  remove "resource.local_file.report" {}
  tf "apply" {}
  copy "starter" {}
  tf "apply" {}
  remove "resource.local_file.report" {}
  copy "edits/report" {}
  tf "apply" {}
}

mistake "state-rm" {
  title = "Run state rm, and write no removed block"
  fails = "staging-safe"
  notes = "In this environment, the state, the file and the plan are all correct. Staging will delete its report next week."

  tf "state rm local_file.report" {}
  remove "resource.local_file.report" {}
}

mistake "tidied-too-soon" {
  title = "Apply, then delete the removed block"
  fails = "staging-safe"

  remove "resource.local_file.report" {}
  copy "edits/report" {}
  tf "apply" {}
  delete "removed.tf" {}
}

mistake "not-applied" {
  title = "Write the removed block, but do not apply"
  fails = "left-state"

  remove "resource.local_file.report" {}
  copy "edits/report" {}
}

mistake "renamed" {
  title = "Keep managing the file under another name"
  fails = "left-state"

  replace "main.tf" {
    old = "\"local_file\" \"report\""
    new = "\"local_file\" \"finance\""
  }
  copy "edits/report" {}
  tf "apply" {}
}

mistake "resource-kept" {
  title = "Run state rm, and keep the resource block"
  fails = "nothing-pending"

  tf "state rm local_file.report" {}
}

mistake "index-too" {
  title = "Also delete the index's resource block"
  fails = "others-untouched"

  remove "resource.local_file.report" {}
  remove "resource.local_file.index" {}
  copy "edits/report" {}
  tf "apply" {}
}

scene "block-deleted" {
  title = "The resource block is deleted"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  remove "resource.local_sensitive_file.certificate" {}
  tf "plan" { expect = action(run, "local_sensitive_file.certificate") == "delete" }
}

scene "both-blocks" {
  title = "A removed block is added, and the resource block stays"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  copy "edits/certificate" {}
  tf "validate" {
    quiet  = true
    expect = run.ok
  }
  tf "plan" { error_kind = "removed-still-declared" }
}

scene "forget" {
  title = "The certificate is handed over"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  copy "edits/certificate" { quiet = true }
  remove "resource.local_sensitive_file.certificate" {}
  tf "apply" {
    expect = alltrue([
      action(run, "local_sensitive_file.certificate") == "forget",
      length(state.addresses) == 0,
      disk["out/shop.pem"] == "Certificate for shop.example\n",
    ])
  }
}

scene "staging" {
  title = "Staging plans the commit"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  remove "resource.local_sensitive_file.certificate" { quiet = true }
  say { text = "Staging now runs a plan. The code has no block for the certificate." }
  tf "plan" { expect = action(run, "local_sensitive_file.certificate") == "delete" }
}

scene "tidy-up" {
  title = "After the apply, the removed block does nothing"

  remove "resource.local_file.index" {}
  copy "edits/index" {}
  tf "apply" {}
  tf "plan" { expect = run.empty }
  delete "removed.tf" {}
  tf "plan" { expect = run.empty }
}

scene "moved-dropped" {
  title = "A resource is renamed without a moved block"

  replace "main.tf" {
    old = "\"local_file\" \"index\""
    new = "\"local_file\" \"contents\""
  }
  tf "plan" { expect = action(run, "local_file.index") == "delete" && action(run, "local_file.contents") == "create" }
}

question "block-deleted" {
  prompt = "What will the plan do with the certificate?"
  scene  = "block-deleted"

  choice "a" {
    text  = "Nothing, because it is no longer in the code"
    right = run.empty
    why   = "The certificate is still in state, and Terraform manages everything that is in state."
  }
  choice "b" {
    text  = "Remove it from state, and keep the file"
    right = action(run, "local_sensitive_file.certificate") == "forget"
    why   = "That is what a hand-over needs, but Terraform does it only when the code asks for it."
  }
  choice "c" {
    text  = "Delete the file"
    right = action(run, "local_sensitive_file.certificate") == "delete"
    why   = "Deleting a resource block tells Terraform to destroy the object."
  }
}

question "both-blocks" {
  prompt = "What will the plan do?"
  scene  = "both-blocks"

  choice "a" {
    text  = "Stop with an error"
    right = failed_as(run, "removed-still-declared")
    why   = "One block says to manage the object, and the other says to stop. Terraform does not choose between them."
  }
  choice "b" {
    text  = "Forget the certificate, as the `removed` block says"
    right = action(run, "local_sensitive_file.certificate") == "forget"
    why   = "If Terraform did that, the resource block would create the certificate again in the next run."
  }
  choice "c" {
    text  = "Nothing, because the resource block has priority"
    right = run.empty
    why   = "Neither block has priority. Terraform reports the two blocks as an error."
  }
}

question "staging" {
  prompt = "What will staging's plan do with its certificate?"
  scene  = "staging"

  choice "a" {
    text  = "Forget it, as production did"
    right = action(run, "local_sensitive_file.certificate") == "forget"
    why   = "The command changed only production's state. Nothing in the code tells staging about it."
  }
  choice "b" {
    text  = "Delete it"
    right = action(run, "local_sensitive_file.certificate") == "delete"
    why   = "The certificate is in staging's state, and the code has no block for it."
  }
  choice "c" {
    text  = "Fail, because the two states are different"
    right = !run.ok
    why   = "Each environment reads only its own state. Terraform never compares the two."
  }
}

demo {
  say {
    text  = "Finance takes over `out/report.txt` on Monday. Terraform must stop managing it, here and in staging. Before we change the report, here is a question about another example: a certificate whose resource block is deleted."
    notes = "Ask the audience what they have given to another team, such as a bucket, a DNS zone or a database."
  }
  ask "block-deleted" {}
  play "mistake.deleted" {}
  rewind {}
  say {
    text  = "For the second attempt, we use the command `state rm`."
    notes = "Ask who has run state rm in production, and who reviewed it."
  }
  play "mistake.state-rm" {}
  rewind {}
  say {
    text  = "A `removed` block puts the decision in the code, so every environment receives it."
    notes = "You can delete the removed block after the last environment has applied it."
  }
  play "solution.removed-block" {}
}
