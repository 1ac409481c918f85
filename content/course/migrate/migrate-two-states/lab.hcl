grading = 2
minutes = 10
roots   = ["platform", "payments"]
open    = "platform/main.tf"

task = <<-EOT
  The payments team is taking over its database from the platform team.
  `random_id.database` must move to the state of `payments/`, at the same
  address, and must not stay in the state of `platform/`. It must be the same
  database, never destroyed or replaced. Leave everything else as it is, and
  finish with an empty plan in both root modules.
EOT

takeaway = <<-EOT
  To move an object to another state, first back up both states with
  `terraform state pull`. Give the receiver a matching resource block and an
  `import` block, and apply when the plan only imports. Then replace the
  giver's resource block with a `removed` block that says `destroy = false`,
  and apply. Finally, check that both plans are empty and that only the
  receiver's `terraform state list` shows the object.
EOT

on_cloud = {
  "random_id.database"          = "On a real cloud, this would be the payments database, and every order and refund in it would be gone."
  "random_id.network"           = "On a real cloud, this would be the network that every team's servers use, and they would all lose their connections."
  "payments:random_id.queue"    = "On a real cloud, this would be the queue of payments that are waiting, and those payments would be lost."
  "payments:random_id.database" = "On a real cloud, this would be the payments database, and every order and refund in it would be gone."
}

include "migrate-roots-hand-over" {
  moving        = ["random_id.database"]
  receiver      = "payments"
  receiver_plan = root.payments.plan
}

locals {
  database_id = was("platform:random_id.database", "id")

  import_block = <<-EOT
    import {
      to = random_id.database
      id = "${local.database_id}"
    }
  EOT
}

check "received" {
  title     = "payments manages the same database"
  condition = length(local.not_received) == 0
  failure   = "The state of payments should hold the original database as random_id.database, but it does not."

  diagnosis {
    when    = length(local.receiver_findings) > 0
    message = local.receiver_findings[0]
  }

  hints = [
    "The receiver needs two blocks: one describes the database, and one says which existing object it is. If the database was destroyed, undo first.",
    "Run `terraform state show random_id.database` in `platform/`. It gives the `id` to import and the real `byte_length`. Compare that length with `var.id_bytes` in `payments/`.",
    "In `payments/`, write the resource block with `byte_length = 8`, and an `import` block with `to = random_id.database` and the database's `id` in quotes. Apply when the plan only imports.",
  ]
}

check "released" {
  title     = "platform no longer manages it"
  condition = length(local.not_released) == 0
  failure   = "The database should no longer be in the state of platform, but it is still there."

  diagnosis {
    when    = length(local.giver_findings) > 0
    message = local.giver_findings[0]
  }

  hints = [
    "An import in `payments/` does not change the state of `platform/`.",
    "If you only delete the resource block, Terraform destroys the database. The giver has to forget it.",
    "In `platform/`, replace the database's resource block with a `removed` block that has `from = random_id.database`, and `destroy = false` in its `lifecycle`. Then apply there.",
  ]
}

unchanged "others-untouched" {
  except = ["platform:random_id.database"]

  hints = [
    "The network stays with `platform`, and the queue stays with `payments`. Neither may change.",
    "The queue also uses `var.id_bytes`, so a new value for that variable replaces the queue.",
    "Undo until this check passes. Give the database its own `byte_length`, and leave both variables as they are.",
  ]
}

include "migrate-roots-nothing-pending" {}

showcase {
  title       = "The platform team destroys everything that it manages"
  unprotected = true

  say { text = "A year later, the platform team shuts down its old setup with `terraform destroy`." }
  tf "destroy" {
    dir    = "platform"
    expect = action(run, "random_id.network") == "delete" && action(run, "random_id.database") == "none"
  }
  say { text = "The network was destroyed. The database was not, because it is only in the state of `payments`." }
}

solution "import-then-forget" {
  title = "The receiver imports, and then the giver forgets"

  tf "state show random_id.database" {
    dir   = "platform"
    notes = "Point at id and byte_length. In payments, var.id_bytes is 4, so an exact copy of the block would not match."
  }
  copy "edits/receiver" { to = "payments" }
  write "payments/imports.tf" { content = local.import_block }
  tf "apply" {
    dir    = "payments"
    expect = length(run.actions) == 1 && action(run, "random_id.database") == "import"
    notes  = "From here until the next apply, the database has two owners."
  }
  remove "resource.random_id.database" { in = "platform" }
  copy "edits/giver" { to = "platform" }
  tf "apply" {
    dir    = "platform"
    expect = length(run.actions) == 1 && action(run, "random_id.database") == "forget"
  }
}

