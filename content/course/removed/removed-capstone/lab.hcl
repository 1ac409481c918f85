grading = 2
minutes = 20

task = <<-EOT
  1. Remove both `local_file.report` instances from state, and keep their files.
  2. Make Terraform destroy `local_file.cache`.
  3. Remove `local_file.bin["b"]` from state, and keep its file.
  4. Write the code to remove `local_file.draft` from state and keep its file,
     but **do not apply it**. This must be the only change in your final plan.

  You may delete the `report_files` output. Keep everything else as it is.
EOT

takeaway = <<-EOT
  For each resource that you delete from the code, decide whether the real object
  must be kept or destroyed. Write that decision in the code, and check that the
  plan matches it. Notes and comments can be out of date, so rely on the state
  and the plan. A `removed` block protects nothing until it is applied. An apply
  makes every change in the plan, so apply the other changes before you write a
  change that must wait.
EOT

on_cloud = {
  "random_id.batch"   = "On a real cloud, this would be an id that other objects use. A new id would change or replace each of those objects."
  "local_file.report" = "On a real cloud, this would be the bucket with one quarter's report. Its data would be lost unless someone had a backup."
  "local_file.cache"  = "On a real cloud, this would be a cache. Everything in it can be computed again."
  "local_file.bin"    = "On a real cloud, this would be a storage bucket. The stock records in it would be lost unless you had a backup."
  "local_file.draft"  = "On a real cloud, this would be the bucket with the legal team's draft contract. Its data would be lost unless someone had a backup."
}

include "removed-files" {
  files = ["out/bin-b.txt", "out/draft.txt", "out/report-q1.txt", "out/report-q2.txt"]
}

locals {
  # By filename, so that an object still counts as managed after a move.
  filenames = { for address in local.holders : address => state.resources[address].filename }
  reports   = [for address, file in local.filenames : address if strcontains(file, "out/report-")]
  bins      = [for address, file in local.filenames : address if endswith(file, "out/bin-b.txt")]
  caches    = [for address, r in state.resources : address if try(r.filename, "") == "out/cache.bin"]

  planned        = { for address, c in plan.changes : coalesce(c.moved_from, address) => c.action }
  report_actions = [for address in local.reports : lookup(local.planned, address, "none")]
  doomed_reports = [for address in local.reports : address if lookup(local.planned, address, "none") == "delete"]
  cache          = lookup(local.planned, "local_file.cache", "none")
  bin            = lookup(local.planned, try(local.bins[0], "local_file.bin[\"b\"]"), "none")
  draft          = lookup(local.planned, "local_file.draft", "none")

  # The journal can't show a forget that was applied outside tflab, but the code still does.
  cache_destroy      = try(modules.root.removed_destroy["local_file.cache"], true)
  code_forgets_cache = local.cache_destroy == false || (local.cache_destroy == null && engine.tofu)

  has_bin_output = contains(keys(modules.root.outputs), "bin_files")

  # What to do about a change that the plan has right, given all that it would do besides.
  next = (
    length(local.doomed_reports) > 0 ? "But do not apply yet: the plan would also delete ${join(" and ", local.doomed_reports)}." :
    local.bin == "delete" ? "But do not apply yet: the plan would also delete bin b." :
    local.draft != "none" ? "But do not apply yet: the plan would also ${local.draft} the draft, which must not change yet." :
    "Apply when the rest of the plan is also correct."
  )
}

check "nothing-lost" {
  title     = "The reports, bin b and draft are intact"
  condition = length(local.damage) == 0
  failure   = "The files of the reports, bin b and the draft should not change, but ${join(", and ", local.damage)}."

  hints = [
    "Editing the code cannot restore an original file. First undo the step that deleted or changed it, and then read the plan.",
    "Terraform deletes an object that is in state and no longer in the code. A note or a comment does not prevent that.",
    "Undo, and run `state list`. If an object is in that list and must be kept, it needs a `removed` block with `destroy = false`, or `state rm`.",
  ]
}

unchanged "others-untouched" {
  title          = "Bins a and c, and the rest, are unchanged"
  except         = ["local_file.report", "local_file.cache", "local_file.bin[\"b\"]", "local_file.draft"]
  except_outputs = ["bin_files", "report_files"]

  hints = [
    "Terraform must still manage bins `a` and `c` and `random_id.batch`, and they must not change.",
    "In a `removed` block or in `state rm`, an address without a key means every instance of the resource.",
    "Undo until this check passes. Keep the resource block of the bins, and remove only `b` from state.",
  ]
}

