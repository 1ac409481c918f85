grading = 2
minutes = 12
roots   = ["platform", "payments"]
open    = "platform/main.tf"

task = <<-EOT
  Move `random_id.database` from `platform/` to `payments/`, at the same address.
  The app stays in `platform/` and uses the database. Today, the app, its file
  and the outputs must not change. If `payments` replaces the database later,
  the next apply in `platform/` must make all three use the new one, with no edit
  by hand. Destroy nothing, and finish with an empty plan in both root modules.
EOT

takeaway = <<-EOT
  When an object moves to another state, do not paste its id into the code that
  stays in the giver. Let the receiver publish an output, and apply the receiver
  first. Then, in one change, the giver forgets the object and reads that
  output with `terraform_remote_state`. That plan must not change any reader.
  Reading a remote state needs access to all of it, including its secrets, so
  between teams prefer a provider's data source.
EOT

hints = [
  "Read the error, and note which root module it is in.",
  "When a block is deleted from `platform/`, every reference to it must change too. An output of `payments/` can be read only after it was applied there.",
  "Finish `payments/` first, with its outputs, and apply it. Then change each remaining reference in `platform/` to `data.terraform_remote_state.NAME.outputs.OUTPUT`.",
]

on_cloud = {
  "random_id.database"          = "On a real cloud, this would be the payments database, and every order and refund in it would be gone."
  "random_pet.app"              = "On a real cloud, this would be the app's server, and customers could not pay until the new one was ready."
  "local_file.app_config"       = "On a real cloud, this would be the app's configuration, and a wrong value in it would disconnect the app from its database."
  "payments:random_id.queue"    = "On a real cloud, this would be the queue of payments that are waiting, and those payments would be lost."
  "payments:random_id.database" = "On a real cloud, this would be the payments database, and every order and refund in it would be gone."
}

include "migrate-roots-hand-over" {
  moving        = ["random_id.database"]
  receiver      = "payments"
  receiver_plan = root.payments.plan
}

probe "new-database" {
  title       = "payments replaces the database, and then platform applies"
  unprotected = true

  tf "apply -replace=random_id.database" {
    dir = "payments"
    as  = "payments"
  }
  tf "apply" { dir = "platform" }
}

locals {
  new_database = try(probe.new-database.steps.payments.state.resources["random_id.database"].hex, "")

  follows = {
    "random_pet.app"          = try(probe.new-database.state.resources["random_pet.app"].keepers.database, null) == local.new_database
    "local_file.app_config"   = try(strcontains(probe.new-database.state.resources["local_file.app_config"].content, "db-${local.new_database}."), false)
    "the output app_database" = try(probe.new-database.state.outputs.app_database, null) == local.new_database
  }
  left_behind = [for reader, follows in local.follows : reader if !follows]

  old_database = was("platform:random_id.database", "hex")
  from_output  = "data.terraform_remote_state.payments.outputs.database"
  import_block = <<-EOT
    import {
      to = random_id.database
      id = "${was("platform:random_id.database", "id")}"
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
    "Start with the receiver, as in any hand-over. If the database was destroyed, undo first.",
    "`payments/` needs a copy of the resource block and an `import` block. `terraform state show random_id.database` in `platform/` gives the `id`.",
    "In `payments/`, add the resource block and an `import` block with the database's `id`, not its `hex`. Add an output for the app too, and apply.",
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
    "You cannot delete the resource block while anything in `platform/` refers to it.",
    "Change the references and add the `removed` block in the same edit. There are references in two files.",
    "Replace the database's block with a `removed` block that says `destroy = false`, and change all three uses of `random_id.database.hex`. Apply when the plan only forgets.",
  ]
}

unchanged "app-untouched" {
  title  = "The app and everything else is untouched"
  except = ["platform:random_id.database"]

  hints = [
    "The app is replaced if the value in its `keepers` changes at all.",
    "The readers must get exactly the value that they had before. Which attribute of the database did they use?",
    "Undo until this check passes. Publish `random_id.database.hex`, and keep both outputs of `platform/`. Apply there only when the plan's one action is to forget the database.",
  ]
}