solution "forget-then-import" {
  title = "Forget first, import, and delete the blocks afterwards"

  remove "resource.random_id.database" { in = "platform" }
  copy "edits/giver" { to = "platform" }
  tf "apply" { dir = "platform" }
  copy "edits/receiver" { to = "payments" }
  write "payments/imports.tf" { content = local.import_block }
  tf "apply" { dir = "payments" }
  delete "platform/removed.tf" {}
  delete "payments/imports.tf" {}
}

solution "commands" {
  title = "Use the import and state rm commands"

  copy "edits/receiver" { to = "payments" }
  tf "import random_id.database" {
    dir  = "payments"
    args = [local.database_id]
  }
  tf "state rm random_id.database" { dir = "platform" }
  remove "resource.random_id.database" { in = "platform" }
}

solution "state-mv" {
  title = "Move the object between the two local state files"

  tf "state mv -state-out=../payments/terraform.tfstate random_id.database random_id.database" { dir = "platform" }
  copy "edits/receiver" { to = "payments" }
  remove "resource.random_id.database" { in = "platform" }
}

mistake "deleted-by-giver" {
  title = "Import it, and then only delete the giver's block"
  fails = "received"
  notes = "Both applies succeed, and the state of payments still lists the database. The real one is gone."

  copy "edits/receiver" { to = "payments" }
  write "payments/imports.tf" { content = local.import_block }
  tf "apply" { dir = "payments" }
  remove "resource.random_id.database" { in = "platform" }
  tf "apply" { dir = "platform" }
}

mistake "two-owners" {
  title = "Import it, and stop there"
  fails = "released"
  notes = "Both plans are empty. Ask how anyone would notice, and what happens when platform cleans up next year."

  copy "edits/receiver" { to = "payments" }
  write "payments/imports.tf" { content = local.import_block }
  tf "apply" { dir = "payments" }
}

mistake "no-owner" {
  title = "Forget it, and never import it"
  fails = "received"

  remove "resource.random_id.database" { in = "platform" }
  copy "edits/giver" { to = "platform" }
  tf "apply" { dir = "platform" }
}

mistake "new-database" {
  title = "Copy the resource block, and write no import block"
  fails = "received"

  copy "edits/receiver" { to = "payments" }
  tf "apply" { dir = "payments" }
  remove "resource.random_id.database" { in = "platform" }
  copy "edits/giver" { to = "platform" }
  tf "apply" { dir = "platform" }
}

mistake "copied-with-variable" {
  title = "Import it under a block that uses the receiver's variable"
  fails = "received"

  copy "edits/receiver" { to = "payments" }
  write "payments/imports.tf" { content = local.import_block }
  set "resource.random_id.database.byte_length" {
    in = "payments"
    to = "var.id_bytes"
  }
  tf "apply" {
    dir    = "payments"
    expect = action(run, "random_id.database") == "replace"
  }
}

mistake "hex-as-id" {
  title = "Use the hex attribute as the import id"
  fails = "received"

  copy "edits/receiver" { to = "payments" }
  write "payments/imports.tf" { content = local.import_block }
  replace "payments/imports.tf" {
    old = local.database_id
    new = was("platform:random_id.database", "hex")
  }
}

mistake "variable-changed" {
  title = "Change the receiver's variable to fit the database"
  fails = "others-untouched"

  copy "edits/receiver" { to = "payments" }
  write "payments/imports.tf" { content = local.import_block }
  set "variable.id_bytes.default" {
    in = "payments"
    to = "8"
  }
  tf "apply" { dir = "payments" }
}

mistake "giver-not-applied" {
  title = "Write the removed block, and do not apply it"
  fails = "released"

  copy "edits/receiver" { to = "payments" }
  write "payments/imports.tf" { content = local.import_block }
  tf "apply" { dir = "payments" }
  remove "resource.random_id.database" { in = "platform" }
  copy "edits/giver" { to = "platform" }
}

mistake "giver-block-kept" {
  title = "Run state rm, and keep the giver's resource block"
  fails = "nothing-pending"

  copy "edits/receiver" { to = "payments" }
  write "payments/imports.tf" { content = local.import_block }
  tf "apply" { dir = "payments" }
  tf "state rm random_id.database" { dir = "platform" }
}

mistake "giver-made-another" {
  title = "Run state rm, keep the giver's resource block, and apply"
  fails = "released"

  tf "state rm random_id.database" { dir = "platform" }
  tf "apply" { dir = "platform" }
}

scene "pasted" {
  title = "The block is cut and pasted"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" {
    dir   = "infra"
    quiet = true
  }
  delete "infra/existing.tf" { quiet = true }
  remove "resource.random_integer.port" {
    in    = "infra"
    quiet = true
  }
  tf "plan" {
    dir    = "infra"
    quiet  = true
    expect = action(run, "random_integer.port") == "delete"
  }
  copy "edits/port" { to = "shop" }
  tf "plan" { dir = "shop" }
}