# This output loses bin b, so it can't be compared whole.
check "bin-output-kept" {
  title = "bin_files still lists bins a and c"
  condition = local.has_bin_output && alltrue([
    for key in ["a", "c"] : try(state.outputs.bin_files[key] == baseline.state.outputs.bin_files[key], false)
  ])
  failure = "The `bin_files` output should still map a and c to their files, but state has ${jsonencode(try(state.outputs.bin_files, null))} for it."

  diagnosis {
    when    = !local.has_bin_output
    message = "The `bin_files` output should stay, but it is not in the code."
  }

  hints = [
    "You still manage two bins, so keep the output that lists them.",
    "Only `report_files` refers to a resource block that you must delete. State gets the new value of an output when you apply.",
    "In `outputs.tf`, keep `bin_files` as a map from each key of `local_file.bin` to its `filename`. Apply that before you write the `removed` block for the draft.",
  ]
}

check "reports-left-state" {
  title     = "Both reports are removed from state"
  condition = length(local.reports) == 0
  failure   = "Both reports should be removed from state, but state still has ${join(" and ", local.reports)}."

  diagnosis {
    when    = length(local.doomed_reports) > 0
    message = "Do not apply yet: the plan would delete ${join(" and ", local.doomed_reports)}. It should forget the reports, which keeps their files."
  }
  diagnosis {
    when    = same(local.report_actions, ["forget"])
    message = "The plan would forget the reports. ${local.next}"
  }

  hints = [
    "Run `state list` to check whether the note about the reports is true.",
    "One `removed` block covers every instance. After you delete the resource block, nothing may refer to the resource.",
    "Replace the reports' resource block with a `removed` block that has `destroy = false`. Delete the `report_files` output, and apply.",
  ]
}

check "cache-destroyed" {
  title     = "The cache is destroyed"
  condition = destroyed("local_file.cache") && !managed("local_file.cache") && !local.code_forgets_cache
  failure   = "An apply should destroy the cache, but the cache is still in state."

  diagnosis {
    when    = local.cache == "forget"
    message = "Do not apply yet: the plan would forget the cache and keep its file. It should delete the cache."
  }
  diagnosis {
    when    = local.cache == "delete"
    message = "The plan would delete the cache. ${local.next}"
  }
  diagnosis {
    when    = !managed("local_file.cache") && length(local.caches) == 0 && exists("out/cache.bin")
    message = "The cache was removed from state, but out/cache.bin still exists. Terraform can destroy only objects that are in state."
  }
  diagnosis {
    when    = !managed("local_file.cache") && length(local.caches) == 0 && local.code_forgets_cache
    message = "An apply should destroy the cache. Its file no longer exists, but your `removed` block tells Terraform to forget the cache."
  }

  hints = [
    "The cache is the only object that Terraform must destroy.",
    "Terraform can delete only objects that are in state. If the cache was forgotten, undo that step.",
    "Delete the cache's resource block, or replace it with a `removed` block that has `destroy = true`. Then apply.",
  ]
}

check "bin-left-state" {
  title     = "Bin b is removed from state"
  condition = length(local.bins) == 0
  failure   = "Bin b should be removed from state, but state still has it as ${join(", ", local.bins)}."

  diagnosis {
    when    = local.bin == "delete"
    message = "Do not apply yet: the plan would delete bin b. It should forget bin b, which keeps its file."
  }
  diagnosis {
    when    = local.bin == "forget"
    message = "The plan would forget bin b. ${local.next}"
  }

  hints = [
    "A `removed` block does not accept an instance key. One command and one other kind of block do accept a key.",
    "Run `state rm` on the instance. Or use a `moved` block to give it an address without a key, and name that address in a `removed` block. With both methods, delete the key from `var.bins`.",
    "Delete `\"b\"` in `variables.tf`. Add a `moved` block from `local_file.bin[\"b\"]` to `local_file.returns`, and a `removed` block for that address with `destroy = false`. Then apply.",
  ]
}

