grading = 2
minutes = 12
roots   = ["platform", "payments"]
open    = "platform/buckets.tf"

task = <<-EOT
  The payments team is taking over the receipts bucket, `random_id.receipts`.
  Move it from `platform/` to `payments/`, with every resource that configures
  it, and keep their addresses. The bucket must stay private and keep all its
  settings, and nothing may be destroyed or created again. Everything else
  stays where it is. Finish with an empty plan in both root modules.
EOT

takeaway = <<-EOT
  One real object is often several resources: a bucket has a policy and
  versioning, and a firewall has rules. Before a hand-over, search the giver's
  code for the object's address and its real name, and list these companions.
  The receiver needs an `import` block for each instance, and the giver needs a
  `removed` block for each resource. If you only delete a companion's block,
  Terraform destroys that setting, although the object itself survives.
EOT

on_cloud = {
  "random_id.receipts"                       = "On a real cloud, this would be the bucket with every customer's receipts, and they would be gone."
  "random_id.logs"                           = "On a real cloud, this would be the bucket with the access logs, and they would be gone."
  "terraform_data.receipts_policy"           = "On a real cloud, this would be the policy that keeps the receipts private, and the bucket would lose that protection."
  "terraform_data.logs_policy"               = "On a real cloud, this would be the policy that keeps the logs private, and the bucket would lose that protection."
  "terraform_data.audit_versioning"          = "On a real cloud, this would be the bucket's versioning, and a receipt that is overwritten afterwards could not be restored."
  "terraform_data.receipts_log_expiry"       = "On a real cloud, this would be the rule that deletes old logs, and personal data would be kept for too long."
  "payments:random_id.queue"                 = "On a real cloud, this would be the queue of payments that are waiting, and those payments would be lost."
  "payments:random_id.receipts"              = "On a real cloud, this would be the bucket with every customer's receipts, and they would be gone."
  "payments:terraform_data.receipts_policy"  = "On a real cloud, this would be the policy that keeps the receipts private, and the bucket would lose that protection."
  "payments:terraform_data.audit_versioning" = "On a real cloud, this would be the bucket's versioning, and a receipt that is overwritten afterwards could not be restored."
}

include "migrate-roots-hand-over" {
  moving        = concat(["random_id.receipts"], local.companions)
  receiver      = "payments"
  receiver_plan = root.payments.plan
}

locals {
  companions = ["terraform_data.receipts_policy", "terraform_data.audit_versioning"]

  lost_settings = [for a in local.companions : a if length(owners("platform:${a}")) == 0 || !kept("platform:${a}", "id")]
  changed_settings = [
    for a in local.companions : a
    if anytrue([for owner in owners("platform:${a}") : jsonencode(attr("${owner}:${a}", "input")) != jsonencode(was("platform:${a}", "input"))])
  ]

  settings_kept = alltrue([for a in local.companions : kept("platform:${a}", "input")])

  import_ids = {
    "random_id.receipts"              = "receipts-,${was("platform:random_id.receipts", "id")}"
    "terraform_data.receipts_policy"  = was("platform:terraform_data.receipts_policy", "id")
    "terraform_data.audit_versioning" = was("platform:terraform_data.audit_versioning", "id")
  }
  import_block  = { for a, id in local.import_ids : a => "import {\n  to = ${a}\n  id = \"${id}\"\n}\n" }
  import_blocks = join("\n", [for a in local.moving : local.import_block[a]])
}

check "still-private" {
  title     = "The bucket keeps all its settings"
  condition = length(local.lost_settings) == 0 && length(local.changed_settings) == 0 && local.settings_kept
  failure   = "Each setting of the bucket should be managed, with the values that it had at the start. That is not true of ${join(" and ", distinct(concat(local.lost_settings, local.changed_settings)))}."

  diagnosis {
    when    = length(local.lost_settings) > 0
    message = "No state holds the original ${join(" or ", local.lost_settings)}. If platform destroyed a setting, undo that step. If platform only forgot it, import it into payments."
  }
  diagnosis {
    when    = managed("payments:${local.changed_settings[0]}") && attr("payments:${local.changed_settings[0]}", "input") == null
    message = "payments has imported ${local.changed_settings[0]}, but its input is still empty. An apply has to set it, so do not list it in ignore_changes."
  }
  diagnosis {
    when    = length(local.changed_settings) > 0
    message = "The input of ${local.changed_settings[0]} should be ${jsonencode(was("platform:${local.changed_settings[0]}", "input"))}, but state has something else at that address. Undo the apply that set it. Then make the code match, and apply."
  }

  hints = [
    "The bucket's settings are separate resources, and they are not all in one file.",
    "If you delete a companion's block and write no `removed` block for it, Terraform destroys that setting.",
    "Undo any apply that destroyed or changed a setting. `terraform_data.receipts_policy` and `terraform_data.audit_versioning` must move with the bucket, each with the same `input`.",
  ]
}

