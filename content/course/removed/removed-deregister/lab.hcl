grading = 2
minutes = 8

requires {
  terraform = ">= 1.9"
  tofu      = ">= 1.10"
}

task = <<-EOT
  Destroy `local_file.node`. When Terraform destroys it, Terraform must write
  the node's filename to `journal.txt`, in the same folder as `main.tf`. Set
  `destroy` in any `removed` block that you write. Do not add a resource, or
  change any other resource. Staging will apply your code later. Its node has a
  different filename, and its journal must contain that name.
EOT

takeaway = <<-EOT
  A destroy-time provisioner runs only if it is still in the code when Terraform
  destroys the object. When you delete a resource block, put the provisioner in
  a `removed` block with `destroy = true`. Write `when = destroy`, and read the
  object's attributes through `self`. With `destroy = false`, the provisioner
  never runs. Use one for work that no provider can do, such as releasing a
  licence.
EOT

on_cloud = {
  "random_id.batch"    = "On a real cloud, this would be an id that other objects use. A new id would change or replace each of those objects."
  "local_file.node"    = "On a real cloud, this would be a worker machine. Other systems would continue to send it work until it was removed from their lists."
  "local_file.gateway" = "On a real cloud, this would be the gateway. Every request would fail until it was created again."
}

# A node under another name tells `self` from a pasted path or a journal written by hand.
probe "staging" {
  title = "Staging applies your code to its own node"
  from  = "baseline"

  use_code "start" {}
  set "resource.local_file.node.filename" { to = "\"out/staging-node.txt\"" }
  tf "apply" {}
  use_code "learner" {}
  write "journal.txt" { content = "" }
  tf "apply" {}
}

include "removed-files" {
  files = ["out/node.txt"]
}

locals {
  node_in_state = managed("local_file.node") || length(local.holders) > 0

  added = [
    for address in setsubtract(state.addresses, concat(baseline.state.addresses, local.holders)) : address
    if !can(regex("(^|\\.)data\\.", address))
  ]
  bare = [for from, destroy in modules.root.removed_destroy : from if destroy == null]

  staging_journal = trimspace(try(probe.staging.disk["journal.txt"], ""))
  staging_nodes   = [for file in ["out/staging-node.txt", "out/node.txt"] : file if can(probe.staging.disk[file])]
}

unchanged "others-untouched" {
  except = ["local_file.node"]

  hints = [
    "Terraform must still manage `local_file.gateway` and `random_id.batch`, and they must not change.",
    "The task is only about the node. Check which resource block you deleted, and which address is in `from`.",
    "Undo until this check passes. Then change only the code for `local_file.node`.",
  ]
}

check "nothing-added" {
  title     = "No resource is added"
  condition = length(local.added) == 0
  failure   = "State should have no new resource, but it now has ${join(", ", local.added)}."

  hints = [
    "Terraform should write the journal as part of destroying the node.",
    "A new resource would write the journal even if no node was destroyed.",
    "Undo until this check passes. Then write the journal from a destroy-time provisioner.",
  ]
}

check "destroy-set" {
  title     = "Each removed block sets destroy"
  condition = length(local.bare) == 0
  failure   = "Each `removed` block should set `destroy`, but it is not set for ${join(" or ", local.bare)}. Without it, Terraform deletes the object, but OpenTofu only removes it from state and runs no provisioner."

  hints = [
    "A provisioner does not decide whether the object is destroyed.",
    "Terraform and OpenTofu do different things with a `removed` block that does not set `destroy`.",
    "Give the node's `removed` block a `lifecycle` with `destroy = true`.",
  ]
}

check "node-destroyed" {
  title     = "The node is destroyed"
  condition = destroyed("local_file.node") && !local.node_in_state
  failure   = "An apply should destroy the node, but the node is still in state. Add the command that writes the journal before you apply."

  diagnosis {
    when    = !local.node_in_state && exists("out/node.txt")
    message = "The node was removed from state, but out/node.txt still exists. Terraform can destroy only objects that are in state."
  }
  diagnosis {
    when    = action(plan, "local_file.node") == "forget"
    message = "Do not apply yet: the plan would forget the node and keep its file. It should destroy the node."
  }
  diagnosis {
    when    = action(plan, "local_file.node") == "delete"
    message = "The plan would destroy the node, but a plan does not show provisioners. Run a full check first, and apply when the check for staging passes."
  }

  hints = [
    "If you delete the node's resource block, another block must contain the command.",
    "A `removed` block can contain a `local-exec` provisioner with `when = destroy`. It runs only if Terraform destroys the object.",
    "Replace the node's resource block with a `removed` block. Give it `destroy = true`, and a provisioner that writes `self.filename` to `journal.txt`. Then apply.",
  ]
}