check "draft-waits" {
  title     = "The draft is still in state"
  condition = managed("local_file.draft")
  failure   = "local_file.draft should stay in state until the legal team signs the draft, but it is not in state. Undo, and do not include the draft's change in any apply."

  hints = [
    "The task asks you to write the change for the draft, but not to apply it.",
    "An apply makes every change in the plan. So write the draft's `removed` block after your last apply.",
    "Undo. Delete the draft's `removed` block, and restore its resource block. Apply the other changes, and only then write the `removed` block again.",
  ]
}

check "one-forget-pending" {
  title     = "The plan only forgets the draft"
  condition = length(plan.actions) == 1 && local.draft == "forget"
  failure   = "The final plan should forget the draft and do nothing else, but it would ${describe(plan)}."

  diagnosis {
    when    = local.draft == "forget" && local.bin == "create"
    message = "The code still declares bin b, so the plan would also create it again and overwrite its file."
  }
  diagnosis {
    when    = local.draft == "forget"
    message = "The plan should only forget the draft, but it would ${describe(plan)}. Use the draft's resource block instead of its `removed` block until you have applied the other changes."
  }

  hints = [
    "First apply the other changes, so that the plan is empty. Then make one more edit.",
    "The draft needs an ordinary `removed` block. The only difference is that you do not apply it.",
    "Replace the draft's resource block with a `removed` block that has `destroy = false`. Then plan and check, but do not apply.",
  ]
}

showcase {
  title       = "Apply the last change, and destroy what remains"
  unprotected = true

  say { text = "The legal team has signed, so your `removed` block for the draft is now applied." }
  tf "apply" { expect = length(local.holders) == 0 && length(local.damage) == 0 }
  say { text = "Then your team destroys everything that it still manages." }
  tf "destroy" { expect = length(state.addresses) == 0 && length(local.damage) == 0 }
  say { text = "Your state is empty. The two reports, bin `b` and the draft are still there for their new owners." }
}

solution "blocks" {
  title = "Apply three changes together, and then write the fourth"

  tf "state list" { notes = "The reports are still in state, although the note says that they are not." }
  copy "edits/settled" {}
  tf "plan" {
    expect = length(run.actions) == 4 && action(run, "local_file.cache") == "delete"
    notes  = "The plan forgets three objects and deletes one. Ask the audience to predict this before you show the plan."
  }
  tf "apply" {}
  remove "resource.local_file.draft" {}
  copy "edits/draft" {}
  tf "plan" { expect = length(run.actions) == 1 && action(run, "local_file.draft") == "forget" }
}

solution "commands" {
  title = "Use state rm for the reports and the bin"

  tf "state rm local_file.report 'local_file.bin[\"b\"]'" {}
  copy "edits/settled" {}
  delete "removed.tf" {}
  tf "apply" {}
  remove "resource.local_file.draft" {}
  copy "edits/draft" {}
}

mistake "note-trusted" {
  title = "Trust the note, and delete the reports' resource block"
  fails = "nothing-lost"
  notes = "The plan said 2 to destroy. The note was wrong, and the plan was right."

  remove "resource.local_file.report" {}
  remove "output.report_files" {}
  tf "apply" {}
}

mistake "reports-kept" {
  title = "Trust the note, and do nothing about the reports"
  fails = "reports-left-state"

  remove "resource.local_file.cache" {}
  tf "apply" {}
}

mistake "cache-forgotten" {
  title = "Forget the cache"
  fails = "cache-destroyed"

  copy "edits/settled" {}
  replace "removed.tf" {
    old = "destroy = true"
    new = "destroy = false"
  }
  tf "apply" {}
}

mistake "cache-by-hand" {
  title = "Forget the cache, and delete its file by hand"
  fails = "cache-destroyed"

  copy "edits/settled" {}
  replace "removed.tf" {
    old = "destroy = true"
    new = "destroy = false"
  }
  tf "apply" {}
  delete "out/cache.bin" {}
  remove "resource.local_file.draft" {}
  copy "edits/draft" {}
}

mistake "cache-state-rm" {
  title = "Run state rm on the cache, and delete its file by hand"
  fails = "cache-destroyed"

  tf "state rm local_file.cache" {}
  delete "out/cache.bin" {}
  copy "edits/settled" {}
  tf "apply" {}
  remove "resource.local_file.draft" {}
  copy "edits/draft" {}
}

