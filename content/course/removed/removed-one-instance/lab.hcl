grading = 2
minutes = 8

task = <<-EOT
  The product returns team takes over storage bin `b`. Remove only
  `local_file.bin["b"]` from state, without deleting or changing its file.
  Terraform must still manage bins `a` and `c`, at the same addresses. Change
  nothing else, and finish with an empty plan. No other environment uses this
  code, so you can use either method from the lesson.
EOT

takeaway = <<-EOT
  A `removed` block cannot name one instance of a resource. To stop managing
  one instance, give it a new address with a `moved` block, and name that
  address in a `removed` block with `destroy = false`. You can also run
  `state rm` on the instance. With both methods, you must also delete the
  instance's key from `for_each`.
EOT

on_cloud = {
  "random_id.batch" = "On a real cloud, this would be an id that other objects use. A new id would change or replace each of those objects."
  "local_file.bin"  = "On a real cloud, this would be a storage bucket. The stock records in it would be lost unless you had a backup."
}

include "removed-files" {
  files = ["out/bin-b.txt"]
}

locals {
  bin = "local_file.bin[\"b\"]"
  planned = [
    for address, c in plan.changes : c.action
    if contains(local.holders, coalesce(c.moved_from, address))
  ]
}

check "bin-intact" {
  title     = "Bin b is intact"
  condition = length(local.damage) == 0
  failure   = "The returns team needs the original file of bin b, but ${join(", and ", local.damage)}."

  hints = [
    "Editing the code cannot restore the original file. First undo the step that deleted or changed it.",
    "If you only delete an instance's key, Terraform deletes the instance. You must also tell Terraform to remove it from state.",
    "Undo. Then either run `state rm` on the instance before you apply, or move it to a new address and write a `removed` block for that address.",
  ]
}

unchanged "others-untouched" {
  title  = "Bins a and c are still managed"
  except = [local.bin]

  hints = [
    "Terraform must still manage bins `a` and `c` and `random_id.batch`, and they must not change.",
    "In a `removed` block or in `state rm`, an address without a key means every instance of the resource.",
    "Undo until this check passes. Keep the resource block, and name only `local_file.bin[\"b\"]` in your command or `moved` block.",
  ]
}

check "left-state" {
  title     = "Bin b is removed from state"
  condition = length(local.holders) == 0
  failure   = "Bin b should be removed from state, but state still has it as ${join(", ", local.holders)}."

  diagnosis {
    when    = contains(local.planned, "forget")
    message = "The plan would forget bin b, which is correct. State changes only when you apply."
  }
  diagnosis {
    when    = contains(local.planned, "delete")
    message = "Do not apply yet: the plan would delete bin b. It should remove bin b from state and keep the file."
  }

  hints = [
    "A `removed` block does not accept an instance key. One command and one other kind of block do accept a key.",
    "`state rm` removes one instance from state. Or a `moved` block gives the instance an address without a key, and a `removed` block names that address. With both methods, delete the key from `var.bins`.",
    "Delete `\"b\"` in `variables.tf`. Add a `moved` block from `local_file.bin[\"b\"]` to `local_file.returns`, and a `removed` block for that address with `destroy = false`. Then apply.",
  ]
}

check "nothing-pending" {
  title     = "Nothing is left to apply"
  condition = plan.empty
  failure   = "The plan should be empty, but it would ${describe(plan)}."

  diagnosis {
    when    = action(plan, local.bin) == "create"
    message = "The plan should be empty, but the code still declares bin b. The next apply would create it again and overwrite its file."
  }

  hints = [
    "Run a plan, and read which changes it still contains.",
    "The plan is empty when the code and the state have the same keys. Find where `for_each` gets its keys.",
    "In `variables.tf`, keep only `\"a\"` and `\"c\"` in the default value of `bins`.",
  ]
}

showcase {
  title       = "A later destroy does not delete bin b"
  unprotected = true

  say { text = "Your team closes its warehouse, and destroys everything that it still manages." }
  tf "destroy" { expect = intact("out/bin-b.txt") && !exists("out/bin-a.txt") && !exists("out/bin-c.txt") }
  say { text = "Terraform deleted bins `a` and `c`. `out/bin-b.txt` is still there for the returns team, because it was no longer in your state." }
}

solution "moved-and-removed" {
  title = "Move the instance to a new address, and forget it there"

  set "variable.bins.default" { to = "[\"a\", \"c\"]" }
  copy "edits/moved" {}
  tf "plan" {
    expect = length(run.actions) == 1 && action(run, "local_file.returns") == "forget"
    notes  = "One plan both moves the instance and forgets it, and a reviewer can read that plan."
  }
  tf "apply" {}
}

solution "state-rm" {
  title = "Run state rm, and then delete the key"

  tf "state rm 'local_file.bin[\"b\"]'" {}
  set "variable.bins.default" { to = "[\"a\", \"c\"]" }
}