check "received" {
  title     = "payments manages the bucket and settings"
  condition = length(local.not_received) == 0
  failure   = "The state of payments should hold the original bucket and every resource that configures it. It has ${length(local.moving) - length(local.not_received)} of them."

  diagnosis {
    when    = length(local.receiver_findings) > 0
    message = local.receiver_findings[0]
  }

  hints = [
    "Search every file in `platform/` for `random_id.receipts`. Which resources configure this bucket, and which only have a similar name?",
    "Three resources move. Each needs its resource block and an `import` block in `payments/`. `terraform state show` in `platform/` gives each `id`, and the bucket has a prefix.",
    "Import `random_id.receipts` with the id `receipts-,ID`. Import `terraform_data.receipts_policy` and `terraform_data.audit_versioning` by their `id`. Apply when the plan has three imports and creates nothing.",
  ]
}

check "released" {
  title     = "platform no longer manages them"
  condition = length(local.not_released) == 0
  failure   = "The bucket and the resources that configure it should no longer be in the state of platform, but at least one is still there."

  diagnosis {
    when    = length(local.giver_findings) > 0
    message = local.giver_findings[0]
  }

  hints = [
    "The giver has to forget everything that the receiver has imported.",
    "A `removed` block covers one resource. It does not cover the resources that refer to it.",
    "In `platform/`, replace each of the three resource blocks with a `removed` block that says `destroy = false`. Apply when the plan forgets three objects and destroys none.",
  ]
}

unchanged "others-untouched" {
  except = [for a in local.moving : "platform:${a}"]

  hints = [
    "The logs bucket and its own settings stay with `platform`.",
    "Read the `bucket` argument of each setting. A resource's name does not always tell you which bucket it configures.",
    "`terraform_data.receipts_log_expiry` configures the logs bucket, so it stays. Undo until this check passes.",
  ]
}

include "migrate-roots-nothing-pending" {}

showcase {
  title       = "The platform team destroys everything that it manages"
  unprotected = true

  say { text = "A year later, the platform team shuts down its old setup with `terraform destroy`." }
  tf "destroy" {
    dir    = "platform"
    expect = action(run, "random_id.logs") == "delete" && alltrue([for a in local.moving : action(run, a) == "none"])
  }
  say { text = "The logs bucket was destroyed. The receipts bucket, its policy and its versioning were not, because `payments` manages all three." }
}

solution "all-three" {
  title = "Hand over the bucket, its policy and its versioning"

  copy "edits/bucket" { to = "payments" }
  copy "edits/settings" { to = "payments" }
  write "payments/imports.tf" { content = local.import_blocks }
  tf "apply" {
    dir    = "payments"
    expect = same(keys(run.actions), local.moving)
    notes  = "Three imports. The two updates only record input, which an import of terraform_data cannot read."
  }
  remove "resource.random_id.receipts" { in = "platform" }
  remove "resource.terraform_data.receipts_policy" { in = "platform" }
  remove "resource.terraform_data.audit_versioning" { in = "platform" }
  copy "edits/giver" { to = "platform" }
  tf "apply" {
    dir    = "platform"
    expect = same(keys(run.actions), local.moving) && alltrue([for a in values(run.actions) : a == "forget"])
    notes  = "Three imports there, and three forgets here. A reviewer can compare the two lists."
  }
}