check "journal-written" {
  title     = "The journal has the node's filename"
  condition = strcontains(try(disk["journal.txt"], ""), "node.txt")
  failure   = "journal.txt should contain out/node.txt, but it contains ${jsonencode(trimspace(try(disk["journal.txt"], "")))}."

  diagnosis {
    when    = local.node_in_state
    message = "Terraform should write the node's filename to journal.txt when it destroys the node. The node is still in state."
  }
  diagnosis {
    when    = !exists("journal.txt")
    message = "There should be a journal.txt in the same folder as main.tf, but there is none. The node is no longer in state, so no provisioner can run for it until you undo."
  }

  hints = [
    "The command runs only during the apply that destroys the node. If you have already run that apply, undo it.",
    "A provisioner runs only when it is in the code and the plan's action is `delete`. It does not run when the action is `forget`.",
    "Undo, then apply with `destroy = true`, `when = destroy` and `command = \"echo $${self.filename} >> journal.txt\"`.",
  ]
}

check "staging-journal" {
  title     = "Staging would record its own node"
  condition = length(local.staging_nodes) == 0 && strcontains(local.staging_journal, "staging-node.txt")
  failure   = "Staging's journal should contain out/staging-node.txt, but it would contain ${jsonencode(local.staging_journal)}."

  diagnosis {
    when    = length(local.staging_nodes) > 0
    message = "Staging should destroy its node and record it, but ${join(" and ", local.staging_nodes)} would still exist after its apply."
  }
  diagnosis {
    when    = local.staging_journal == ""
    message = "Staging would destroy its node and write nothing to journal.txt. Staging receives only your code, so the code must write the journal."
  }

  hints = [
    "Staging receives only your code. It has its own node and its own journal.",
    "The provisioner must stay in the code, and it must read the filename from the object that Terraform is destroying.",
    "Keep the `removed` block, and use `$${self.filename}` in the command instead of a fixed path.",
  ]
}

include "removed-nothing-pending" {}

showcase {
  title = "Staging destroys its own node with your code"
  from  = "baseline"

  use_code "start" { quiet = true }
  set "resource.local_file.node.filename" {
    to    = "\"out/staging-node.txt\""
    quiet = true
  }
  tf "apply" { quiet = true }
  use_code "learner" { quiet = true }
  write "journal.txt" {
    content = ""
    quiet   = true
  }

  say { text = "Staging's node is `out/staging-node.txt`, and its journal is empty. Staging applies your code." }
  tf "apply" { expect = !exists("out/staging-node.txt") && strcontains(disk["journal.txt"], "staging-node") }
  say { text = "Terraform destroyed the node, and wrote the filename of staging's node to staging's journal." }
}

solution "removed-block" {
  title = "Put the provisioner in a removed block"

  remove "resource.local_file.node" {}
  copy "edits/node" {}
  tf "plan" {
    expect = action(run, "local_file.node") == "delete"
    notes  = "The plan does not mention the provisioner. A reviewer must read the code to see it."
  }
  tf "apply" {}
}

solution "count-zero" {
  title = "Keep the resource block, and set count to zero"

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
  notes = "The apply succeeds, but there is no journal. The node still exists, and nobody manages it."

  remove "resource.local_file.node" {}
  copy "edits/node" {}
  replace "removed.tf" {
    old = "destroy = true"
    new = "destroy = false"
  }
  tf "apply" {}
}

mistake "no-destroy" {
  title = "Write the provisioner, but do not set destroy"
  fails = "destroy-set"

  remove "resource.local_file.node" {}
  copy "edits/node" {}
  replace "removed.tf" {
    old = "  lifecycle {\n    destroy = true\n  }\n\n"
    new = ""
  }
  tf "apply" {}
}