check "app-follows" {
  title     = "The app would follow a new database"
  condition = local.new_database != "" && length(local.left_behind) == 0
  failure   = "In a copy, payments replaced the database and then platform applied. Every reader should then use the new database, but these do not: ${join(", ", local.left_behind)}."

  diagnosis {
    when    = !managed("payments:random_id.database")
    message = "The app should follow the database that payments manages, but payments does not manage one yet."
  }

  hints = [
    "A pasted value, or a variable that a person sets, does not change when `payments` replaces the database.",
    "`payments/` has to publish the value, and `platform/` has to read it at each plan. The server, the file and the output all need it.",
    "Add an output for `random_id.database.hex` in `payments/`, and apply. In `platform/`, add a `terraform_remote_state` data source with the path `../payments/terraform.tfstate`, and use its `outputs.NAME` in all three places.",
  ]
}

include "migrate-roots-nothing-pending" {}

showcase {
  title       = "The payments team replaces its database"
  unprotected = true

  say { text = "The payments team replaces the database. Nobody edits the code in `platform/`." }
  tf "apply -replace=random_id.database" {
    dir    = "payments"
    expect = action(run, "random_id.database") == "replace"
  }
  say { text = "The platform team runs its next apply." }
  tf "apply" {
    dir    = "platform"
    expect = attr("platform:random_pet.app", "keepers.database") == attr("payments:random_id.database", "hex")
  }
  say { text = "The app has a new server, which uses the new database." }
}

solution "remote-state" {
  title = "Publish an output, and read it with terraform_remote_state"

  copy "edits/receiver" { to = "payments" }
  write "payments/imports.tf" { content = local.import_block }
  copy "edits/output" { to = "payments" }
  tf "apply" {
    dir   = "payments"
    notes = "One apply imports the database and saves the output. platform can read the output only after this."
  }
  remove "resource.random_id.database" { in = "platform" }
  copy "edits/giver" { to = "platform" }
  copy "edits/remote-state" { to = "platform" }
  replace "platform/main.tf" {
    old = "random_id.database.hex"
    new = local.from_output
  }
  replace "platform/outputs.tf" {
    old = "random_id.database.hex"
    new = local.from_output
  }
  tf "apply" {
    dir    = "platform"
    expect = length(run.actions) == 1 && action(run, "random_id.database") == "forget"
    notes  = "The app is not in this plan. That shows that it gets the same value as before."
  }
}

solution "data-source" {
  title = "Publish the value in a file, and read it with a data source"

  copy "edits/receiver" { to = "payments" }
  write "payments/imports.tf" { content = local.import_block }
  append "payments/database.tf" {
    content = <<-EOT
      resource "local_file" "published" {
        filename = "out/database.txt"
        content  = random_id.database.hex
      }
    EOT
  }
  tf "apply" { dir = "payments" }
  remove "resource.random_id.database" { in = "platform" }
  copy "edits/giver" { to = "platform" }
  write "platform/payments.tf" {
    content = <<-EOT
      data "local_file" "database" {
        filename = "../payments/out/database.txt"
      }
    EOT
  }
  replace "platform/main.tf" {
    old = "random_id.database.hex"
    new = "data.local_file.database.content"
  }
  replace "platform/outputs.tf" {
    old = "random_id.database.hex"
    new = "data.local_file.database.content"
  }
  tf "apply" { dir = "platform" }
}

solution "readers-first" {
  title = "Change the readers in one apply, and run state rm afterwards"

  copy "edits/receiver" { to = "payments" }
  write "payments/imports.tf" { content = local.import_block }
  write "payments/outputs.tf" { content = "output \"database\" {\n  value = random_id.database\n}\n" }
  tf "apply" { dir = "payments" }
  copy "edits/remote-state" { to = "platform" }
  append "platform/payments.tf" { content = "locals {\n  database = ${local.from_output}.hex\n}\n" }
  replace "platform/main.tf" {
    old = "random_id.database.hex"
    new = "local.database"
  }
  replace "platform/outputs.tf" {
    old = "random_id.database.hex"
    new = "local.database"
  }
  tf "apply" { dir = "platform" }
  tf "state rm random_id.database" { dir = "platform" }
  remove "resource.random_id.database" { in = "platform" }
}

mistake "pasted" {
  title = "Paste the database's id into platform"
  fails = "app-follows"
  notes = "Both plans are empty and the app works. It breaks on the day that payments restores the database from a backup."

  copy "edits/receiver" { to = "payments" }
  write "payments/imports.tf" { content = local.import_block }
  tf "apply" { dir = "payments" }
  remove "resource.random_id.database" { in = "platform" }
  copy "edits/giver" { to = "platform" }
  replace "platform/main.tf" {
    old = "random_id.database.hex"
    new = jsonencode(local.old_database)
  }
  replace "platform/outputs.tf" {
    old = "random_id.database.hex"
    new = jsonencode(local.old_database)
  }
  tf "apply" { dir = "platform" }
}

