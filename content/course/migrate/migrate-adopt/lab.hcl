grading = 2
minutes = 10
open    = "storage.tf"

task = <<-EOT
  `out/inventory.txt` lists two objects that were created by hand, and that
  are in use. Start managing them, with exactly the values that they have now:
  the suffix as `random_string.bucket_suffix`, and the cluster as
  `random_id.cluster`. A colleague has begun the work in storage.tf. If either
  object is ever replaced, the new one must have the same format. Apply.
EOT

takeaway = <<-EOT
  To manage an existing object, write an `import` block and a resource block
  that matches the object. `terraform plan -generate-config-out=FILE` writes a
  draft of the resource block. Apply only when the plan imports and does nothing
  else, because one different argument can replace the object in the same apply.
  Use `ignore_changes` only for arguments that the import cannot read.
EOT

on_cloud = {
  "random_string.bucket_suffix" = "On a real cloud, this would be part of a bucket's name. A new name means a new, empty bucket, and the invoices would be lost."
  "random_id.cluster"           = "On a real cloud, this would be the billing cluster, and everything that runs on it would stop."
  "random_id.network"           = "On a real cloud, this would be the network, and everything in it would lose its connections."
  "local_file.routes"           = "On a real cloud, this would be the network's route table, and no traffic would arrive while it was gone."
}

setup {
  copy "starter" {}
  copy "by-hand" {}
  tf "apply" {}
  write "out/inventory.txt" {
    content = <<-EOT
      Created by hand, and not in any state

      Invoice bucket
        suffix:        ${state.resources["random_string.bucket_suffix"].result}

      Billing cluster
        name:          ${state.resources["random_id.cluster"].hex}
        prefix:        billing-
        base64url id:  ${state.resources["random_id.cluster"].id}
    EOT
  }
  tf "state rm random_string.bucket_suffix random_id.cluster" {}
  delete "cluster.tf" {}
}

probe "replaced" {
  title       = "Both objects are replaced"
  unprotected = true

  tf "plan -replace=random_string.bucket_suffix -replace=random_id.cluster" { values = true }
}

locals {
  suffix       = regex("suffix: +(\\S+)", baseline.disk["out/inventory.txt"])[0]
  cluster_name = regex("name: +(\\S+)", baseline.disk["out/inventory.txt"])[0]
  cluster_id   = regex("id: +(\\S+)", baseline.disk["out/inventory.txt"])[0]

  both_managed = managed("random_string.bucket_suffix") && managed("random_id.cluster")
  new_suffix   = try(probe.replaced.changes["random_string.bucket_suffix"].after, null)
  new_cluster  = try(probe.replaced.changes["random_id.cluster"].after, null)
  format_faults = [
    for fault, right in {
      "the suffix would not have 10 characters"      = try(local.new_suffix.length == 10, false)
      "the suffix could have capital letters"        = try(!local.new_suffix.upper, false)
      "the suffix could have symbols"                = try(!local.new_suffix.special, false)
      "the cluster's prefix would not be `billing-`" = try(local.new_cluster.prefix == "billing-", false)
      "the cluster's id would have another length"   = try(local.new_cluster.byte_length == 6, false)
    } : fault if !right
  ]
}

hints = [
  "Read the error. Is a resource block missing, or can the provider not read an `id`?",
  "Each `import` block needs a resource block at its `to` address. Terraform can write that block for you.",
  "Run `plan -generate-config-out=generated.tf`. The cluster's import id is its prefix, a comma, and its `id` attribute, which out/inventory.txt lists as \"base64url id\".",
]

check "inventory-intact" {
  title     = "The inventory is unchanged"
  condition = intact("out/inventory.txt")
  failure   = "out/inventory.txt describes the real objects, so it should stay as it was, but it ${exists("out/inventory.txt") ? "has changed" : "is gone"}. Reset brings it back."

  hints = [
    "The inventory describes the real objects. Editing it does not change them.",
    "Make the state match the inventory, and leave the inventory as it is.",
    "Undo or reset until this check passes. Then import the values that the file lists.",
  ]
}

unchanged "others-untouched" {
  hints = [
    "The network and its routes were already managed, and the task does not change them.",
    "The network's id is random. After it is destroyed, the same code creates a different one.",
    "Undo until this check passes, and leave main.tf as it is.",
  ]
}