solution "commands" {
  title = "Use the state rm and import commands"

  tf "state rm" {
    dir  = "platform"
    args = local.moving
  }
  remove "resource.random_id.receipts" { in = "platform" }
  remove "resource.terraform_data.receipts_policy" { in = "platform" }
  remove "resource.terraform_data.audit_versioning" { in = "platform" }
  copy "edits/bucket" { to = "payments" }
  copy "edits/settings" { to = "payments" }
  tf "import random_id.receipts" {
    dir  = "payments"
    args = [local.import_ids["random_id.receipts"]]
  }
  tf "import terraform_data.receipts_policy" {
    dir  = "payments"
    args = [local.import_ids["terraform_data.receipts_policy"]]
  }
  tf "import terraform_data.audit_versioning" {
    dir  = "payments"
    args = [local.import_ids["terraform_data.audit_versioning"]]
  }
  tf "apply" { dir = "payments" }
}

solution "in-two-parts" {
  title = "Import all three, and forget the settings before the bucket"

  copy "edits/bucket" { to = "payments" }
  copy "edits/settings" { to = "payments" }
  write "payments/imports.tf" { content = local.import_blocks }
  tf "apply" { dir = "payments" }
  tf "state rm" {
    dir  = "platform"
    args = local.companions
  }
  remove "resource.terraform_data.receipts_policy" { in = "platform" }
  remove "resource.terraform_data.audit_versioning" { in = "platform" }
  remove "resource.random_id.receipts" { in = "platform" }
  copy "edits/giver-bucket" { to = "platform" }
  tf "apply" { dir = "platform" }
}

mistake "bucket-alone" {
  title = "Hand over the bucket, and delete the blocks that refer to it"
  fails = "still-private"
  notes = "The bucket and its contents survive, so the hand-over looks fine. Its policy and its versioning are gone."

  copy "edits/bucket" { to = "payments" }
  write "payments/imports.tf" { content = local.import_block["random_id.receipts"] }
  tf "apply" { dir = "payments" }
  remove "resource.random_id.receipts" { in = "platform" }
  remove "resource.terraform_data.receipts_policy" { in = "platform" }
  remove "resource.terraform_data.audit_versioning" { in = "platform" }
  copy "edits/giver-bucket" { to = "platform" }
  tf "apply" { dir = "platform" }
}

mistake "imported-and-deleted" {
  title = "Import all three, and write a removed block only for the bucket"
  fails = "still-private"
  notes = "The state of payments lists both settings, but platform has destroyed the real ones."

  copy "edits/bucket" { to = "payments" }
  copy "edits/settings" { to = "payments" }
  write "payments/imports.tf" { content = local.import_blocks }
  tf "apply" { dir = "payments" }
  remove "resource.random_id.receipts" { in = "platform" }
  remove "resource.terraform_data.receipts_policy" { in = "platform" }
  remove "resource.terraform_data.audit_versioning" { in = "platform" }
  copy "edits/giver-bucket" { to = "platform" }
  tf "apply" { dir = "platform" }
}

mistake "made-public" {
  title = "Import the policy under a block with another value"
  fails = "still-private"

  copy "edits/bucket" { to = "payments" }
  copy "edits/settings" { to = "payments" }
  write "payments/imports.tf" { content = local.import_blocks }
  replace "payments/receipts_settings.tf" {
    old = "public = false"
    new = "public = true"
  }
  tf "apply" { dir = "payments" }
}

mistake "public-for-a-while" {
  title = "Import the policy with another value, and then correct it"
  fails = "still-private"

  copy "edits/bucket" { to = "payments" }
  copy "edits/settings" { to = "payments" }
  write "payments/imports.tf" { content = local.import_blocks }
  replace "payments/receipts_settings.tf" {
    old = "public = false"
    new = "public = true"
  }
  tf "apply" { dir = "payments" }
  copy "edits/settings" { to = "payments" }
  tf "apply" { dir = "payments" }
}

mistake "input-ignored" {
  title = "Hide the update of the policy with ignore_changes"
  fails = "still-private"

  copy "edits/bucket" { to = "payments" }
  copy "edits/settings" { to = "payments" }
  write "payments/imports.tf" { content = local.import_blocks }
  set "resource.terraform_data.receipts_policy.lifecycle.ignore_changes" {
    in = "payments"
    to = "[input]"
  }
  tf "apply" { dir = "payments" }
}