mistake "pasted-in-output" {
  title = "Publish an output that has the id pasted in"
  fails = "app-follows"

  copy "edits/receiver" { to = "payments" }
  write "payments/imports.tf" { content = local.import_block }
  write "payments/outputs.tf" { content = "output \"database\" {\n  value = \"${local.old_database}\"\n}\n" }
  tf "apply" { dir = "payments" }
  remove "resource.random_id.database" { in = "platform" }
  copy "edits/giver" { to = "platform" }
  copy "edits/remote-state" { to = "platform" }
  replace "platform/main.tf" {
    old = "random_id.database.hex"
    new = local.from_output
  }
  replace "platform/outputs.tf" {
    old = "random_id.database.hex"
    new = local.from_output
  }
  tf "apply" { dir = "platform" }
}

mistake "server-ignores" {
  title = "Read the output, and let the server ignore it"
  fails = "app-follows"

  copy "edits/receiver" { to = "payments" }
  write "payments/imports.tf" { content = local.import_block }
  copy "edits/output" { to = "payments" }
  tf "apply" { dir = "payments" }
  set "resource.random_pet.app.lifecycle.ignore_changes" {
    in = "platform"
    to = "[keepers]"
  }
  remove "resource.random_id.database" { in = "platform" }
  copy "edits/giver" { to = "platform" }
  copy "edits/remote-state" { to = "platform" }
  replace "platform/main.tf" {
    old = "random_id.database.hex"
    new = local.from_output
  }
  replace "platform/outputs.tf" {
    old = "random_id.database.hex"
    new = local.from_output
  }
  tf "apply" { dir = "platform" }
}

mistake "app-replaced" {
  title = "Publish the id attribute, although the app used hex"
  fails = "app-untouched"
  notes = "It is the same database, but the value is written differently. The plan said that the app would be replaced."

  copy "edits/receiver" { to = "payments" }
  write "payments/imports.tf" { content = local.import_block }
  write "payments/outputs.tf" { content = "output \"database\" {\n  value = random_id.database.id\n}\n" }
  tf "apply" { dir = "payments" }
  remove "resource.random_id.database" { in = "platform" }
  copy "edits/giver" { to = "platform" }
  copy "edits/remote-state" { to = "platform" }
  replace "platform/main.tf" {
    old = "random_id.database.hex"
    new = local.from_output
  }
  replace "platform/outputs.tf" {
    old = "random_id.database.hex"
    new = local.from_output
  }
  tf "apply" { dir = "platform" }
}

mistake "output-deleted" {
  title = "Delete the output that the monitoring job reads"
  fails = "app-untouched"

  remove "output.app_database" { in = "platform" }
  tf "apply" { dir = "platform" }
}

mistake "giver-first" {
  title = "Change platform before payments has applied its output"
  fails = "plans"

  copy "edits/receiver" { to = "payments" }
  write "payments/imports.tf" { content = local.import_block }
  copy "edits/output" { to = "payments" }
  remove "resource.random_id.database" { in = "platform" }
  copy "edits/giver" { to = "platform" }
  copy "edits/remote-state" { to = "platform" }
  replace "platform/main.tf" {
    old = "random_id.database.hex"
    new = local.from_output
  }
  replace "platform/outputs.tf" {
    old = "random_id.database.hex"
    new = local.from_output
  }
}

mistake "deleted-by-giver" {
  title = "Change the readers, and write no removed block"
  fails = "received"

  copy "edits/receiver" { to = "payments" }
  write "payments/imports.tf" { content = local.import_block }
  copy "edits/output" { to = "payments" }
  tf "apply" { dir = "payments" }
  remove "resource.random_id.database" { in = "platform" }
  copy "edits/remote-state" { to = "platform" }
  replace "platform/main.tf" {
    old = "random_id.database.hex"
    new = local.from_output
  }
  replace "platform/outputs.tf" {
    old = "random_id.database.hex"
    new = local.from_output
  }
  tf "apply" { dir = "platform" }
}

mistake "two-owners" {
  title = "Import the database, and stop there"
  fails = "released"

  copy "edits/receiver" { to = "payments" }
  write "payments/imports.tf" { content = local.import_block }
  tf "apply" { dir = "payments" }
}

mistake "not-applied" {
  title = "Write the receiver's code, and do not apply it"
  fails = "nothing-pending"

  copy "edits/receiver" { to = "payments" }
  write "payments/imports.tf" { content = local.import_block }
}

