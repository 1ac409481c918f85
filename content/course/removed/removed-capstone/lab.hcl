minutes = 20

task = <<-EOT
  1. Hand over both `local_file.report` instances: out of state, files intact.
  2. Have an apply destroy `local_file.cache`.
  3. Hand over `local_file.bin["b"]`; `a` and `c` stay. Apply all of this.
  4. Last, write the hand-over of `local_file.draft`, but **don't apply it**:
     the final plan is that one forget. Leave all else as it is.
EOT

takeaway = <<-EOT
  For each thing that leaves, decide whether the object lives, say so in the
  code, and hold the plan to it. Real clean-ups come with stale notes and
  half-finished migrations; only state and the plan know what an apply will do
  to the production database.
EOT

# A cache that was forgotten, and deleted by hand, shows only in the code.
probe "replay" {
  title = "Your code meets the project as you found it"
  from  = "baseline"

  tf "plan" {}
}

locals {
  kept   = ["out/bin-b.txt", "out/draft.txt", "out/report-q1.txt", "out/report-q2.txt"]
  lost   = [for file in local.kept : file if !intact(file)]
  others = disturbed("local_file.report", "local_file.cache", "local_file.bin[\"b\"]", "local_file.draft")

  bin_output = contains(keys(modules.root.outputs), "bin_files")
  replayed   = { for address, c in probe.replay.changes : coalesce(c.moved_from, address) => c.action }

  # By filename, so that an object still counts as managed after a move.
  files   = [for address, r in state.resources : try(r.filename, "") if !startswith(address, "data.")]
  reports = [for file in local.files : file if strcontains(file, "out/report-")]

  planned = { for address, c in plan.changes : coalesce(c.moved_from, address) => c.action }
  report  = try(local.planned["local_file.report[\"q1\"]"], "none")
  cache   = try(local.planned["local_file.cache"], "none")
  bin     = try(local.planned["local_file.bin[\"b\"]"], "none")
  draft   = try(local.planned["local_file.draft"], "none")

  # What to do about a change that the plan has right, given all that it would do besides.
  next = (
    local.report == "delete" ? "But don't apply yet: it would also delete the reports." :
    local.bin == "delete" ? "But don't apply yet: it would also delete bin b." :
    local.draft != "none" ? "But don't apply yet: it would also ${local.draft} the draft, which has to wait." :
    "Apply once the rest of it is right too."
  )
}

check "nothing-lost" {
  title     = "The reports, bin b and draft are intact"
  condition = length(local.lost) == 0
  failure   = "Deleted or changed: ${join(", ", local.lost)}. Only the cache was to be destroyed. Undo goes back a step."

  hints = [
    "No edit to the code brings the originals back. Undo first, then read the plan.",
    "Whatever is in state and no longer in the code is deleted, no matter what a note says.",
    "Undo, and run `state list`. All that is listed there and must survive needs a forget, or `state rm`.",
  ]
}

check "others-untouched" {
  title     = "Bins a and c, and the rest, are untouched"
  condition = length(local.others) == 0 && local.bin_output
  failure   = "This was to stay, but has changed or left state: ${join(", ", local.others)}. Undo goes back a step."

  diagnosis {
    when    = length(local.others) == 0
    message = "The `bin_files` output has gone from the code. Two bins stay yours, and so should their output."
  }

  hints = [
    "Two bins, their output and the batch id are still yours to manage.",
    "An address with no key, in `removed` or in `state rm`, means every instance.",
    "Undo until this check passes. Keep the bins' resource block, and take out `b` alone. In `outputs.tf`, keep `bin_files`: a map from each key of `local_file.bin` to its `filename`.",
  ]
}

check "reports-left-state" {
  title     = "Both reports have left state"
  condition = length(local.reports) == 0
  failure   = "State should hold no report, but has ${length(local.reports)}. They should leave it, and their files stay."

  diagnosis {
    when    = local.report == "delete"
    message = "Don't apply yet: the reports are in state, and the plan would delete them."
  }
  diagnosis {
    when    = local.report == "forget"
    message = "The plan would forget the reports. ${local.next}"
  }

  hints = [
    "Is the note about the reports true? Ask `state list`.",
    "One `removed` block covers every instance. Nothing may refer to the resource afterwards.",
    "Swap the report block for a `removed` block with `destroy = false`, delete the `report_files` output, and apply.",
  ]
}