mistake "outputs-deleted" {
  title = "Delete both outputs"
  fails = "bin-output-kept"

  copy "edits/settled" {}
  delete "outputs.tf" {}
  tf "apply" {}
  remove "resource.local_file.draft" {}
  copy "edits/draft" {}
}

mistake "key-dropped" {
  title = "Delete the bin's key and apply"
  fails = "nothing-lost"

  set "variable.bins.default" { to = "[\"a\", \"c\"]" }
  tf "apply" {}
}

mistake "key-left" {
  title = "Remove the bin from state, and keep its key in the code"
  fails = "one-forget-pending"

  copy "edits/settled" {}
  tf "apply" {}
  delete "removed.tf" {}
  copy "starter/variables.tf" {}
  remove "resource.local_file.draft" {}
  copy "edits/draft" {}
}

mistake "all-bins" {
  title = "Remove all three bins from state"
  fails = "others-untouched"

  tf "state rm local_file.bin" {}
}

mistake "draft-applied" {
  title = "Apply all four changes together"
  fails = "draft-waits"

  copy "edits/settled" {}
  remove "resource.local_file.draft" {}
  copy "edits/draft" {}
  tf "apply" {}
}

mistake "draft-doomed" {
  title = "Finish with a plan that deletes the draft"
  fails = "one-forget-pending"

  copy "edits/settled" {}
  tf "apply" {}
  remove "resource.local_file.draft" {}
}

mistake "nothing-applied" {
  title = "Write all four changes, but apply none"
  fails = "bin-left-state"

  copy "edits/settled" {}
  remove "resource.local_file.draft" {}
  copy "edits/draft" {}
}

scene "destroy" {
  title = "A destroy runs before the removed block is applied"
  from  = "empty"

  copy "example" { quiet = true }
  remove "resource.local_file.test_data" { quiet = true }
  tf "apply" { quiet = true }
  remove "resource.local_file.wiki" { quiet = true }
  copy "edits/wiki" {}
  tf "destroy" { expect = action(run, "local_file.wiki") == "delete" && !exists("out/wiki.txt") }
}

scene "together" {
  title = "Another change is applied while a removed block waits"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  remove "resource.local_file.wiki" { quiet = true }
  copy "edits/wiki" { quiet = true }
  remove "resource.local_file.test_data" {}
  tf "apply" {
    expect = action(run, "local_file.test_data") == "delete" && action(run, "local_file.wiki") == "forget"
  }
}

question "evidence" {
  prompt = "How can you find out whether the comment is true?"

  choice "a" {
    text = "Read the commit that added the comment"
    why  = "The commit shows only what its author believed. A command such as `state rm` is not recorded in any commit."
  }
  choice "b" {
    text  = "Delete the resource block, and read the plan"
    right = true
    why   = "A plan changes nothing, and it uses the current state."
  }
  choice "c" {
    text = "Delete the resource block, and run `validate`"
    why  = "`validate` never reads state, so it cannot know what would be deleted."
  }
}

question "destroy" {
  prompt = "What will the destroy do with the wiki?"
  scene  = "destroy"

  choice "a" {
    text  = "Delete it"
    right = !exists("out/wiki.txt")
    why   = "A destroy deletes everything that is in state, and the wiki is still in state."
  }
  choice "b" {
    text  = "Forget it, as the `removed` block says"
    right = exists("out/wiki.txt") && !managed("local_file.wiki")
    why   = "A normal apply would do that, but a destroy ignores the `removed` block."
  }
  choice "c" {
    text  = "Stop with an error until the `removed` block is applied"
    right = !run.ok
    why   = "`destroy = false` does not work like `prevent_destroy`. It does not stop a destroy."
  }
}

demo {
  say {
    text  = "A project is closing. Other teams take over the reports and one bin, and the cache must be destroyed. The draft will be handed over later. A comment says that the reports are no longer in state, and that their resource block is safe to delete."
    notes = "Ask the audience to choose a method for each of the four resources before you show anything."
  }
  ask "evidence" {}
  play "mistake.note-trusted" {}
  rewind {}
  say {
    text  = "This time we check the state first. Then we apply the three changes that are needed now. The draft's `removed` block comes last, and we do not apply it."
    notes = "The lab ends with a plan that is not empty. This represents a pull request that is waiting for approval."
  }
  play "solution.blocks" {}
}