mistake "gateway" {
  title = "Destroy the gateway instead of the node"
  fails = "others-untouched"

  remove "resource.local_file.gateway" {}
  copy "edits/gateway" {}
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
  fails = "nothing-added"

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
  title = "A resource block with a provisioner is deleted"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  remove "resource.terraform_data.server" {}
  tf "apply" { expect = action(run, "terraform_data.server") == "delete" && !exists("retired.txt") }
}

scene "farewell" {
  title = "A removed block contains the provisioner"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  remove "resource.terraform_data.server" { quiet = true }
  copy "edits/server" {}
  tf "apply" {
    expect = action(run, "terraform_data.server") == "delete" && trimspace(disk["retired.txt"]) == "10.0.0.7"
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
  tf "plan" { error_kind = "removed-provisioner" }
}

scene "no-self" {
  title = "A provisioner refers to its resource by address"

  remove "resource.local_file.gateway" {}
  copy "edits/gateway" {}
  replace "removed.tf" {
    old = "self.id"
    new = "local_file.gateway.id"
  }
  tf "plan" { error_kind = "destroy-provisioner-reference" }
}

scene "connection" {
  title = "A connection block must also use self"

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
  tf "plan" { error_kind = "destroy-provisioner-reference" }
}

scene "forgotten" {
  title = "A provisioner with destroy = false"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" { quiet = true }
  remove "resource.terraform_data.server" { quiet = true }
  copy "edits/server" { quiet = true }
  replace "removed.tf" {
    old = "destroy = true"
    new = "destroy = false"
  }
  tf "apply" {
    expect = action(run, "terraform_data.server") == "forget" && !exists("retired.txt") && warned_as(run, "removed-provisioner-skipped") == engine.tofu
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
  tf "plan" {
    raw    = true
    expect = strcontains(run.output, "will be destroyed") && !strcontains(run.output, "local-exec")
  }
  tf "apply" {
    error_kind = "provisioner-failed"
    expect     = managed("local_file.gateway") && intact("out/gateway.txt")
  }
  copy "edits/gateway" {}
  tf "apply" { expect = exists("retired.txt") && !exists("out/gateway.txt") }
}

scene "count-zero" {
  title = "A resource block with a provisioner and count = 0"

  remove "resource.local_file.node" {}
  copy "edits/count-zero" {}
  tf "apply" { expect = !exists("out/node.txt") && trimspace(disk["journal.txt"]) == "out/node.txt" }
}

question "block-deleted" {
  prompt = "What will the apply do?"
  scene  = "block-deleted"

  choice "a" {
    text  = "Run the command, and then destroy the server"
    right = exists("retired.txt")
    why   = "That was the purpose of the provisioner, but it is no longer in the code."
  }
  choice "b" {
    text  = "Stop with an error, because the provisioner has not run"
    right = !run.ok
    why   = "State does not record provisioners, so Terraform does not know that there was one."
  }
  choice "c" {
    text  = "Destroy the server without running the command"
    right = run.ok && !exists("retired.txt")
    why   = "When you deleted the resource block, you also deleted the provisioner."
  }
}

question "forgotten" {
  prompt = "What will the apply do?"
  scene  = "forgotten"

  choice "a" {
    text  = "Run the command, and then forget the server"
    right = exists("retired.txt")
    why   = "Removing an object from state does not run its destroy-time provisioner."
  }
  choice "b" {
    text  = "Forget the server without running the command"
    right = run.ok && !exists("retired.txt")
    why   = "Terraform destroys nothing, so it does not run a destroy-time provisioner."
  }
  choice "c" {
    text  = "Stop with an error, because the provisioner can never run"
    right = !run.ok
    why   = "The provisioner can never run, but the block is still valid."
  }
}

demo {
  say {
    text  = "First, a small example. The resource block of a server contains a destroy-time provisioner, which writes the server's IP address to a file. We delete that resource block."
    notes = "Ask which systems must be told when a server is destroyed, such as monitoring, DNS or a licence server."
  }
  ask "block-deleted" {}
  say {
    text  = "Now the task. We must destroy a node and record it in `journal.txt`, here and in staging. We put the provisioner in a `removed` block, and first we try `destroy = false`."
    notes = "Some guides show this combination. Ask the audience to vote on whether the command runs."
  }
  play "mistake.forgotten" {}
  rewind {}
  play "solution.removed-block" {}
}