scene "pasted" {
  title = "The port changes after its value was pasted"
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
  copy "edits/port-output" {
    to    = "shop"
    quiet = true
  }
  tf "apply" {
    dir   = "shop"
    quiet = true
  }
  remove "resource.random_integer.port" {
    in    = "infra"
    quiet = true
  }
  copy "edits/port-read/removed.tf" {
    to    = "infra"
    quiet = true
  }
  replace "infra/main.tf" {
    old   = "random_integer.port.result"
    new   = "8443"
    quiet = true
  }
  tf "apply" {
    dir   = "infra"
    quiet = true
  }
  write "shop/main.tf" {
    content = "resource \"random_integer\" \"port\" {\n  min = 9000\n  max = 9999\n}\n"
    quiet   = true
  }
  tf "apply" {
    dir   = "shop"
    quiet = true
  }
  tf "plan" { dir = "infra" }
}

scene "too-early" {
  title = "The giver reads an output that was not applied"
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
  tf "apply" {
    dir   = "shop"
    quiet = true
  }
  copy "edits/port-output" {
    to    = "shop"
    quiet = true
  }
  remove "resource.random_integer.port" {
    in    = "infra"
    quiet = true
  }
  copy "edits/port-read" {
    to    = "infra"
    quiet = true
  }
  replace "infra/main.tf" {
    old   = "random_integer.port.result"
    new   = "data.terraform_remote_state.shop.outputs.port"
    quiet = true
  }
  tf "plan" {
    dir        = "infra"
    error_kind = "unsupported-attribute"
  }
}

scene "rewired" {
  title = "The monitor reads the receiver's output"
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
  copy "edits/port-output" {
    to    = "shop"
    quiet = true
  }
  tf "apply" {
    dir   = "shop"
    quiet = true
  }
  remove "resource.random_integer.port" {
    in    = "infra"
    quiet = true
  }
  copy "edits/port-read" {
    to    = "infra"
    quiet = true
  }
  replace "infra/main.tf" {
    old   = "random_integer.port.result"
    new   = "data.terraform_remote_state.shop.outputs.port"
    quiet = true
  }
  tf "plan" {
    dir    = "infra"
    expect = action(run, "random_integer.port") == "forget"
  }
}

scene "other-value" {
  title = "The output is the id, which is a string and not a number"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" {
    dir   = "infra"
    quiet = true
  }
  delete "infra/existing.tf" { quiet = true }
  copy "edits/port" { to = "shop" }
  write "shop/outputs.tf" { content = "output \"port\" {\n  value = random_integer.port.id\n}\n" }
  tf "apply" { dir = "shop" }
  remove "resource.random_integer.port" {
    in    = "infra"
    quiet = true
  }
  copy "edits/port-read" {
    to    = "infra"
    quiet = true
  }
  replace "infra/main.tf" {
    old   = "random_integer.port.result"
    new   = "data.terraform_remote_state.shop.outputs.port"
    quiet = true
  }
  tf "plan" {
    dir    = "infra"
    expect = action(run, "terraform_data.monitor") == "replace"
  }
}

scene "follows" {
  title = "The monitor follows a new port"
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
  copy "edits/port-output" {
    to    = "shop"
    quiet = true
  }
  tf "apply" {
    dir   = "shop"
    quiet = true
  }
  remove "resource.random_integer.port" {
    in    = "infra"
    quiet = true
  }
  copy "edits/port-read" {
    to    = "infra"
    quiet = true
  }
  replace "infra/main.tf" {
    old   = "random_integer.port.result"
    new   = "data.terraform_remote_state.shop.outputs.port"
    quiet = true
  }
  tf "apply" {
    dir   = "infra"
    quiet = true
  }
  write "shop/main.tf" {
    content = "resource \"random_integer\" \"port\" {\n  min = 9000\n  max = 9999\n}\n"
    quiet   = true
  }
  tf "apply" {
    dir   = "shop"
    quiet = true
  }
  tf "plan" {
    dir    = "infra"
    expect = action(run, "terraform_data.monitor") == "replace"
  }
}