mistake "settings-left-behind" {
  title = "Leave the settings in platform, with the bucket's name pasted in"
  fails = "received"

  copy "edits/bucket" { to = "payments" }
  write "payments/imports.tf" { content = local.import_block["random_id.receipts"] }
  tf "apply" { dir = "payments" }
  remove "resource.random_id.receipts" { in = "platform" }
  replace "platform/security.tf" {
    old = "random_id.receipts.hex"
    new = jsonencode(was("platform:random_id.receipts", "hex"))
  }
  replace "platform/compliance.tf" {
    old = "random_id.receipts.hex"
    new = jsonencode(was("platform:random_id.receipts", "hex"))
  }
  copy "edits/giver-bucket" { to = "platform" }
  tf "apply" { dir = "platform" }
}

mistake "settings-created" {
  title = "Import the bucket, and create its settings again"
  fails = "received"

  copy "edits/settings" { to = "payments" }
  copy "edits/bucket" { to = "payments" }
  write "payments/imports.tf" { content = local.import_block["random_id.receipts"] }
  tf "apply" { dir = "payments" }
}

mistake "no-prefix" {
  title = "Leave the prefix out of the import id"
  fails = "received"

  copy "edits/bucket" { to = "payments" }
  copy "edits/settings" { to = "payments" }
  write "payments/imports.tf" { content = local.import_blocks }
  replace "payments/imports.tf" {
    old = "receipts-,"
    new = ""
  }
  tf "apply" {
    dir    = "payments"
    expect = action(run, "random_id.receipts") == "replace"
  }
}

mistake "two-owners" {
  title = "Import all three, and stop there"
  fails = "released"

  copy "edits/bucket" { to = "payments" }
  copy "edits/settings" { to = "payments" }
  write "payments/imports.tf" { content = local.import_blocks }
  tf "apply" { dir = "payments" }
}

mistake "log-expiry-too" {
  title = "Also forget the setting that only has a similar name"
  fails = "others-untouched"

  tf "state rm terraform_data.receipts_log_expiry" { dir = "platform" }
  remove "resource.terraform_data.receipts_log_expiry" { in = "platform" }
}

mistake "giver-blocks-kept" {
  title = "Run state rm, and keep the giver's resource blocks"
  fails = "nothing-pending"

  copy "edits/bucket" { to = "payments" }
  copy "edits/settings" { to = "payments" }
  write "payments/imports.tf" { content = local.import_blocks }
  tf "apply" { dir = "payments" }
  tf "state rm" {
    dir  = "platform"
    args = local.moving
  }
}

scene "firewall-alone" {
  title = "Only the firewall's block is replaced"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" {
    dir   = "infra"
    quiet = true
  }
  delete "infra/existing.tf" { quiet = true }
  remove "resource.random_uuid.firewall" {
    in    = "infra"
    quiet = true
  }
  copy "edits/firewall-removed" {
    to    = "infra"
    quiet = true
  }
  tf "plan" {
    dir        = "infra"
    error_kind = "undeclared-resource"
  }
}

scene "rules-deleted" {
  title = "The rules' block is deleted too"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" {
    dir   = "infra"
    quiet = true
  }
  delete "infra/existing.tf" { quiet = true }
  remove "resource.random_uuid.firewall" {
    in    = "infra"
    quiet = true
  }
  copy "edits/firewall-removed" {
    to    = "infra"
    quiet = true
  }
  remove "resource.terraform_data.rule" {
    in    = "infra"
    quiet = true
  }
  tf "plan" {
    dir    = "infra"
    expect = action(run, "random_uuid.firewall") == "forget"
  }
}

scene "plain-name" {
  title = "A companion that has the id as plain text raises no error"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" {
    dir   = "infra"
    quiet = true
  }
  delete "infra/existing.tf" { quiet = true }
  replace "infra/main.tf" {
    old = "random_uuid.firewall.id"
    new = "\"5f0c1a52-7d3e-4b86-9a41-c2e8d6b7f013\""
  }
  remove "resource.random_uuid.firewall" {
    in    = "infra"
    quiet = true
  }
  copy "edits/firewall-removed" {
    to    = "infra"
    quiet = true
  }
  tf "plan" {
    dir    = "infra"
    expect = same(keys(run.actions), ["random_uuid.firewall"])
  }
}

