minutes = 8

requires {
  terraform = ">= 1.9"
  tofu      = ">= 1.10"
}

task = <<-EOT
  Retire `local_file.node`: destroy it, and have Terraform write the node's
  filename to `journal.txt`, beside `main.tf`, as it goes. Apply. Add no
  resource, and leave the others as they are. Staging will apply your code
  later; its node has another filename, which its journal must get.
EOT

takeaway = <<-EOT
  A destroy-time provisioner runs only if it is in the code when the object is
  really destroyed; a `removed` block with `destroy = true` keeps it there.
  Use it to drain a node, free a licence or leave a monitoring system, where
  no provider can do that for you.
EOT

# A node under another name tells `self` from a pasted path or a journal written by hand.
probe "staging" {
  title = "Staging, with its own node, applies your code"
  from  = "baseline"

  use_code "start" {}
  set "resource.local_file.node.filename" { to = "\"out/staging-node.txt\"" }
  tf "apply" {}
  use_code "learner" {}
  write "journal.txt" { content = "" }
  tf "apply" {}
}

locals {
  others = disturbed("local_file.node")
  added  = [for address in setsubtract(state.addresses, baseline.state.addresses) : address if !startswith(address, "data.")]
  gone   = !managed("local_file.node") && !exists("out/node.txt")

  staging_journal = trimspace(try(probe.staging.disk["journal.txt"], ""))
  staging_retired = probe.staging.ok && !contains(keys(probe.staging.disk), "out/staging-node.txt")
}

check "others-untouched" {
  title     = "Everything else is untouched"
  condition = length(local.others) == 0 && length(local.added) == 0
  failure   = "Only the node was to go, but this changed or left state: ${join(", ", local.others)}. Undo goes back a step."

  diagnosis {
    when    = length(local.others) == 0
    message = "State has gained ${join(", ", local.added)}. The journal should come from the node's going, not from a new resource."
  }

  hints = [
    "The gateway and the batch id stay, and nothing new joins them.",
    "A new resource would write the journal whether or not a node was destroyed.",
    "Undo until this check passes. Then change only what concerns `local_file.node`.",
  ]
}

check "node-destroyed" {
  title     = "The node is destroyed"
  condition = local.gone
  failure   = "local_file.node is still in state. It should be destroyed, with the journal's command in place before it goes."

  diagnosis {
    when    = !managed("local_file.node")
    message = "The node has left state, but out/node.txt is still there: it was forgotten, not destroyed. Undo brings it back into state."
  }
  diagnosis {
    when    = action(plan, "local_file.node") == "forget"
    message = "Don't apply yet: the plan would forget the node. It should destroy it."
  }
  diagnosis {
    when    = action(plan, "local_file.node") == "delete"
    message = "The plan would destroy the node, but no plan shows provisioners. Run a check, and apply once staging would record its node."
  }

  hints = [
    "The resource block goes, but the command needs somewhere to live.",
    "A `removed` block can hold a `local-exec` provisioner with `when = destroy`. It runs only if the object is really destroyed.",
    "Swap the node's block for a `removed` block with `destroy = true` and a provisioner that echoes `self.filename` into `journal.txt`. Apply.",
  ]
}

check "journal-written" {
  title     = "The journal names the node"
  condition = strcontains(try(disk["journal.txt"], ""), "node.txt")
  failure   = "journal.txt should name out/node.txt, but it doesn't. Undo, and look at what the command writes."

  diagnosis {
    when    = managed("local_file.node")
    message = "journal.txt should get the node's filename when the node is destroyed. That hasn't happened yet."
  }
  diagnosis {
    when    = !exists("journal.txt")
    message = "The node has left state, and there is no journal.txt. No command can run for it now: undo brings it back."
  }

  hints = [
    "The command gets one chance: the apply that destroys the node. If that has passed, undo.",
    "A provisioner runs only when it is in the code and the action is delete. A forget runs nothing.",
    "Undo, then apply with `destroy = true`, `when = destroy` and `command = \"echo $${self.filename} >> journal.txt\"`.",
  ]
}