solution "tfvars" {
  title = "Run state rm, and set the keys in a variables file"

  tf "state rm 'local_file.bin[\"b\"]'" {}
  write "terraform.tfvars" { content = "bins = [\"a\", \"c\"]\n" }
}

mistake "key-dropped" {
  title = "Delete the key and apply"
  fails = "bin-intact"
  notes = "The change is five characters in variables.tf. Ask who would have noticed the problem in a review."

  set "variable.bins.default" { to = "[\"a\", \"c\"]" }
  tf "apply" {}
}

mistake "deleted-and-made-again" {
  title = "Delete the bin, create it again, and hand over the new file"
  fails = "bin-intact"

  tf "apply -var 'bins=[\"a\", \"c\"]'" {}
  tf "apply" {}
  tf "state rm 'local_file.bin[\"b\"]'" {}
  set "variable.bins.default" { to = "[\"a\", \"c\"]" }
}

mistake "key-left" {
  title = "Run state rm, and keep the key"
  fails = "nothing-pending"

  tf "state rm 'local_file.bin[\"b\"]'" {}
}

mistake "taken-back" {
  title = "Run state rm, keep the key, and apply"
  fails = "left-state"

  tf "state rm 'local_file.bin[\"b\"]'" {}
  tf "apply" {}
}

mistake "all-three" {
  title = "Forget the whole resource"
  fails = "others-untouched"

  remove "resource.local_file.bin" {}
  write "removed.tf" {
    content = <<-EOT
      removed {
        from = local_file.bin
        lifecycle { destroy = false }
      }
    EOT
  }
  tf "apply" {}
}

mistake "only-moved" {
  title = "Move the instance in state, but do not remove it"
  fails = "left-state"

  tf "state mv 'local_file.bin[\"b\"]' local_file.returns" {}
  set "variable.bins.default" { to = "[\"a\", \"c\"]" }
}

mistake "not-applied" {
  title = "Write the blocks, but do not apply"
  fails = "left-state"

  set "variable.bins.default" { to = "[\"a\", \"c\"]" }
  copy "edits/moved" {}
}

scene "with-key" {
  title = "A removed block names an instance key"
  from  = "empty"

  copy "example" { quiet = true }
  copy "edits/without-acme" { quiet = true }
  write "removed.tf" {
    content = <<-EOT
      removed {
        from = local_file.database["acme"]
        lifecycle { destroy = false }
      }
    EOT
  }
  tf "plan" { error_kind = "removed-resource-key" }
}

scene "key-dropped" {
  title = "Only the key is deleted"

  set "variable.bins.default" { to = "[\"a\", \"b\"]" }
  tf "plan" { expect = action(run, "local_file.bin[\"c\"]") == "delete" }
}

scene "key-left" {
  title = "The key is still in the code after state rm"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  tf "state rm 'local_file.database[\"acme\"]'" {}
  tf "plan" { expect = action(run, "local_file.database[\"acme\"]") == "create" }
}

scene "rm-then-drop" {
  title = "An apply runs between state rm and the edit"

  tf "state rm local_file.bin[\"c\"]" { error_kind = "unquoted-key" }
  tf "state rm 'local_file.bin[\"c\"]'" {}
  write "out/bin-c.txt" { content = "The new owner's stock\n" }
  tf "apply" { expect = managed("local_file.bin[\"c\"]") && intact("out/bin-c.txt") }
  tf "state rm 'local_file.bin[\"c\"]'" {}
  set "variable.bins.default" { to = "[\"a\", \"b\"]" }
  tf "plan" { expect = run.empty && exists("out/bin-c.txt") }
}

scene "move-only" {
  title = "One instance is moved to an address that has no block"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  copy "edits/without-acme" { quiet = true }
  copy "edits/acme/moved.tf" {}
  tf "plan" { expect = length(run.actions) == 1 && action(run, "local_file.acme") == "delete" }
}

scene "move-out" {
  title = "One instance is moved and then forgotten"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  copy "edits/without-acme" { quiet = true }
  copy "edits/acme/moved.tf" { quiet = true }
  copy "edits/acme/removed.tf" {}
  tf "plan" {
    expect = length(run.actions) == 1 && action(run, "local_file.acme") == "forget" && run.changes["local_file.acme"].moved_from == "local_file.database[\"acme\"]"
  }
}

scene "move-key-left" {
  title = "The key is still in the code after a moved block"

  copy "edits/moved" {}
  tf "plan" { error_kind = "moved-still-declared" }
}

scene "count-shift" {
  title = "State rm removes the middle instance of a count"
  from  = "empty"

  copy "counted" { quiet = true }
  tf "apply" { quiet = true }
  tf "state rm 'local_file.queue[1]'" {}
  set "variable.queues.default" { to = "[\"mail\", \"push\"]" }
  tf "plan" { expect = action(run, "local_file.queue[1]") == "create" && action(run, "local_file.queue[2]") == "delete" }
}