scene "whole-state" {
  title = "The state that is read holds a password that is not an output"
  from  = "empty"

  copy "edits/port" { to = "shop" }
  copy "edits/port-output" { to = "shop" }
  write "shop/secret.tf" { content = "resource \"random_password\" \"admin\" {\n  length  = 20\n  special = false\n}\n" }
  tf "apply" {
    dir    = "shop"
    expect = strcontains(disk["shop/terraform.tfstate"], attr("shop:random_password.admin", "result"))
  }
  copy "edits/port-read/shop.tf" { to = "infra/" }
  write "infra/outputs.tf" { content = "output \"seen\" {\n  value = keys(data.terraform_remote_state.shop.outputs)\n}\n" }
  tf "apply" {
    dir    = "infra"
    expect = same(run.state.outputs.seen, ["port"])
  }
}

scene "data-source" {
  title = "A data source reads a published value"
  from  = "empty"

  copy "example" {}
  tf "apply" { dir = "infra" }
  delete "infra/existing.tf" {}
  copy "edits/port" { to = "shop" }
  write "shop/published.tf" {
    content = <<-EOT
      resource "local_file" "port" {
        filename = "out/port.txt"
        content  = random_integer.port.result
      }
    EOT
  }
  tf "apply" { dir = "shop" }
  remove "resource.random_integer.port" { in = "infra" }
  copy "edits/port-read/removed.tf" { to = "infra" }
  write "infra/shop.tf" {
    content = <<-EOT
      data "local_file" "port" {
        filename = "../shop/out/port.txt"
      }
    EOT
  }
  replace "infra/main.tf" {
    old = "random_integer.port.result"
    new = "tonumber(data.local_file.port.content)"
  }
  tf "plan" {
    dir    = "infra"
    expect = length(run.actions) == 1 && action(run, "random_integer.port") == "forget"
  }
}

question "pasted" {
  prompt = "What will the next plan of `infra` do with the monitor?"
  scene  = "pasted"

  choice "a" {
    text  = "Replace it, to check the new port"
    right = action(run, "terraform_data.monitor") == "replace"
    why   = "The code in `infra/` says 8443, and nothing connects that number to the port in `shop/`."
  }
  choice "b" {
    text  = "Fail, because port 8443 no longer exists"
    right = !run.ok
    why   = "To Terraform, 8443 is only a number. It does not check what the number stands for."
  }
  choice "c" {
    text  = "Nothing: it still checks the old port"
    right = run.empty
    why   = "The code and the state of `infra` still agree, so the plan is empty and the monitor is wrong."
  }
}

question "too-early" {
  prompt = "What will the plan of `infra` do?"
  scene  = "too-early"

  choice "a" {
    text  = "Fail, because there is no such output"
    right = failed_as(run, "unsupported-attribute")
    why   = "The data source reads the state of `shop`, and the output gets there only when `shop` applies."
  }
  choice "b" {
    text  = "Read the port from the code of `shop`"
    right = run.ok && action(run, "terraform_data.monitor") == "none"
    why   = "The data source reads a state. It never reads the other root module's code."
  }
  choice "c" {
    text  = "Use null, and replace the monitor"
    right = action(run, "terraform_data.monitor") == "replace"
    why   = "A missing output is an error. It does not become null."
  }
}

question "rewired" {
  prompt = "What will the plan of `infra` do with the monitor?"
  scene  = "rewired"

  choice "a" {
    text  = "Replace it, because its expression has changed"
    right = action(run, "terraform_data.monitor") == "replace"
    why   = "Terraform compares values, not expressions, and the value is still 8443."
  }
  choice "b" {
    text  = "Nothing"
    right = run.ok && action(run, "terraform_data.monitor") == "none"
    why   = "The monitor gets the same value from a new place, so there is nothing to change."
  }
  choice "c" {
    text  = "Forget it, together with the port"
    right = action(run, "terraform_data.monitor") == "forget"
    why   = "The monitor's block is still in the code, and no `removed` block names it."
  }
}

demo {
  say {
    text  = "First, a small example. `infra/` gave port 8443 to `shop/`, and pasted that number into its monitor. Then `shop` replaced the port."
    notes = "Ask who has an id from another team pasted into their code today."
  }
  ask "pasted" {}
  say {
    text  = "Now the task: the database moves to `payments/`, and the app that uses it stays in `platform/`."
    notes = "Three places read the database: the server, its file and an output."
  }
  play "mistake.pasted" {}
  rewind {}
  say {
    text  = "The second attempt reads an output, but it is the wrong attribute."
    notes = "The giver's plan is the test: it must not change any reader."
  }
  play "mistake.app-replaced" {}
  rewind {}
  say {
    text  = "The third attempt publishes exactly the value that the app used before."
    notes = "Ask who could read the payments state after this, and what else is in it. A data source needs less access."
  }
  play "solution.remote-state" {}
}