check "suffix-imported" {
  title     = "The existing suffix is managed"
  condition = attr("random_string.bucket_suffix", "result") == local.suffix && spared("random_string.bucket_suffix")
  failure   = "The state should have the suffix ${local.suffix} as random_string.bucket_suffix, but it has nothing at that address."

  diagnosis {
    when    = managed("random_string.bucket_suffix")
    message = "The suffix should be ${local.suffix}, but the state has ${attr("random_string.bucket_suffix", "result")}. Undo first, because an import does not overwrite an object that is in the state."
  }
  diagnosis {
    when    = action(plan, "random_string.bucket_suffix") == "create"
    message = "Do not apply yet. The plan would create a new suffix, and would not use the existing one."
  }
  diagnosis {
    when    = action(plan, "random_string.bucket_suffix") == "replace"
    message = "Do not apply yet. The plan would import the suffix and then replace it. Find the arguments that force the replacement."
  }
  diagnosis {
    when    = action(plan, "random_string.bucket_suffix") == "import"
    message = "The plan would import a suffix, but the state changes only when you apply. First compare the id with out/inventory.txt."
  }

  hints = [
    "Add an `import` block for the suffix. Then read the whole plan before you apply.",
    "The string does not show which kinds of character were allowed, so the import records the defaults. The code has other values, and that forces a replacement.",
    "Import the suffix by its value. Give its resource a `lifecycle` block with `ignore_changes = [special, upper]`. If you have applied a new suffix, undo first.",
  ]
}

check "cluster-imported" {
  title     = "The existing cluster is managed"
  condition = attr("random_id.cluster", "hex") == local.cluster_name && spared("random_id.cluster")
  failure   = "The state should have the cluster ${local.cluster_name} as random_id.cluster, but it has nothing at that address."

  diagnosis {
    when    = attr("random_id.cluster", "id") == local.cluster_id
    message = "The cluster's name should be ${local.cluster_name}, but the state has ${attr("random_id.cluster", "hex")}. The import id needs the exact prefix too. Undo, and import it again."
  }
  diagnosis {
    when    = managed("random_id.cluster")
    message = "The cluster's name should be ${local.cluster_name}, but the state has ${attr("random_id.cluster", "hex")}. Undo first, because an import does not overwrite an object that is in the state."
  }
  diagnosis {
    when    = action(plan, "random_id.cluster") == "create"
    message = "Do not apply yet. The plan would create a new cluster, and would not use the existing one."
  }
  diagnosis {
    when    = action(plan, "random_id.cluster") == "replace"
    message = "Do not apply yet. The plan would import a cluster and then replace it. Either the import id or the resource block does not match the real cluster."
  }
  diagnosis {
    when    = action(plan, "random_id.cluster") == "import"
    message = "The plan would import a cluster, but the state changes only when you apply. First check that `hex` in the plan is the name in out/inventory.txt."
  }

  hints = [
    "The cluster has no code yet. The lesson has a table with the format of each import id.",
    "Write only the `import` block, and let Terraform generate the resource block. The id has two parts, because this `random_id` has a prefix.",
    "Import to `random_id.cluster` with `id = \"billing-,ID\"`, where ID is the \"base64url id\" in out/inventory.txt. Run `plan -generate-config-out=cluster.tf`, and then apply.",
  ]
}

check "same-format" {
  title     = "A replacement would have the same format"
  condition = local.both_managed && length(local.format_faults) == 0
  failure   = "If both objects were replaced, they should keep their format, but ${join(", and ", local.format_faults)}."

  diagnosis {
    when    = !local.both_managed
    message = "This can be tested when the state has both objects."
  }

  hints = [
    "Terraform creates a replacement from the arguments in the code. Read the comment in storage.tf.",
    "Deleting an argument also stops the replacement, but the next suffix would then break the rules for a bucket's name. `ignore_changes` lets you keep the argument.",
    "Keep `length = 10`, `special = false` and `upper = false`, and ignore changes to `special` and `upper`. The cluster needs its prefix, and `byte_length = 6`.",
  ]
}

include "migrate-one-applied" {}

showcase {
  title = "Use the imported objects in new code"

  say { text = "Both objects are in the state, so other code can now refer to them." }
  write "showcase_backup_job.tf" {
    content = <<-EOT
      resource "local_file" "showcase_backup_job" {
        filename = "out/backup-job.txt"
        content  = "$${random_id.cluster.hex} invoices-$${random_string.bucket_suffix.result}"
      }
    EOT
  }
  tf "apply" {
    expect = length(run.actions) == 1 && disk["out/backup-job.txt"] == "${local.cluster_name} invoices-${local.suffix}"
  }
  say { text = "Terraform created only the backup job. The job has the names of the real cluster and the real bucket." }
}