scene "count-mended" {
  title = "A moved block gives a later instance its new index"
  from  = "empty"

  copy "counted" {}
  tf "apply" {}
  set "variable.queues.default" { to = "[\"mail\", \"push\"]" }
  write "moved.tf" {
    content = <<-EOT
      moved {
        from = local_file.queue[1]
        to   = local_file.sms
      }
      removed {
        from = local_file.sms
        lifecycle { destroy = false }
      }
    EOT
  }
  tf "plan" { error_kind = "moved-still-declared" }
  write "moved.tf" {
    content = <<-EOT
      moved {
        from = local_file.queue[2]
        to   = local_file.queue[1]
      }
    EOT
  }
  tf "state rm 'local_file.queue[1]'" {}
  tf "plan" { expect = length(run.actions) == 1 && action(run, "local_file.queue[1]") == "move" }
}

question "with-key" {
  prompt = "What will the plan do?"
  scene  = "with-key"

  choice "a" {
    text  = "Forget only Acme's database"
    right = length(run.actions) == 1
    why   = "`moved` and `import` blocks accept a key, but a `removed` block does not."
  }
  choice "b" {
    text  = "Ignore the key, and forget both databases"
    right = length(run.actions) == 2
    why   = "Terraform does not ignore the key. It rejects the address."
  }
  choice "c" {
    text  = "Stop with an error about the key"
    right = !run.ok
    why   = "A `removed` block replaces a whole resource block, so it cannot name one instance."
  }
}

question "key-left" {
  prompt = "What will the plan do with Acme's database?"
  scene  = "key-left"

  choice "a" {
    text  = "Create it"
    right = action(run, "local_file.database[\"acme\"]") == "create"
    why   = "The code declares an instance that is not in state."
  }
  choice "b" {
    text  = "Nothing, because the file already exists"
    right = run.empty
    why   = "Terraform reads only the objects that are in state, so it does not know that the file exists."
  }
  choice "c" {
    text  = "Import it again"
    right = action(run, "local_file.database[\"acme\"]") == "import"
    why   = "Terraform imports an object only when you ask it to."
  }
}

question "move-only" {
  prompt = "What will the plan do with Acme's database?"
  scene  = "move-only"

  choice "a" {
    text  = "Keep it in state at the new address"
    right = action(run, "local_file.acme") == "move"
    why   = "Terraform would do that if the new address had a resource block."
  }
  choice "b" {
    text  = "Forget it"
    right = action(run, "local_file.acme") == "forget"
    why   = "A `moved` block only changes the address. It does not tell Terraform to keep the object."
  }
  choice "c" {
    text  = "Delete it"
    right = action(run, "local_file.acme") == "delete"
    why   = "After the move, the database is in state at an address that is not in the code."
  }
}

question "move-out" {
  prompt = "What will the plan do now?"
  scene  = "move-out"

  choice "a" {
    text  = "Fail, because `local_file.acme` never had a resource block"
    right = !run.ok
    why   = "The new address does not need a resource block. The `removed` block says what happens to the object."
  }
  choice "b" {
    text  = "Move the database and forget it, in one plan"
    right = action(run, "local_file.acme") == "forget"
    why   = "Terraform handles `moved` blocks first, so the `removed` block finds the database at its new address."
  }
  choice "c" {
    text  = "Only move it, and forget it in a second apply"
    right = action(run, "local_file.acme") == "move"
    why   = "Terraform handles `moved` blocks before it plans anything else, so one plan does both."
  }
}

question "count-shift" {
  prompt = "What will the plan do?"
  scene  = "count-shift"

  choice "a" {
    text  = "Nothing, because the list and the state both have two queues"
    right = run.empty
    why   = "State has `[0]` and `[2]`, but the code declares `[0]` and `[1]`."
  }
  choice "b" {
    text  = "Move `[2]` to `[1]`"
    right = action(run, "local_file.queue[1]") == "move"
    why   = "Terraform matches instances only by their index, and not by their arguments."
  }
  choice "c" {
    text  = "Create `[1]` and delete `[2]`"
    right = action(run, "local_file.queue[2]") == "delete"
    why   = "Both are the `push` queue. The code now has it at `[1]`, but state has it at `[2]`."
  }
}

demo {
  say {
    text  = "First, a small example. One resource block creates a database for each of two customers, and another team takes over only Acme's database."
    notes = "Ask who has had to hand over one object that was created with for_each."
  }
  ask "with-key" {}
  say {
    text  = "Now the task. One `for_each` creates three bins. The returns team takes over `b`, and we keep the other two. First we only delete the key."
    notes = "Ask what the plan will do with bin b."
  }
  play "mistake.key-dropped" {}
  rewind {}
  say {
    text  = "The usual advice is to run `state rm`. That works, but nobody can review it. With a `moved` block and a `removed` block, the change appears in a plan."
    notes = "A moved block accepts an instance key, and can give the instance an address without one."
  }
  play "solution.moved-and-removed" {}
}