check "staging-journal" {
  title     = "Staging would record its own node"
  condition = local.staging_retired && strcontains(local.staging_journal, "staging-node.txt")
  failure   = "Staging's journal should name out/staging-node.txt, but it would hold ${jsonencode(local.staging_journal)}."

  diagnosis {
    when    = !probe.staging.ok
    message = "Staging's apply would ${describe(probe.staging)}."
  }
  diagnosis {
    when    = local.staging_journal == "" && action(probe.staging, "local_file.node") == "delete"
    message = "Staging would destroy its node and write no journal. It gets only the code, so the code has to do the writing."
  }
  diagnosis {
    when    = !local.staging_retired || action(probe.staging, "local_file.node") == "replace"
    message = "Staging should destroy its node and record it, but this code doesn't retire the node."
  }

  hints = [
    "Staging gets your code, and neither your journal nor your node.",
    "The provisioner has to stay in the code, and take the filename from the object that is being destroyed.",
    "Keep the `removed` block, and use `$${self.filename}` in the command in place of a fixed path.",
  ]
}

check "nothing-pending" {
  title     = "Nothing is left to apply"
  condition = plan.empty
  failure   = "The plan should be empty, but it would ${describe(plan)}."

  hints = [
    "Plan, and read what is still to do.",
    "The plan is empty when code, state and disk agree. A resource block with nothing in state means create.",
    "The code must no longer ask for a node, and the gateway must be unchanged. Then apply.",
  ]
}

solution "removed-block" {
  title = "A removed block that holds the provisioner"

  remove "resource.local_file.node" {}
  copy "edits/node" {}
  tf "plan" {
    expect = action(run, "local_file.node") == "delete"
    notes  = "The plan doesn't mention the provisioner. A reviewer has to read the code for that."
  }
  tf "apply" {}
}

solution "count-zero" {
  title = "Keep the block, with a count of zero"

  remove "resource.local_file.node" {}
  copy "edits/count-zero" {}
  tf "apply" {}
}

solution "base-name" {
  title = "Record the file's name without its folder"

  remove "resource.local_file.node" {}
  copy "edits/node" {}
  replace "removed.tf" {
    old = "self.filename"
    new = "basename(self.filename)"
  }
  tf "apply" {}
}

mistake "forgotten" {
  title = "Use destroy = false"
  fails = "node-destroyed"
  notes = "A green apply, no journal, and a node that nobody manages."

  remove "resource.local_file.node" {}
  copy "edits/node" {}
  replace "removed.tf" {
    old = "destroy = true"
    new = "destroy = false"
  }
  tf "apply" {}
}

mistake "by-hand" {
  title = "Write the journal by hand"
  fails = "staging-journal"

  remove "resource.local_file.node" {}
  tf "apply" {}
  write "journal.txt" { content = "out/node.txt\n" }
}

mistake "fixed-path" {
  title = "Paste the filename into the command"
  fails = "staging-journal"

  remove "resource.local_file.node" {}
  copy "edits/node" {}
  replace "removed.tf" {
    old = "$${self.filename}"
    new = "out/node.txt"
  }
  tf "apply" {}
}

mistake "too-late" {
  title = "Destroy the node, then add the provisioner"
  fails = "journal-written"

  remove "resource.local_file.node" {}
  tf "apply" {}
  copy "edits/node" {}
}

mistake "journal-resource" {
  title = "Make the journal a resource"
  fails = "others-untouched"

  remove "resource.local_file.node" {}
  write "journal.tf" {
    content = <<-EOT
      resource "local_file" "journal" {
        filename = "journal.txt"
        content  = "out/node.txt\n"
      }
    EOT
  }
  tf "apply" {}
}

mistake "targeted" {
  title = "Destroy it with -target, and keep its block"
  fails = "nothing-pending"

  tf "destroy -target=local_file.node" {}
}

scene "block-deleted" {
  title = "A block is deleted, provisioner and all"

  remove "resource.local_file.gateway" { quiet = true }
  write "gateway.tf" {
    quiet   = true
    content = <<-EOT
      resource "local_file" "gateway" {
        filename = "out/gateway.txt"
        content  = "Gateway of batch $${random_id.batch.hex}\n"
        provisioner "local-exec" {
          when    = destroy
          command = "echo $${self.id} >> retired.txt"
        }
      }
    EOT
  }
  tf "apply" { quiet = true }
  delete "gateway.tf" {}
  tf "apply" { expect = !exists("out/gateway.txt") && !exists("retired.txt") }
}

scene "farewell" {
  title = "A provisioner in a removed block"

  remove "resource.local_file.gateway" { quiet = true }
  copy "edits/gateway" {}
  tf "apply" {
    expect = !exists("out/gateway.txt") && trimspace(disk["retired.txt"]) == was("local_file.gateway", "id")
  }
}