check "cache-destroyed" {
  title     = "The cache is destroyed"
  condition = !managed("local_file.cache") && !exists("out/cache.bin") && try(local.replayed["local_file.cache"], "none") != "forget"
  failure   = "local_file.cache is still in state. It should leave both state and disk."

  diagnosis {
    when    = !managed("local_file.cache") && exists("out/cache.bin")
    message = "The cache was forgotten, not destroyed: out/cache.bin is still there. Undo until it is back in state, where an apply can destroy it."
  }
  diagnosis {
    when    = !managed("local_file.cache") && probe.replay.ok
    message = "out/cache.bin is gone, but your code forgets the cache, where it should destroy it. Undo until the cache is back in state."
  }
  diagnosis {
    when    = !managed("local_file.cache")
    message = "On the project as you found it, your code should destroy the cache, but it would ${describe(probe.replay)}."
  }
  diagnosis {
    when    = local.cache == "forget"
    message = "Don't apply yet: the plan would forget the cache, and leave its file behind."
  }
  diagnosis {
    when    = local.cache == "delete"
    message = "The plan would delete the cache. ${local.next}"
  }

  hints = [
    "This is the one thing that should not survive.",
    "Terraform can delete only what is in state. If the cache has been forgotten, undo.",
    "Delete the cache's block, or swap it for a `removed` block with `destroy = true`, and apply.",
  ]
}

check "bin-left-state" {
  title     = "Bin b has left state"
  condition = !anytrue([for file in local.files : endswith(file, "out/bin-b.txt")])
  failure   = "Bin b is still in state. It should leave, and its file stay."

  diagnosis {
    when    = local.bin == "delete"
    message = "Don't apply yet: the plan would delete bin b."
  }
  diagnosis {
    when    = local.bin == "forget"
    message = "The plan would forget bin b. ${local.next}"
  }

  hints = [
    "`removed` won't take a key. Which command does, and which other block?",
    "Use `state rm` on the instance, or `moved` to a name of its own and `removed` on that. Either way, its key leaves `var.bins`.",
    "Drop `\"b\"` in `variables.tf`. Add a `moved` from `local_file.bin[\"b\"]` to `local_file.returns`, and a `removed` for that with `destroy = false`. Apply.",
  ]
}

check "draft-waits" {
  title     = "The draft is still in state"
  condition = managed("local_file.draft")
  failure   = "local_file.draft has left state, but legal hasn't signed. Undo, and keep its hand-over out of every apply."

  hints = [
    "The draft's hand-over was to be written, not carried out.",
    "An apply carries out the whole plan, so the draft's block has to come after the last one.",
    "Undo. Put the draft's resource block back in place of its `removed` block, apply the rest, and only then swap them again.",
  ]
}

check "one-forget-pending" {
  title     = "The plan is the draft's forget alone"
  condition = length(plan.actions) == 1 && local.draft == "forget"
  failure   = "The final plan should forget the draft and do nothing else. It would ${describe(plan)}."

  diagnosis {
    when    = local.draft == "forget" && local.bin == "create"
    message = "The code still asks for bin b, so the plan would also take it back and overwrite its file."
  }
  diagnosis {
    when    = local.draft == "forget"
    message = "The plan forgets the draft, but has ${length(plan.actions) - 1} more to do. An apply now would take the draft too: put its hand-over aside until the rest is done."
  }

  hints = [
    "Get to an empty plan first. Then make one more edit.",
    "The hand-over is the usual one. The only difference is that you stop after the plan.",
    "Swap the draft's block for a `removed` block with `destroy = false`. Plan, and check without applying.",
  ]
}

solution "blocks" {
  title = "Settle three in one apply, then write the fourth"

  tf "state list" { notes = "The reports are there, whatever the note says." }
  copy "edits/settled" {}
  tf "plan" {
    expect = length(run.actions) == 4 && action(run, "local_file.cache") == "delete"
    notes  = "Three forgets and one delete. Have the room say so before the plan appears."
  }
  tf "apply" {}
  remove "resource.local_file.draft" {}
  copy "edits/draft" {}
  tf "plan" { expect = length(run.actions) == 1 && action(run, "local_file.draft") == "forget" }
}

solution "commands" {
  title = "State rm for the reports and the bin"

  tf "state rm local_file.report 'local_file.bin[\"b\"]'" {}
  copy "edits/settled" {}
  delete "removed.tf" {}
  tf "apply" {}
  remove "resource.local_file.draft" {}
  copy "edits/draft" {}
}