scene "one-rule" {
  title = "One of two rules is imported"
  from  = "empty"

  copy "edits/firewall" {
    to    = "shop"
    quiet = true
  }
  copy "edits/https" { to = "shop" }
  tf "plan" { dir = "shop" }
}

scene "all-imported" {
  title = "The firewall and both rules are imported"
  from  = "empty"

  copy "edits/firewall" { to = "shop" }
  copy "edits/https" { to = "shop" }
  copy "edits/ssh" { to = "shop" }
  tf "apply" {
    dir = "shop"
    expect = alltrue([
      action(run, "random_uuid.firewall") == "import",
      action(run, "terraform_data.rule[\"ssh\"]") == "update",
      attr("shop:terraform_data.rule[\"https\"]", "id") == "rule-71",
    ])
  }
}

scene "prefix" {
  title = "A random_id is imported with and without its prefix"
  from  = "empty"

  write "shop/main.tf" {
    content = <<-EOT
      resource "random_id" "web" {
        count       = 2
        prefix      = "web-"
        byte_length = 4
      }

      import {
        to = random_id.web[0]
        id = "web-,p-9hUg"
      }

      import {
        to = random_id.web[1]
        id = "p-9hUg"
      }
    EOT
  }
  tf "plan" {
    dir    = "shop"
    expect = action(run, "random_id.web[0]") == "import" && action(run, "random_id.web[1]") == "replace"
  }
}

scene "keepers" {
  title = "An import cannot read keepers or triggers_replace"
  from  = "empty"

  copy "edits/firewall/imports.tf" { to = "shop/" }
  write "shop/main.tf" { content = "resource \"random_uuid\" \"firewall\" {\n  keepers = { region = \"eu\" }\n}\n" }
  write "shop/rule.tf" {
    content = <<-EOT
      resource "terraform_data" "rule" {
        triggers_replace = "ssh"
      }

      import {
        to = terraform_data.rule
        id = "rule-72"
      }
    EOT
  }
  tf "plan" {
    dir    = "shop"
    expect = action(run, "random_uuid.firewall") == "replace" && action(run, "terraform_data.rule") == "replace"
  }
  set "resource.terraform_data.rule.lifecycle.ignore_changes" {
    in = "shop"
    to = "[triggers_replace]"
  }
  set "resource.random_uuid.firewall.lifecycle.ignore_changes" {
    in = "shop"
    to = "[keepers]"
  }
  tf "apply" {
    dir    = "shop"
    expect = action(run, "random_uuid.firewall") == "import" && action(run, "terraform_data.rule") == "import"
  }
  replace "shop/main.tf" {
    old = "\"eu\""
    new = "\"us\""
  }
  tf "plan" {
    dir    = "shop"
    expect = run.empty
  }
}

scene "secret" {
  title = "Secrets are imported with the command, and state show hides only a sensitive one"
  from  = "empty"

  write "shop/main.tf" { content = "resource \"random_password\" \"admin\" {\n  length = 12\n}\n" }
  tf "import random_password.admin q7Lw2xVb9sKd" { dir = "shop" }
  tf "state show random_password.admin" {
    dir    = "shop"
    expect = !strcontains(run.output, "q7Lw2xVb9sKd") && strcontains(disk["shop/terraform.tfstate"], "q7Lw2xVb9sKd")
  }
  write "shop/token.tf" { content = "resource \"random_id\" \"token\" {\n  byte_length = 4\n}\n" }
  copy "edits/firewall/imports.tf" { to = "shop/" }
  write "shop/firewall.tf" { content = "resource \"random_uuid\" \"firewall\" {}\n" }
  tf "plan" {
    dir    = "shop"
    expect = action(run, "random_id.token") == "create"
  }
  tf "import random_id.token p-9hUg" { dir = "shop" }
  tf "state show random_id.token" {
    dir    = "shop"
    expect = strcontains(run.output, "p-9hUg")
  }
  tf "plan" {
    dir    = "shop"
    expect = length(run.actions) == 1 && action(run, "random_uuid.firewall") == "import"
  }
}