scene "look-up" {
  title = "The giver's state shows the object"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" {
    dir   = "infra"
    quiet = true
  }
  delete "infra/existing.tf" { quiet = true }
  tf "state pull" {
    dir    = "infra"
    quiet  = true
    expect = strcontains(run.output, "8443") && strcontains(run.output, "8999")
  }
  tf "state show random_integer.port" {
    dir    = "infra"
    expect = strcontains(run.output, "8443")
  }
}

scene "import-ids" {
  title = "A random_uuid and a random_id are imported by their id"
  from  = "empty"

  write "shop/main.tf" {
    content = <<-EOT
      resource "random_uuid" "a" {}

      import {
        to = random_uuid.a
        id = "5f0c1a52-7d3e-4b86-9a41-c2e8d6b7f013"
      }

      resource "random_id" "b" {
        byte_length = 4
      }

      import {
        to = random_id.b
        id = "p-9hUg"
      }
    EOT
  }
  tf "apply" {
    dir    = "shop"
    expect = action(run, "random_uuid.a") == "import" && action(run, "random_id.b") == "import" && attr("shop:random_id.b", "id") == "p-9hUg"
  }
  write "infra/main.tf" { content = "resource \"local_file\" \"a\" {\n  filename = \"out/a.txt\"\n  content  = \"a\"\n}\n" }
  tf "import local_file.a out/a.txt" {
    dir        = "infra"
    error_kind = "import-unsupported"
  }
}

scene "import" {
  title = "The receiver imports the port"
  from  = "empty"

  copy "edits/port" {
    to    = "shop"
    quiet = true
  }
  copy "edits/port-import" { to = "shop" }
  tf "plan" {
    dir    = "shop"
    expect = length(run.actions) == 1 && action(run, "random_integer.port") == "import"
  }
}

scene "mismatch" {
  title = "The receiver's block differs from the object"
  from  = "empty"

  copy "edits/port" {
    to    = "shop"
    quiet = true
  }
  copy "edits/port-import" {
    to    = "shop"
    quiet = true
  }
  set "resource.random_integer.port.max" {
    in    = "shop"
    to    = "var.last_port"
    quiet = true
  }
  write "shop/variables.tf" {
    content = "variable \"last_port\" {\n  default = 9999\n}\n"
    quiet   = true
  }
  tf "plan" {
    dir    = "shop"
    expect = action(run, "random_integer.port") == "replace"
  }
}

scene "two-owners" {
  title = "The port is in both states"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" {
    dir   = "infra"
    quiet = true
  }
  delete "infra/existing.tf" { quiet = true }
  copy "edits/port" {
    to    = "shop"
    quiet = true
  }
  copy "edits/port-import" {
    to    = "shop"
    quiet = true
  }
  tf "apply" {
    dir   = "shop"
    quiet = true
  }
  tf "plan" {
    dir    = "infra"
    expect = run.empty && length(run.warnings) == 0 && attr("infra:random_integer.port", "id") == attr("shop:random_integer.port", "id")
  }
}

scene "giver-deletes" {
  title = "The giver deletes its block after the import"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" {
    dir   = "infra"
    quiet = true
  }
  delete "infra/existing.tf" { quiet = true }
  copy "edits/port" {
    to    = "shop"
    quiet = true
  }
  copy "edits/port-import" {
    to    = "shop"
    quiet = true
  }
  tf "apply" {
    dir   = "shop"
    quiet = true
  }
  remove "resource.random_integer.port" { in = "infra" }
  tf "plan" { dir = "infra" }
}

scene "forget" {
  title = "The giver forgets the port"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" {
    dir   = "infra"
    quiet = true
  }
  delete "infra/existing.tf" { quiet = true }
  remove "resource.random_integer.port" {
    in    = "infra"
    quiet = true
  }
  copy "edits/port-removed" { to = "infra" }
  tf "plan" {
    dir    = "infra"
    expect = length(run.actions) == 1 && action(run, "random_integer.port") == "forget"
  }
}

scene "hand-over" {
  title = "The whole hand-over, and the blocks deleted afterwards"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" {
    dir   = "infra"
    quiet = true
  }
  delete "infra/existing.tf" { quiet = true }
  copy "edits/port" {
    to    = "shop"
    quiet = true
  }
  copy "edits/port-import" {
    to    = "shop"
    quiet = true
  }
  tf "apply" {
    dir   = "shop"
    quiet = true
  }
  remove "resource.random_integer.port" { in = "infra" }
  copy "edits/port-removed" { to = "infra" }
  tf "apply" {
    dir    = "infra"
    expect = !managed("infra:random_integer.port") && attr("shop:random_integer.port", "result") == 8443 && length(run.order) == 0
  }
  delete "infra/removed.tf" {}
  delete "shop/imports.tf" {}
  tf "plan" {
    dir    = "infra"
    expect = run.empty
  }
  tf "plan" {
    dir    = "shop"
    expect = run.empty
  }
}