mistake "note-trusted" {
  title = "Trust the note, and delete the reports' block"
  fails = "nothing-lost"
  notes = "The plan said 2 to destroy. The note said not to worry."

  remove "resource.local_file.report" {}
  remove "output.report_files" {}
  tf "apply" {}
}

mistake "reports-kept" {
  title = "Trust the note, and leave the reports alone"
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

mistake "outputs-deleted" {
  title = "Delete the bins' output with the reports'"
  fails = "others-untouched"

  copy "edits/settled" {}
  delete "outputs.tf" {}
  tf "apply" {}
  remove "resource.local_file.draft" {}
  copy "edits/draft" {}
}

mistake "key-dropped" {
  title = "Drop the bin's key and apply"
  fails = "nothing-lost"

  set "variable.bins.default" { to = "[\"a\", \"c\"]" }
  tf "apply" {}
}

mistake "key-left" {
  title = "Run state rm on the bin, and leave its key in"
  fails = "one-forget-pending"

  copy "edits/settled" {}
  tf "apply" {}
  delete "removed.tf" {}
  copy "starter/variables.tf" {}
  remove "resource.local_file.draft" {}
  copy "edits/draft" {}
}

mistake "all-bins" {
  title = "Take out all three bins"
  fails = "others-untouched"

  tf "state rm local_file.bin" {}
}

mistake "draft-applied" {
  title = "Apply all four at once"
  fails = "draft-waits"

  copy "edits/settled" {}
  remove "resource.local_file.draft" {}
  copy "edits/draft" {}
  tf "apply" {}
}

mistake "draft-doomed" {
  title = "Leave a delete pending for the draft"
  fails = "one-forget-pending"

  copy "edits/settled" {}
  tf "apply" {}
  remove "resource.local_file.draft" {}
}

mistake "nothing-applied" {
  title = "Write all four, and apply none"
  fails = "bin-left-state"

  copy "edits/settled" {}
  remove "resource.local_file.draft" {}
  copy "edits/draft" {}
}

scene "destroy" {
  title = "A destroy while a forget is pending"
  from  = "empty"

  copy "starter" { quiet = true }
  tf "apply -target=local_file.draft" { quiet = true }
  remove "resource.local_file.draft" { quiet = true }
  copy "edits/draft" {}
  tf "destroy" { expect = action(run, "local_file.draft") == "delete" && !exists("out/draft.txt") }
}

scene "together" {
  title = "A waiting block meets an apply"

  remove "resource.local_file.draft" { quiet = true }
  copy "edits/draft" { quiet = true }
  remove "resource.local_file.cache" {}
  tf "apply" { expect = action(run, "local_file.cache") == "delete" && !managed("local_file.draft") }
}

question "evidence" {
  prompt = "A note says that a block is safe to delete. What settles it?"

  choice "a" {
    text = "The commit that added the note"
    why  = "It shows who believed it, and when. A state command leaves no commit."
  }
  choice "b" {
    text  = "Deleting the block, and reading the plan"
    right = true
    why   = "A plan costs nothing, and is made from the state as it is today."
  }
  choice "c" {
    text = "Deleting the block, and running `validate`"
    why  = "`validate` never reads state, so it can't know what would be deleted."
  }
}

question "destroy" {
  prompt = "What will the destroy do with the draft?"
  scene  = "destroy"

  choice "a" {
    text  = "Delete it"
    right = !exists("out/draft.txt")
    why   = "A destroy deletes all that is in state, and the draft is still there."
  }
  choice "b" {
    text  = "Forget it, as the block says"
    right = exists("out/draft.txt") && !managed("local_file.draft")
    why   = "The block shapes an ordinary plan. A destroy pays it no attention."
  }
  choice "c" {
    text  = "Refuse until the forget is applied"
    right = !run.ok
    why   = "`destroy = false` sounds like a guard, but it isn't one."
  }
}

demo {
  say {
    text  = "A project is closing. The reports and one bin are handed over, the cache is destroyed, and the draft has to wait. A note says that the reports are out of state already."
    notes = "Have the room pick a method for each of the four before you show anything."
  }
  ask "evidence" {}
  play "mistake.note-trusted" {}
  rewind {}
  say {
    text  = "Ask state, not the note. Apply what is due, and write what must wait last."
    notes = "The lab ends on a plan that isn't empty, on purpose: that is a pull request waiting for approval."
  }
  play "solution.blocks" {}
}