scene "one-instance" {
  title = "One rule is forgotten under a new name"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" {
    dir   = "infra"
    quiet = true
  }
  delete "infra/existing.tf" { quiet = true }
  replace "infra/main.tf" {
    old = ", \"ssh\""
    new = ""
  }
  write "infra/removed.tf" {
    content = <<-EOT
      moved {
        from = terraform_data.rule["ssh"]
        to   = terraform_data.ssh_rule
      }

      removed {
        from = terraform_data.ssh_rule

        lifecycle {
          destroy = false
        }
      }
    EOT
  }
  tf "plan" {
    dir    = "infra"
    expect = length(run.actions) == 1 && action(run, "terraform_data.ssh_rule") == "forget"
  }
}

scene "all-forgotten" {
  title = "The firewall and its rules are forgotten"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" {
    dir   = "infra"
    quiet = true
  }
  delete "infra/existing.tf" { quiet = true }
  remove "resource.random_uuid.firewall" {
    in    = "infra"
    quiet = true
  }
  copy "edits/firewall-removed" {
    to    = "infra"
    quiet = true
  }
  remove "resource.terraform_data.rule" {
    in    = "infra"
    quiet = true
  }
  copy "edits/rules-removed" { to = "infra" }
  tf "plan" {
    dir    = "infra"
    expect = same(values(run.actions), ["forget", "forget", "forget"]) && length(run.actions) == 3
  }
}

question "firewall-alone" {
  prompt = "The rules' block has not changed. What will the plan of `infra` do?"
  scene  = "firewall-alone"

  choice "a" {
    text  = "Forget the firewall and both rules"
    right = action(run, "terraform_data.rule[\"ssh\"]") == "forget"
    why   = "A `removed` block covers only the address in its `from`."
  }
  choice "b" {
    text  = "Forget the firewall, and keep the rules"
    right = run.ok && length(run.actions) == 1
    why   = "The rules read `random_uuid.firewall.id`, and that resource is no longer in the code."
  }
  choice "c" {
    text  = "Stop with an error"
    right = failed_as(run, "undeclared-resource")
    why   = "The rules refer to a resource that is no longer in the code."
  }
}

question "rules-deleted" {
  prompt = "What will the plan of `infra` do with the two rules?"
  scene  = "rules-deleted"

  choice "a" {
    text  = "Destroy them"
    right = action(run, "terraform_data.rule[\"ssh\"]") == "delete" && action(run, "terraform_data.rule[\"https\"]") == "delete"
    why   = "They are in state, they are not in the code, and no `removed` block names them."
  }
  choice "b" {
    text  = "Forget them, together with their firewall"
    right = action(run, "terraform_data.rule[\"ssh\"]") == "forget"
    why   = "Terraform does not know that the rules are part of the firewall. To Terraform, they are separate objects."
  }
  choice "c" {
    text  = "Refuse, because the firewall still uses them"
    right = !run.ok
    why   = "The rules depend on the firewall, but nothing depends on the rules."
  }
}

question "one-rule" {
  prompt = "What will the plan of `shop` do with the `ssh` rule?"
  scene  = "one-rule"

  choice "a" {
    text  = "Import it too"
    right = contains(["import", "update"], action(run, "terraform_data.rule[\"ssh\"]"))
    why   = "This `import` block names one instance, and has the id of one object."
  }
  choice "b" {
    text  = "Create a second `ssh` rule"
    right = action(run, "terraform_data.rule[\"ssh\"]") == "create"
    why   = "That instance is in the code, and nothing imports it. A real cloud may reject it as a duplicate."
  }
  choice "c" {
    text  = "Nothing"
    right = run.ok && action(run, "terraform_data.rule[\"ssh\"]") == "none"
    why   = "`for_each` asks for both rules, and the `ssh` rule is not in this state."
  }
}

demo {
  say {
    text  = "First, a small example. `infra/` has a firewall and two rules, each a separate resource instance. It is giving the firewall away."
    notes = "Ask how many resources one bucket takes in the room's own code. On AWS it is often four or five."
  }
  ask "rules-deleted" {}
  say {
    text  = "Now the task: the receipts bucket moves to `payments/`. The first attempt moves only the bucket."
    notes = "Two other blocks refer to the bucket. Deleting them is the quickest way to stop the errors."
  }
  play "mistake.bucket-alone" {}
  rewind {}
  say {
    text  = "This time we search for `random_id.receipts` first. It has two companions, in two other files."
    notes = "receipts_log_expiry has a similar name, but it configures the logs bucket, so it stays."
  }
  play "solution.all-three" {}
}