scene "forget-first" {
  title = "The giver forgets before the receiver imports"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" {
    dir   = "infra"
    quiet = true
  }
  delete "infra/existing.tf" { quiet = true }
  remove "resource.random_integer.port" { in = "infra" }
  copy "edits/port-removed" { to = "infra" }
  tf "apply" {
    dir    = "infra"
    expect = !strcontains(disk["infra/terraform.tfstate"], "\"8443\"")
  }
  copy "edits/port" { to = "shop" }
  copy "edits/port-import" { to = "shop" }
  tf "apply" {
    dir    = "shop"
    expect = attr("shop:random_integer.port", "result") == 8443
  }
}

question "pasted" {
  prompt = "What will the plan of `shop` do?"
  scene  = "pasted"

  choice "a" {
    text  = "Find port 8443 and manage it"
    right = action(run, "random_integer.port") == "import"
    why   = "`shop` reads only its own state, and Terraform does not search for existing objects."
  }
  choice "b" {
    text  = "Create a new port"
    right = action(run, "random_integer.port") == "create"
    why   = "The block is in the code of `shop` but not in its state, so Terraform creates an object."
  }
  choice "c" {
    text  = "Fail, because `infra` still owns the port"
    right = !run.ok
    why   = "`shop` cannot see the state of `infra`, so it finds no conflict."
  }
}

question "mismatch" {
  prompt = "What will the plan of `shop` do with the port?"
  scene  = "mismatch"

  choice "a" {
    text  = "Import it, and keep its real `max`"
    right = action(run, "random_integer.port") == "import"
    why   = "After the import, the same plan also makes the object match the code."
  }
  choice "b" {
    text  = "Fail, because the code does not match"
    right = !run.ok
    why   = "A difference is not an error. Terraform treats it as a change that you want."
  }
  choice "c" {
    text  = "Import it, destroy it, and create another"
    right = action(run, "random_integer.port") == "replace"
    why   = "`max` cannot be changed in place, so Terraform replaces the object that it has just imported."
  }
}

question "two-owners" {
  prompt = "What will the plan of `infra` show?"
  scene  = "two-owners"

  choice "a" {
    text  = "No changes, and no warning"
    right = run.empty && length(run.warnings) == 0
    why   = "The import changed only the state of `shop`. For `infra`, nothing has happened."
  }
  choice "b" {
    text  = "A warning that the port has another owner"
    right = length(run.warnings) > 0
    why   = "An object does not record which states hold it, so Terraform cannot know."
  }
  choice "c" {
    text  = "A new port, because `shop` took the old one"
    right = action(run, "random_integer.port") == "create"
    why   = "An import adds the object to one state. It does not remove it from any other state."
  }
}

question "giver-deletes" {
  prompt = "What will the plan of `infra` do with the port?"
  scene  = "giver-deletes"

  choice "a" {
    text  = "Forget it, because `shop` manages it now"
    right = action(run, "random_integer.port") == "forget"
    why   = "`infra` does not know about the import. It forgets an object only if you tell it to."
  }
  choice "b" {
    text  = "Destroy it"
    right = action(run, "random_integer.port") == "delete"
    why   = "The port is in the state of `infra` and not in its code. A second owner does not protect it."
  }
  choice "c" {
    text  = "Nothing"
    right = run.empty
    why   = "The port is still in the state of `infra`, so Terraform has to do something with it."
  }
}

demo {
  say {
    text  = "First, a small example. `infra/` manages `random_integer.port`, and `shop/` is going to take it over."
    notes = "Ask who has a root module that has grown too large, and what stops them from splitting it."
  }
  ask "pasted" {}
  say {
    text  = "Now the task: the database moves from `platform/` to `payments/`. The first attempt only imports it."
    notes = "An import is half of the job. Watch which states hold the database."
  }
  play "mistake.two-owners" {}
  rewind {}
  say {
    text  = "In the second attempt, the platform team also deletes its resource block."
    notes = "Ask whether the import protects the database. It does not."
  }
  play "mistake.deleted-by-giver" {}
  rewind {}
  say {
    text  = "The safe way: the receiver imports, and then the giver forgets."
    notes = "At work, back up both states with state pull first, and pause both pipelines."
  }
  play "solution.import-then-forget" {}
}