solution "import-blocks" {
  title = "Import both, generate the cluster's code, and ignore what cannot be read"

  write "import.tf" {
    content = <<-EOT
      import {
        to = random_string.bucket_suffix
        id = "${regex("suffix: +(\\S+)", disk["out/inventory.txt"])[0]}"
      }

      import {
        to = random_id.cluster
        id = "billing-,${regex("id: +(\\S+)", disk["out/inventory.txt"])[0]}"
      }
    EOT
  }
  tf "plan -generate-config-out=cluster.tf" {
    expect = exists("cluster.tf") && strcontains(run.output, "this will destroy the imported resource")
    notes  = "The generated code matches the cluster. The colleague's code would replace the suffix, so do not apply yet."
  }
  set "resource.random_string.bucket_suffix.lifecycle.ignore_changes" { to = "[special, upper]" }
  tf "apply" {
    expect = same(values(run.actions), ["import", "import"])
    notes  = "Two imports, and nothing else."
  }
}

solution "commands" {
  title = "Write the code by hand, and use the import command"

  copy "by-hand" {}
  set "resource.random_string.bucket_suffix.lifecycle.ignore_changes" { to = "[special, upper]" }
  set "resource.random_id.cluster.lifecycle.prevent_destroy" { to = "true" }
  tf "import random_string.bucket_suffix" { args = [regex("suffix: +(\\S+)", disk["out/inventory.txt"])[0]] }
  tf "import random_id.cluster" { args = ["billing-,${regex("id: +(\\S+)", disk["out/inventory.txt"])[0]}"] }
}

solution "second-try" {
  title = "Create a new suffix by accident, destroy it, and import the real one"

  tf "apply" {}
  tf "destroy -target=random_string.bucket_suffix" {}
  copy "by-hand" {}
  set "resource.random_string.bucket_suffix.lifecycle.ignore_changes" { to = "[special, upper]" }
  tf "import random_string.bucket_suffix" { args = [regex("suffix: +(\\S+)", disk["out/inventory.txt"])[0]] }
  tf "import random_id.cluster" { args = ["billing-,${regex("id: +(\\S+)", disk["out/inventory.txt"])[0]}"] }
}

mistake "import-and-replace" {
  title = "Import the suffix into the colleague's code, and apply"
  fails = "suffix-imported"
  notes = "The summary begins with 1 imported, which looks correct. The same apply destroyed the suffix."

  write "import.tf" {
    content = <<-EOT
      import {
        to = random_string.bucket_suffix
        id = "${regex("suffix: +(\\S+)", disk["out/inventory.txt"])[0]}"
      }
    EOT
  }
  tf "apply" {}
}

mistake "imported-again" {
  title = "Let an apply replace the suffix, and import the old value again"
  fails = "suffix-imported"

  tf "import random_string.bucket_suffix" { args = [regex("suffix: +(\\S+)", disk["out/inventory.txt"])[0]] }
  tf "apply" {}
  tf "state rm random_string.bucket_suffix" {}
  set "resource.random_string.bucket_suffix.lifecycle.ignore_changes" { to = "[special, upper]" }
  tf "import random_string.bucket_suffix" { args = [regex("suffix: +(\\S+)", disk["out/inventory.txt"])[0]] }
}

mistake "new-values" {
  title = "Write both resource blocks, and apply with no import"
  fails = "cluster-imported"

  copy "by-hand" {}
  tf "apply" {}
}

mistake "inventory-edited" {
  title = "Create new values, and write them into the inventory"
  fails = "inventory-intact"

  tf "apply" {}
  write "out/inventory.txt" { content = "suffix: ${state.resources["random_string.bucket_suffix"].result}\n" }
}

mistake "no-prefix" {
  title = "Import the cluster without its prefix"
  fails = "cluster-imported"

  copy "by-hand" {}
  remove "resource.random_id.cluster.prefix" {}
  tf "import -- random_id.cluster" { args = [regex("id: +(\\S+)", disk["out/inventory.txt"])[0]] }
}

mistake "rules-deleted" {
  title = "Delete the two arguments that force the replacement"
  fails = "same-format"

  copy "by-hand" {}
  remove "resource.random_string.bucket_suffix.special" {}
  remove "resource.random_string.bucket_suffix.upper" {}
  tf "import random_string.bucket_suffix" { args = [regex("suffix: +(\\S+)", disk["out/inventory.txt"])[0]] }
  tf "import random_id.cluster" { args = ["billing-,${regex("id: +(\\S+)", disk["out/inventory.txt"])[0]}"] }
}