scene "no-when" {
  title = "A provisioner without when"

  remove "resource.local_file.gateway" {}
  copy "edits/gateway" {}
  replace "removed.tf" {
    old = "when    = destroy"
    new = ""
  }
  tf "plan" { error = engine.tofu ? "Invalid \"removed.provisioner\" block" : "Invalid provisioner block" }
}

scene "no-self" {
  title = "A provisioner that names its resource"

  remove "resource.local_file.gateway" {}
  copy "edits/gateway" {}
  replace "removed.tf" {
    old = "self.id"
    new = "local_file.gateway.id"
  }
  tf "plan" { error = "Invalid reference from destroy provisioner" }
}

scene "connection" {
  title = "A connection follows the same rule"

  remove "resource.local_file.gateway" {}
  copy "edits/gateway" {}
  replace "removed.tf" {
    old = "when    = destroy"
    new = "when    = destroy\n    connection { host = self.filename }"
  }
  tf "plan" { expect = action(run, "local_file.gateway") == "delete" }
  replace "removed.tf" {
    old = "self.filename"
    new = "local_file.gateway.filename"
  }
  tf "plan" { error = "Invalid reference from destroy provisioner" }
}

scene "forgotten" {
  title = "A provisioner with destroy = false"

  remove "resource.local_file.gateway" { quiet = true }
  copy "edits/gateway" { quiet = true }
  replace "removed.tf" {
    old = "destroy = true"
    new = "destroy = false"
  }
  tf "apply" {
    expect = !managed("local_file.gateway") && intact("out/gateway.txt") && !exists("retired.txt") && warned(run, "provisioners will not be executed") == engine.tofu
  }
}

scene "failing" {
  title = "The command fails"

  remove "resource.local_file.gateway" {}
  copy "edits/gateway" {}
  replace "removed.tf" {
    old = "echo $${self.id} >> retired.txt"
    new = "exit 1"
  }
  tf "apply" {
    error  = "local-exec provisioner error"
    expect = managed("local_file.gateway") && intact("out/gateway.txt")
  }
  copy "edits/gateway" {}
  tf "apply" { expect = exists("retired.txt") && !exists("out/gateway.txt") }
}

scene "count-zero" {
  title = "The older way"

  remove "resource.local_file.node" {}
  copy "edits/count-zero" {}
  tf "apply" { expect = !exists("out/node.txt") && trimspace(disk["journal.txt"]) == "out/node.txt" }
}

question "block-deleted" {
  prompt = "What will the apply do?"
  scene  = "block-deleted"

  choice "a" {
    text  = "Run the command, then delete the gateway"
    right = exists("retired.txt")
    why   = "That is what it was written for, but Terraform can no longer see it."
  }
  choice "b" {
    text  = "Refuse: a provisioner is still to run"
    right = !run.ok
    why   = "State keeps no record of provisioners, so Terraform doesn't know that there was one."
  }
  choice "c" {
    text  = "Delete the gateway, and run nothing"
    right = run.ok && !exists("retired.txt")
    why   = "The edit that asks for the delete also takes the command away."
  }
}

question "forgotten" {
  prompt = "What will the apply do?"
  scene  = "forgotten"

  choice "a" {
    text  = "Run the command, then forget the gateway"
    right = exists("retired.txt")
    why   = "That is the myth. Leaving state is not enough to set the command off."
  }
  choice "b" {
    text  = "Forget the gateway, and run nothing"
    right = run.ok && !exists("retired.txt")
    why   = "Nothing is destroyed, so a destroy-time provisioner has no moment to run."
  }
  choice "c" {
    text  = "Refuse a provisioner that can never run"
    right = !run.ok
    why   = "That would be kind, but both engines accept the block."
  }
}

demo {
  say {
    text  = "A node is being retired, and `journal.txt` must record it, here and in staging."
    notes = "Ask what has to be told when one of the room's servers goes: monitoring, DNS, a licence server."
  }
  ask "block-deleted" {}
  say {
    text  = "A `removed` block can hold the provisioner. Out of habit, we write `destroy = false`."
    notes = "Guides do show this pairing. Take a vote on whether the command runs."
  }
  play "mistake.forgotten" {}
  rewind {}
  play "solution.removed-block" {}
}