mistake "mismatch-hidden" {
  title = "Guess the cluster's length, and hide the difference with ignore_changes"
  fails = "same-format"

  copy "by-hand" {}
  set "resource.random_id.cluster.byte_length" { to = "8" }
  set "resource.random_id.cluster.lifecycle.ignore_changes" { to = "all" }
  set "resource.random_string.bucket_suffix.lifecycle.ignore_changes" { to = "all" }
  tf "import random_string.bucket_suffix" { args = [regex("suffix: +(\\S+)", disk["out/inventory.txt"])[0]] }
  tf "import random_id.cluster" { args = ["billing-,${regex("id: +(\\S+)", disk["out/inventory.txt"])[0]}"] }
}

mistake "replacement-pending" {
  title = "Use the import command, and do not plan afterwards"
  fails = "nothing-pending"

  copy "by-hand" {}
  tf "import random_string.bucket_suffix" { args = [regex("suffix: +(\\S+)", disk["out/inventory.txt"])[0]] }
  tf "import random_id.cluster" { args = ["billing-,${regex("id: +(\\S+)", disk["out/inventory.txt"])[0]}"] }
}

mistake "network-replaced" {
  title = "Turn the network's block into the cluster's"
  fails = "others-untouched"

  replace "main.tf" {
    old = "net-"
    new = "billing-"
  }
  tf "apply" {}
}

scene "block-only" {
  title = "A resource block, and no import"
  from  = "empty"

  copy "example" {}
  tf "plan" { expect = action(run, "random_integer.port") == "create" }
}

scene "import" {
  title = "The port is imported"
  from  = "empty"

  copy "example" { quiet = true }
  copy "example-import" {}
  tf "apply" { expect = same(values(run.actions), ["import"]) && attr("random_integer.port", "result") == 8443 }
}

scene "ids" {
  title = "The import id of each type"
  from  = "empty"

  write "main.tf" {
    content = <<-EOT
      resource "random_string" "a" { length = 6 }
      resource "random_id" "b" { byte_length = 4 }
      resource "random_id" "c" {
        byte_length = 4
        prefix      = "web-"
      }
    EOT
  }
  tf "import random_string.a x7kq2m" {}
  tf "import random_id.b p-9hUg" {}
  tf "import random_id.c web-,p-9hUg" {}
  tf "plan" { expect = run.empty && attr("random_id.c", "id") == "p-9hUg" && attr("random_id.c", "b64_url") == "web-p-9hUg" }
  write "file.tf" { content = "resource \"local_file\" \"d\" {\n  filename = \"out/d.txt\"\n  content  = \"d\"\n}\n" }
  tf "import local_file.d out/d.txt" { error_kind = "import-unsupported" }
}

scene "mismatch" {
  title = "An import into code that does not match"
  from  = "empty"

  copy "example" { quiet = true }
  copy "example-import" { quiet = true }
  set "resource.random_integer.port.min" { to = "1024" }
  tf "plan" { expect = action(run, "random_integer.port") == "replace" }
}

scene "generate" {
  title = "Terraform writes the resource block"
  from  = "empty"

  copy "example-import" {}
  tf "plan -generate-config-out=generated.tf" {
    expect = length(regexall("keepers += null\\s+max += 8999\\s+min += 8000\\s+seed += null", disk["generated.tf"])) == 1
  }
  tf "plan -generate-config-out=generated.tf" { error_kind = "generated-file-exists" }
  remove "resource.random_integer.port.keepers" {}
  remove "resource.random_integer.port.seed" {}
  tf "plan" { expect = same(values(run.actions), ["import"]) }
}

scene "unreadable" {
  title = "ignore_changes covers an argument that the import cannot read"
  from  = "empty"

  write "main.tf" {
    quiet   = true
    content = <<-EOT
      resource "random_integer" "port" {
        min  = 8000
        max  = 8999
        seed = "shop"
      }
    EOT
  }
  copy "example-import" { quiet = true }
  set "resource.random_integer.port.lifecycle.ignore_changes" { to = "[seed]" }
  tf "plan" { expect = same(values(run.actions), ["import"]) }
}

scene "unreadable-replaces" {
  title = "The argument forces a replacement, and a later replacement uses it"
  from  = "empty"

  copy "example" {}
  copy "example-import" {}
  set "resource.random_integer.port.seed" { to = "\"shop\"" }
  tf "plan" { expect = action(run, "random_integer.port") == "replace" }
  set "resource.random_integer.port.lifecycle.ignore_changes" { to = "[seed]" }
  tf "apply" { expect = attr("random_integer.port", "seed") == null }
  tf "apply -replace=random_integer.port" { expect = attr("random_integer.port", "seed") == "shop" }
}

scene "protected" {
  title = "prevent_destroy on an import that does not match"
  from  = "empty"

  copy "example" { quiet = true }
  copy "example-import" { quiet = true }
  set "resource.random_integer.port.min" {
    to    = "1024"
    quiet = true
  }
  set "resource.random_integer.port.lifecycle.prevent_destroy" { to = "true" }
  tf "plan" { error_kind = "prevent-destroy" }
}

scene "afterwards" {
  title = "An applied import block can stay or go, and only a removed block undoes it"
  from  = "empty"

  copy "example" {}
  copy "example-import" {}
  write "variables.tf" { content = "variable \"port_id\" {\n  default = \"8443,8000,8999\"\n}\n" }
  replace "import.tf" {
    old = "\"8443,8000,8999\""
    new = "var.port_id"
  }
  tf "apply" { expect = attr("random_integer.port", "result") == 8443 }
  tf "plan" { expect = run.empty }
  delete "import.tf" {}
  tf "plan" { expect = run.empty }
  delete "main.tf" {}
  tf "plan" { expect = action(run, "random_integer.port") == "delete" }
  write "removed.tf" { content = "removed {\n  from = random_integer.port\n  lifecycle { destroy = false }\n}\n" }
  tf "plan" { expect = action(run, "random_integer.port") == "forget" }
}

question "block-only" {
  prompt = "What will the plan do?"
  scene  = "block-only"

  choice "a" {
    text  = "Find the existing port, and start managing it"
    right = action(run, "random_integer.port") == "import"
    why   = "Nothing in the code tells Terraform that the port exists."
  }
  choice "b" {
    text  = "Create a new port"
    right = action(run, "random_integer.port") == "create"
    why   = "The address is in the code and not in the state, so Terraform creates an object."
  }
  choice "c" {
    text  = "Fail, because the port already exists"
    right = !run.ok
    why   = "A plan reads only the objects that are in the state, so it sees no conflict."
  }
}

question "mismatch" {
  prompt = "What will the plan do with the port?"
  scene  = "mismatch"

  choice "a" {
    text  = "Fail, because the code does not match"
    right = !run.ok
    why   = "A difference is not an error. Terraform plans to make the object match the code."
  }
  choice "b" {
    text  = "Import it, and leave it as it is"
    right = action(run, "random_integer.port") == "import"
    why   = "The same plan also compares the imported object with the code."
  }
  choice "c" {
    text  = "Import it, destroy it, and create a new one"
    right = action(run, "random_integer.port") == "replace"
    why   = "`min` cannot be changed on an existing object, so Terraform replaces the object."
  }
}

question "protected" {
  prompt = "The minimum in the code is still wrong. What will the plan do?"
  scene  = "protected"

  choice "a" {
    text  = "Fail, so that nothing can be applied"
    right = failed_as(run, "prevent-destroy")
    why   = "`prevent_destroy` also protects an object that the same plan imports."
  }
  choice "b" {
    text  = "Import it and replace it, as before"
    right = run.ok && action(run, "random_integer.port") == "replace"
    why   = "A replacement destroys the imported object, and `prevent_destroy` refuses that."
  }
  choice "c" {
    text  = "Import it, and skip the replacement"
    right = run.ok && action(run, "random_integer.port") == "import"
    why   = "`prevent_destroy` never skips a change. It makes the whole plan fail."
  }
}

demo {
  say {
    text  = "A bucket's suffix and a cluster were created by hand. Terraform must start managing both, and must not change them."
    notes = "Ask how much of the room's infrastructure was created in a web console. Start with a smaller example, a port number."
  }
  ask "block-only" {}
  ask "mismatch" {}
  say {
    text  = "A colleague has written the suffix's resource block, and it looks correct. Add an `import` block, and apply."
    notes = "Ask who would approve this pull request without seeing its plan."
  }
  play "mistake.import-and-replace" {}
  rewind {}
  say {
    text  = "This time, plan first, and change the code until the plan only imports."
    notes = "The string does not show which characters were allowed, so the import records the defaults."
  }
  play "solution.import-blocks" {}
}
