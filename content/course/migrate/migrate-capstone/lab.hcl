grading = 2
minutes = 25
roots   = ["platform", "storage"]
open    = "README.md"

task = <<-EOT
  Move the database and the invoices bucket from `platform/` to `storage/`, with
  all their settings and protection, at the same addresses. Destroy nothing.
  - Before you start, save platform's state as `platform/backup.tfstate`.
  - The app and the outputs of `platform/` must not change today. If `storage`
    ever replaces the database or the bucket, they must use the new one.
  - Apply here, in production, until both plans are empty.
  - Staging runs your code later (see `README.md`). It must get the same
    result, with its own objects.
EOT

takeaway = <<-EOT
  To split a root module, list what moves and what refers to it, and back
  up the states. The receiver imports and publishes outputs. Then the giver
  forgets and reads those outputs. Import ids differ in each environment, so put
  them in variables. Keep the `import` and `removed` blocks until every
  environment has applied them, and then delete them and those variables. Never
  go back by only reverting a commit that was applied: the receiver would destroy
  the objects. Move them back in the same way instead.
EOT

hints = [
  "Read the error, and note which root module it is in.",
  "When a block is deleted from `platform/`, every reference to it must change too. An output of `storage/` can be read only after it was applied there.",
  "Finish `storage/` first, with its outputs, and apply it. Then change each remaining reference in `platform/` to `data.terraform_remote_state.NAME.outputs.OUTPUT`.",
]

on_cloud = {
  "random_id.database"                            = "On a real cloud, this would be the shop's database, and every order in it would be gone."
  "terraform_data.nightly_backup"                 = "On a real cloud, this would be the database's backup schedule, and no new backups would be made."
  "module.invoices"                               = "On a real cloud, this would be the bucket with every invoice, and they would be gone."
  "module.invoices.terraform_data.policy"         = "On a real cloud, this would be the policy that keeps the invoices private, and the bucket would lose that protection."
  "module.assets"                                 = "On a real cloud, this would be part of the bucket that holds the shop's images, and pages could load without them."
  "random_pet.app"                                = "On a real cloud, this would be the shop's server, and customers could not order until the new one was ready."
  "storage:random_id.database"                    = "On a real cloud, this would be the shop's database, and every order in it would be gone."
  "storage:terraform_data.nightly_backup"         = "On a real cloud, this would be the database's backup schedule, and no new backups would be made."
  "storage:module.invoices"                       = "On a real cloud, this would be the bucket with every invoice, and they would be gone."
  "storage:module.invoices.terraform_data.policy" = "On a real cloud, this would be the policy that keeps the invoices private, and the bucket would lose that protection."
}

# Staging is applied first, so that its objects are real and have ids of their own.
setup {
  copy "starter" {}
  tf "get" { dir = "platform" }
  tf "apply -var-file=staging.tfvars" { dir = "platform" }
  write "staging/ids.txt" {
    content = "The id attribute of each resource in staging's platform state.\n\n${join("", [for a, r in state.resources : format("%-39s %s\n", a, r.id)])}"
  }
  move "platform/terraform.tfstate" { to = "staging/platform.tfstate" }
  delete "platform/terraform.tfstate.backup" {}
  tf "apply" { dir = "platform" }
  tf "apply" { dir = "storage" }
}

include "migrate-roots-hand-over" {
  moving        = concat([local.address.database, local.address.bucket], local.companions)
  receiver      = "storage"
  receiver_plan = root.storage.plan
}

probe "staging" {
  title = "Staging applies your code, first in storage and then in platform"
  from  = "empty"

  write "platform/terraform.tfstate" {
    content = baseline.disk["staging/platform.tfstate"]
    quiet   = true
  }
  tf "apply -var-file=staging.tfvars" {
    dir = "storage"
    as  = "storage"
  }
  tf "apply -var-file=staging.tfvars" { dir = "platform" }
}

probe "replaced" {
  title       = "storage replaces the database and the bucket, and then platform applies"
  unprotected = true

  tf "apply -replace=random_id.database -replace=module.invoices.random_id.this" {
    dir = "storage"
    as  = "storage"
  }
  tf "apply" { dir = "platform" }
}

probe "protected" {
  title = "storage plans to replace the database"

  tf "plan -replace=random_id.database" { dir = "storage" }
}

locals {
  address = {
    database = "random_id.database"
    backup   = "terraform_data.nightly_backup"
    bucket   = "module.invoices.random_id.this"
    policy   = "module.invoices.terraform_data.policy"
  }
  companions = [local.address.backup, local.address.policy]

  # A backup is a copy of platform's own state from when it held everything. Terraform's automatic copies do not count.
  lineage = jsondecode(baseline.disk["platform/terraform.tfstate"]).lineage
  backups = [
    for name, text in disk : name
    if !can(regex("^(platform|storage)/terraform\\.tfstate(\\.\\d+)?(\\.backup)?$", name)) && try(jsondecode(text).lineage, "") == local.lineage
    && alltrue([for a in local.moving : strcontains(text, was("platform:${a}", "id"))])
  ]

  changed_settings = [
    for a in local.companions : a
    if managed("storage:${a}") && jsonencode(attr("storage:${a}", "input")) != jsonencode(was("platform:${a}", "input"))
  ]

  new_database = try(probe.replaced.steps.storage.state.resources[local.address.database].hex, "none")
  new_bucket   = try(probe.replaced.steps.storage.state.resources[local.address.bucket].hex, "none")
  follows = {
    "the app's database"         = try(probe.replaced.state.resources["random_pet.app"].keepers.database, null) == local.new_database
    "the app's invoices bucket"  = try(probe.replaced.state.resources["random_pet.app"].keepers.invoices, null) == local.new_bucket
    "the output invoices_bucket" = try(probe.replaced.state.outputs.invoices_bucket, null) == local.new_bucket
  }
  left_behind = [for reader, follows in local.follows : reader if !follows]

  staging_had = {
    for r in jsondecode(baseline.disk["staging/platform.tfstate"]).resources :
    "${try("${r.module}.", "")}${r.type}.${r.name}" => r.instances[0].attributes
  }
  staging_got    = probe.staging.steps.storage.state.resources
  staging_lacks  = [for a in local.moving : a if try(local.staging_got[a].id, "") != local.staging_had[a].id]
  staging_shares = [for a in local.moving : a if try(local.staging_got[a].id, "") == was("platform:${a}", "id")]
  staging_alters = [for a in local.companions : a if try(jsonencode(local.staging_got[a].input), "") != jsonencode(local.staging_had[a].input.value)]
  staging_harms  = [for a in keys(local.staging_had) : a if action(probe.staging, a) != (contains(local.moving, a) ? "forget" : "none")]

  # What the scripts write: each environment's import ids, as the text of a map.
  ids = {
    production = { for name, a in local.address : name => was("platform:${a}", "id") }
    staging    = { for name, a in local.address : name => local.staging_had[a].id }
  }
  id_map = {
    for environment, id in local.ids : environment => <<-EOT
      {
        database = "${id.database}"
        backup   = "${id.backup}"
        bucket   = "${environment}-invoices-,${id.bucket}"
        policy   = "${id.policy}"
      }
    EOT
  }
}

check "backed-up" {
  title     = "platform's state was backed up first"
  condition = length(local.backups) > 0
  failure   = "platform/backup.tfstate should be a copy of platform's state from before the split, but ${exists("platform/backup.tfstate") ? "it is not" : "there is no such file"}."

  hints = [
    "A backup is useful only if you make it while `platform` still manages everything.",
    "`terraform state pull` prints the state. To save it in a file you need a shell: press `s` in the workbench.",
    "In `platform/`, run `terraform state pull > backup.tfstate`. If `platform` has already forgotten something, undo that step first.",
  ]
}

check "received" {
  title     = "storage manages the same objects"
  condition = length(local.not_received) == 0
  failure   = "The state of storage should hold the original database, the invoices bucket and their settings. It has ${length(local.moving) - length(local.not_received)} of these objects."

  diagnosis {
    when    = length(local.receiver_findings) > 0
    message = local.receiver_findings[0]
  }

  hints = [
    "Run `terraform state list` in `platform/`, and search its files for `random_id.database` and `module.invoices`. If something was destroyed, undo first.",
    "Four objects move: the database, its nightly backup, and the two resources in `module.invoices`. Each needs an `import` block, and the bucket has a prefix.",
    "Copy both resource blocks and the module call to `storage/`, and run `terraform init` there. Import each object by its `id`, but import `module.invoices.random_id.this` by `production-invoices-,ID`.",
  ]
}

check "same-settings" {
  title     = "The settings have their old values"
  condition = length(local.changed_settings) == 0 && alltrue([for a in local.companions : kept("platform:${a}", "input") if survived("platform:${a}", "storage:${a}")])
  failure   = "The backup schedule and the bucket's policy should keep the values that they had at the start, but one was changed."

  diagnosis {
    when    = length(local.changed_settings) > 0
    message = "In storage, the input of ${local.changed_settings[0]} should be ${jsonencode(was("platform:${local.changed_settings[0]}", "input"))}, but it is ${jsonencode(attr("storage:${local.changed_settings[0]}", "input"))}. If an apply set that value, undo it."
  }

  hints = [
    "The same code gives another result if a variable has another value.",
    "A variable's default may not be the value in use. Look in `platform/terraform.tfvars`.",
    "Undo the apply that changed the setting. Then declare `backup_days` in `storage/`, copy its values from both of platform's `.tfvars` files, and apply. Leave the bucket module as it was.",
  ]
}

check "still-protected" {
  title     = "storage cannot destroy the database"
  condition = failed_as(probe.protected, "prevent-destroy") && failed_with(probe.protected, "random_id.database")
  failure   = "storage should refuse a plan that replaces the database, but that plan would ${describe(probe.protected)}."

  diagnosis {
    when    = !managed("storage:random_id.database")
    message = "storage should protect the database as platform did, but storage does not manage it yet."
  }

  hints = [
    "Compare the database's block in `storage/` with the original one.",
    "`lifecycle` settings are in the code, so an import does not copy them.",
    "Add a `lifecycle` block with `prevent_destroy = true` to the database in `storage/`.",
  ]
}

check "released" {
  title     = "platform no longer manages them"
  condition = length(local.not_released) == 0
  failure   = "The database, the invoices bucket and their settings should no longer be in the state of platform, but at least one is still there."

  diagnosis {
    when    = length(local.giver_findings) > 0
    message = local.giver_findings[0]
  }

  hints = [
    "After `storage` has applied, `platform` has to forget everything that `storage` imported.",
    "Each resource block or module call that you delete needs a `removed` block. Change the readers in the same edit.",
    "Write `removed` blocks with `destroy = false` for `random_id.database`, `terraform_data.nightly_backup` and `module.invoices`. Apply when the plan forgets four objects and does nothing else.",
  ]
}

unchanged "others-untouched" {
  title  = "The app and everything else is untouched"
  except = [for a in local.moving : "platform:${a}"]

  hints = [
    "The app, the assets bucket and both outputs stay in `platform/`, exactly as they are.",
    "The app is replaced if any value in its `keepers` changes, even for one apply.",
    "Undo until this check passes. Publish `random_id.database.hex` and `module.invoices.name` in `storage/`, and apply there before you apply in `platform/`.",
  ]
}

check "app-follows" {
  title     = "The app would follow new objects"
  condition = length(local.left_behind) == 0
  failure   = "In a copy, storage replaced the database and the bucket, and then platform applied. Every reader should then use the new objects, but these do not: ${join(", ", local.left_behind)}."

  diagnosis {
    when    = !managed("storage:random_id.database") || !managed("storage:module.invoices.random_id.this")
    message = "The app should follow the database and the bucket that storage manages, but storage does not manage both yet."
  }

  hints = [
    "A pasted value does not change when `storage` replaces an object.",
    "`storage/` publishes the two values, and `platform/` reads them. The app is not the only reader.",
    "Add two outputs to `storage/`, and apply. Read them in `platform/` with `terraform_remote_state`, both in the app's `keepers` and in the output `invoices_bucket`.",
  ]
}

check "staging-imports" {
  title     = "Staging would import its own objects"
  condition = length(local.staging_lacks) == 0 && length(local.staging_alters) == 0
  failure   = "In staging, storage should import staging's own objects, unchanged. That would not happen for ${join(", ", distinct(concat(local.staging_lacks, local.staging_alters)))}."

  diagnosis {
    when    = length(local.staging_got) == 0
    message = "In staging, storage should import staging's own objects, but the code in storage/ would manage nothing."
  }
  diagnosis {
    when    = length(local.staging_shares) > 0
    message = "Staging would import production's ${local.staging_shares[0]}, and could then destroy it. Each environment needs its own import ids."
  }
  diagnosis {
    when    = length(local.staging_lacks) > 0 && action(probe.staging.steps.storage, local.staging_lacks[0]) == "create"
    message = "Staging would create a new ${local.staging_lacks[0]}, because no import block names it. Staging gets only your code, so the block has to stay in the code."
  }
  diagnosis {
    when    = length(local.staging_lacks) == 0
    message = "In staging, the input of ${local.staging_alters[0]} should stay ${jsonencode(local.staging_had[local.staging_alters[0]].input.value)}, but it would become ${jsonencode(local.staging_got[local.staging_alters[0]].input)}."
  }

  hints = [
    "Staging's objects have different ids from production's. `staging/ids.txt` lists them, and `README.md` says how staging runs.",
    "Keep the `import` blocks, and take each `id` from a variable. Any value that is missing from `staging.tfvars` comes from `terraform.tfvars`, which is production's.",
    "Put production's ids in `storage/terraform.tfvars` and staging's in `storage/staging.tfvars`. Staging's bucket needs `staging-invoices-,ID`, and staging has its own `backup_days`.",
  ]
}

check "staging-forgets" {
  title     = "Staging's platform would only forget"
  condition = length(local.staging_harms) == 0
  failure   = "In staging, platform should forget the objects that move and change nothing else, but it would ${describe(probe.staging)}."

  hints = [
    "In staging, the state of `platform` still holds everything. Staging gets only your code.",
    "Staging needs the `removed` blocks, so they must stay. Its app must get staging's own values from `storage`.",
    "Keep a `removed` block with `destroy = false` for the database, the nightly backup and `module.invoices`. If staging's app would be replaced, check staging's import ids, and look for pasted values.",
  ]
}

include "migrate-roots-nothing-pending" {}

showcase {
  title = "Staging applies your code"
  from  = "empty"

  write "platform/terraform.tfstate" {
    content = baseline.disk["staging/platform.tfstate"]
    quiet   = true
  }
  say { text = "In staging, `platform` still manages everything. The pipeline applies `storage` first." }
  tf "apply -var-file=staging.tfvars" {
    dir    = "storage"
    expect = alltrue([for a in local.moving : attr("storage:${a}", "id") == local.staging_had[a].id])
  }
  say { text = "`storage` has imported staging's own four objects. Next, the pipeline applies `platform`." }
  tf "apply -var-file=staging.tfvars" {
    dir    = "platform"
    expect = alltrue([for a in local.moving : action(run, a) == "forget"]) && action(run, "random_pet.app") == "none"
  }
  say { text = "`platform` forgot them, and the app did not change. When the real staging has done the same, you can delete the `import` and `removed` blocks." }
}

solution "runbook" {
  title = "Back up, import in storage, and then forget in platform"

  say { text = "First, back up the state: `terraform -chdir=platform state pull > platform/backup.tfstate`." }
  write "platform/backup.tfstate" {
    content = disk["platform/terraform.tfstate"]
    quiet   = true
  }
  copy "edits/storage" { to = "storage" }
  tf "get" { dir = "storage" }
  copy "edits/imports" { to = "storage" }
  append "storage/terraform.tfvars" { content = "import_ids = ${local.id_map.production}" }
  append "storage/staging.tfvars" { content = "import_ids = ${local.id_map.staging}" }
  tf "apply" {
    dir    = "storage"
    expect = same(keys(run.actions), local.moving)
    notes  = "Four imports. The two updates only record input. To cancel now, storage would have to forget all four."
  }
  remove "resource.random_id.database" { in = "platform" }
  remove "module.invoices" { in = "platform" }
  delete "platform/operations.tf" {}
  copy "edits/platform" { to = "platform" }
  replace "platform/main.tf" {
    old = "random_id.database.hex"
    new = "data.terraform_remote_state.storage.outputs.database"
  }
  replace "platform/main.tf" {
    old = "module.invoices.name"
    new = "data.terraform_remote_state.storage.outputs.invoices"
  }
  replace "platform/outputs.tf" {
    old = "module.invoices.name"
    new = "data.terraform_remote_state.storage.outputs.invoices"
  }
  tf "apply" {
    dir    = "platform"
    expect = same(keys(run.actions), local.moving) && alltrue([for a in values(run.actions) : a == "forget"])
    notes  = "Four forgets, and the app is not in the plan. The blocks stay until staging has applied them."
  }
}

solution "ids-in-locals" {
  title = "Keep the ids in a map by environment, and run state rm here"

  write "backups/platform.json" { content = disk["platform/terraform.tfstate"] }
  tf "state rm random_id.database terraform_data.nightly_backup module.invoices" { dir = "platform" }
  copy "edits/storage" { to = "storage" }
  tf "get" { dir = "storage" }
  copy "edits/imports" { to = "storage" }
  remove "variable.import_ids" { in = "storage" }
  replace "storage/imports.tf" {
    old = "var.import_ids"
    new = "local.import_ids[var.environment]"
  }
  write "storage/ids.tf" {
    content = "locals {\n  import_ids = {\nproduction = ${local.id_map.production}staging = ${local.id_map.staging}  }\n}\n"
  }
  tf "apply" { dir = "storage" }
  remove "resource.random_id.database" { in = "platform" }
  remove "module.invoices" { in = "platform" }
  delete "platform/operations.tf" {}
  copy "edits/platform" { to = "platform" }
  replace "platform/main.tf" {
    old = "random_id.database.hex"
    new = "data.terraform_remote_state.storage.outputs.database"
  }
  replace "platform/main.tf" {
    old = "module.invoices.name"
    new = "data.terraform_remote_state.storage.outputs.invoices"
  }
  replace "platform/outputs.tf" {
    old = "module.invoices.name"
    new = "data.terraform_remote_state.storage.outputs.invoices"
  }
}

mistake "production-ids" {
  title = "Use production's import ids everywhere"
  fails = "staging-imports"
  notes = "Production is perfect. Next week staging imports production's database, and its next clean-up could destroy it."

  write "platform/backup.tfstate" {
    content = disk["platform/terraform.tfstate"]
    quiet   = true
  }
  copy "edits/storage" { to = "storage" }
  tf "get" { dir = "storage" }
  copy "edits/imports" { to = "storage" }
  append "storage/terraform.tfvars" { content = "import_ids = ${local.id_map.production}" }
  tf "apply" { dir = "storage" }
  remove "resource.random_id.database" { in = "platform" }
  remove "module.invoices" { in = "platform" }
  delete "platform/operations.tf" {}
  copy "edits/platform" { to = "platform" }
  replace "platform/main.tf" {
    old = "random_id.database.hex"
    new = "data.terraform_remote_state.storage.outputs.database"
  }
  replace "platform/main.tf" {
    old = "module.invoices.name"
    new = "data.terraform_remote_state.storage.outputs.invoices"
  }
  replace "platform/outputs.tf" {
    old = "module.invoices.name"
    new = "data.terraform_remote_state.storage.outputs.invoices"
  }
  tf "apply" { dir = "platform" }
}

mistake "no-backup" {
  title = "Split with no backup"
  fails = "backed-up"

  copy "edits/storage" { to = "storage" }
  tf "get" { dir = "storage" }
  copy "edits/imports" { to = "storage" }
  append "storage/terraform.tfvars" { content = "import_ids = ${local.id_map.production}" }
  append "storage/staging.tfvars" { content = "import_ids = ${local.id_map.staging}" }
  tf "apply" { dir = "storage" }
  remove "resource.random_id.database" { in = "platform" }
  remove "module.invoices" { in = "platform" }
  delete "platform/operations.tf" {}
  copy "edits/platform" { to = "platform" }
  replace "platform/main.tf" {
    old = "random_id.database.hex"
    new = "data.terraform_remote_state.storage.outputs.database"
  }
  replace "platform/main.tf" {
    old = "module.invoices.name"
    new = "data.terraform_remote_state.storage.outputs.invoices"
  }
  replace "platform/outputs.tf" {
    old = "module.invoices.name"
    new = "data.terraform_remote_state.storage.outputs.invoices"
  }
  tf "apply" { dir = "platform" }
}

mistake "late-backup" {
  title = "Make the backup after platform has forgotten the database"
  fails = "backed-up"

  tf "state rm random_id.database" { dir = "platform" }
  write "platform/backup.tfstate" {
    content = disk["platform/terraform.tfstate"]
    quiet   = true
  }
}

mistake "no-imports" {
  title = "Apply storage before writing the import blocks"
  fails = "received"

  copy "edits/storage" { to = "storage" }
  tf "get" { dir = "storage" }
  tf "apply" { dir = "storage" }
}

mistake "companion-deleted" {
  title = "Write no removed block for the nightly backup"
  fails = "received"

  copy "edits/storage" { to = "storage" }
  tf "get" { dir = "storage" }
  copy "edits/imports" { to = "storage" }
  append "storage/terraform.tfvars" { content = "import_ids = ${local.id_map.production}" }
  append "storage/staging.tfvars" { content = "import_ids = ${local.id_map.staging}" }
  tf "apply" { dir = "storage" }
  remove "resource.random_id.database" { in = "platform" }
  remove "module.invoices" { in = "platform" }
  delete "platform/operations.tf" {}
  copy "edits/platform" { to = "platform" }
  replace "platform/main.tf" {
    old = "random_id.database.hex"
    new = "data.terraform_remote_state.storage.outputs.database"
  }
  replace "platform/main.tf" {
    old = "module.invoices.name"
    new = "data.terraform_remote_state.storage.outputs.invoices"
  }
  replace "platform/outputs.tf" {
    old = "module.invoices.name"
    new = "data.terraform_remote_state.storage.outputs.invoices"
  }
  replace "platform/removed.tf" {
    old = "removed {\n  from = terraform_data.nightly_backup\n\n  lifecycle {\n    destroy = false\n  }\n}\n"
    new = ""
  }
  tf "apply" { dir = "platform" }
}

mistake "reverted" {
  title = "Cancel the move by reverting the code in storage"
  fails = "received"
  notes = "prevent_destroy was deleted with its block, so nothing stops this apply."

  copy "edits/storage" { to = "storage" }
  tf "get" { dir = "storage" }
  copy "edits/imports" { to = "storage" }
  append "storage/terraform.tfvars" { content = "import_ids = ${local.id_map.production}" }
  append "storage/staging.tfvars" { content = "import_ids = ${local.id_map.staging}" }
  tf "apply" { dir = "storage" }
  delete "storage/main.tf" {}
  delete "storage/imports.tf" {}
  delete "storage/outputs.tf" {}
  tf "apply" {
    dir    = "storage"
    expect = action(run, "random_id.database") == "delete"
  }
}

mistake "default-backup-days" {
  title = "Copy the variable, and not production's value"
  fails = "same-settings"

  copy "edits/storage" { to = "storage" }
  tf "get" { dir = "storage" }
  copy "edits/imports" { to = "storage" }
  append "storage/terraform.tfvars" { content = "import_ids = ${local.id_map.production}" }
  append "storage/staging.tfvars" { content = "import_ids = ${local.id_map.staging}" }
  replace "storage/terraform.tfvars" {
    old = "backup_days = 35\n"
    new = ""
  }
  tf "apply" { dir = "storage" }
}

mistake "backup-days-corrected" {
  title = "Apply with the variable's default, and then correct it"
  fails = "same-settings"

  copy "edits/storage" { to = "storage" }
  tf "get" { dir = "storage" }
  copy "edits/imports" { to = "storage" }
  append "storage/terraform.tfvars" { content = "import_ids = ${local.id_map.production}" }
  append "storage/staging.tfvars" { content = "import_ids = ${local.id_map.staging}" }
  tf "apply -var backup_days=7" { dir = "storage" }
  tf "apply" { dir = "storage" }
}

mistake "staging-backup-days" {
  title = "Copy production's value, and not staging's"
  fails = "staging-imports"

  copy "edits/storage" { to = "storage" }
  tf "get" { dir = "storage" }
  copy "edits/imports" { to = "storage" }
  append "storage/terraform.tfvars" { content = "import_ids = ${local.id_map.production}" }
  append "storage/staging.tfvars" { content = "import_ids = ${local.id_map.staging}" }
  tf "apply" { dir = "storage" }
  replace "storage/staging.tfvars" {
    old = "backup_days = 3\n"
    new = ""
  }
}

mistake "unprotected" {
  title = "Do not copy prevent_destroy"
  fails = "still-protected"

  copy "edits/storage" { to = "storage" }
  tf "get" { dir = "storage" }
  copy "edits/imports" { to = "storage" }
  append "storage/terraform.tfvars" { content = "import_ids = ${local.id_map.production}" }
  append "storage/staging.tfvars" { content = "import_ids = ${local.id_map.staging}" }
  tf "apply" { dir = "storage" }
  remove "resource.random_id.database.lifecycle" { in = "storage" }
}

mistake "two-owners" {
  title = "Apply storage, and not platform"
  fails = "released"

  copy "edits/storage" { to = "storage" }
  tf "get" { dir = "storage" }
  copy "edits/imports" { to = "storage" }
  append "storage/terraform.tfvars" { content = "import_ids = ${local.id_map.production}" }
  append "storage/staging.tfvars" { content = "import_ids = ${local.id_map.staging}" }
  tf "apply" { dir = "storage" }
  remove "resource.random_id.database" { in = "platform" }
  remove "module.invoices" { in = "platform" }
  delete "platform/operations.tf" {}
  copy "edits/platform" { to = "platform" }
  replace "platform/main.tf" {
    old = "random_id.database.hex"
    new = "data.terraform_remote_state.storage.outputs.database"
  }
  replace "platform/main.tf" {
    old = "module.invoices.name"
    new = "data.terraform_remote_state.storage.outputs.invoices"
  }
  replace "platform/outputs.tf" {
    old = "module.invoices.name"
    new = "data.terraform_remote_state.storage.outputs.invoices"
  }
}

mistake "platform-first" {
  title = "Change platform before storage has applied"
  fails = "plans"

  copy "edits/storage" { to = "storage" }
  tf "get" { dir = "storage" }
  copy "edits/imports" { to = "storage" }
  append "storage/terraform.tfvars" { content = "import_ids = ${local.id_map.production}" }
  append "storage/staging.tfvars" { content = "import_ids = ${local.id_map.staging}" }
  remove "resource.random_id.database" { in = "platform" }
  remove "module.invoices" { in = "platform" }
  delete "platform/operations.tf" {}
  copy "edits/platform" { to = "platform" }
  replace "platform/main.tf" {
    old = "random_id.database.hex"
    new = "data.terraform_remote_state.storage.outputs.database"
  }
  replace "platform/main.tf" {
    old = "module.invoices.name"
    new = "data.terraform_remote_state.storage.outputs.invoices"
  }
  replace "platform/outputs.tf" {
    old = "module.invoices.name"
    new = "data.terraform_remote_state.storage.outputs.invoices"
  }
}

mistake "platform-first-with-default" {
  title = "Apply platform first, with try() to hide the missing outputs"
  fails = "others-untouched"

  remove "resource.random_id.database" { in = "platform" }
  remove "module.invoices" { in = "platform" }
  delete "platform/operations.tf" {}
  copy "edits/platform" { to = "platform" }
  replace "platform/main.tf" {
    old = "random_id.database.hex"
    new = "data.terraform_remote_state.storage.outputs.database"
  }
  replace "platform/main.tf" {
    old = "module.invoices.name"
    new = "data.terraform_remote_state.storage.outputs.invoices"
  }
  replace "platform/outputs.tf" {
    old = "module.invoices.name"
    new = "data.terraform_remote_state.storage.outputs.invoices"
  }
  replace "platform/main.tf" {
    old = "data.terraform_remote_state.storage.outputs.database"
    new = "try(data.terraform_remote_state.storage.outputs.database, \"\")"
  }
  replace "platform/main.tf" {
    old = "data.terraform_remote_state.storage.outputs.invoices"
    new = "try(data.terraform_remote_state.storage.outputs.invoices, \"\")"
  }
  replace "platform/outputs.tf" {
    old = "data.terraform_remote_state.storage.outputs.invoices"
    new = "try(data.terraform_remote_state.storage.outputs.invoices, \"\")"
  }
  tf "apply" { dir = "platform" }
}

mistake "output-pasted" {
  title = "Paste the bucket's name into platform's output"
  fails = "app-follows"

  copy "edits/storage" { to = "storage" }
  tf "get" { dir = "storage" }
  copy "edits/imports" { to = "storage" }
  append "storage/terraform.tfvars" { content = "import_ids = ${local.id_map.production}" }
  append "storage/staging.tfvars" { content = "import_ids = ${local.id_map.staging}" }
  tf "apply" { dir = "storage" }
  remove "resource.random_id.database" { in = "platform" }
  remove "module.invoices" { in = "platform" }
  delete "platform/operations.tf" {}
  copy "edits/platform" { to = "platform" }
  replace "platform/main.tf" {
    old = "random_id.database.hex"
    new = "data.terraform_remote_state.storage.outputs.database"
  }
  replace "platform/main.tf" {
    old = "module.invoices.name"
    new = "data.terraform_remote_state.storage.outputs.invoices"
  }
  replace "platform/outputs.tf" {
    old = "module.invoices.name"
    new = "data.terraform_remote_state.storage.outputs.invoices"
  }
  set "output.invoices_bucket.value" {
    in = "platform"
    to = jsonencode(was("platform:module.invoices.random_id.this", "hex"))
  }
  tf "apply" { dir = "platform" }
}

mistake "imports-deleted-too-soon" {
  title = "Delete the import blocks before staging has run"
  fails = "staging-imports"

  copy "edits/storage" { to = "storage" }
  tf "get" { dir = "storage" }
  copy "edits/imports" { to = "storage" }
  append "storage/terraform.tfvars" { content = "import_ids = ${local.id_map.production}" }
  append "storage/staging.tfvars" { content = "import_ids = ${local.id_map.staging}" }
  tf "apply" { dir = "storage" }
  write "storage/imports.tf" { content = "variable \"import_ids\" {}\n" }
}

mistake "removed-deleted-too-soon" {
  title = "Delete the removed blocks before staging has run"
  fails = "staging-forgets"
  notes = "Nothing changes in production. In staging, platform destroys the database that storage has just imported."

  copy "edits/storage" { to = "storage" }
  tf "get" { dir = "storage" }
  copy "edits/imports" { to = "storage" }
  append "storage/terraform.tfvars" { content = "import_ids = ${local.id_map.production}" }
  append "storage/staging.tfvars" { content = "import_ids = ${local.id_map.staging}" }
  tf "apply" { dir = "storage" }
  remove "resource.random_id.database" { in = "platform" }
  remove "module.invoices" { in = "platform" }
  delete "platform/operations.tf" {}
  copy "edits/platform" { to = "platform" }
  replace "platform/main.tf" {
    old = "random_id.database.hex"
    new = "data.terraform_remote_state.storage.outputs.database"
  }
  replace "platform/main.tf" {
    old = "module.invoices.name"
    new = "data.terraform_remote_state.storage.outputs.invoices"
  }
  replace "platform/outputs.tf" {
    old = "module.invoices.name"
    new = "data.terraform_remote_state.storage.outputs.invoices"
  }
  tf "apply" { dir = "platform" }
  delete "platform/removed.tf" {}
}

mistake "not-applied" {
  title = "Write the code in storage, and do not apply it"
  fails = "nothing-pending"

  copy "edits/storage" { to = "storage" }
  tf "get" { dir = "storage" }
  copy "edits/imports" { to = "storage" }
  append "storage/terraform.tfvars" { content = "import_ids = ${local.id_map.production}" }
  append "storage/staging.tfvars" { content = "import_ids = ${local.id_map.staging}" }
}

scene "protection" {
  title = "prevent_destroy stops an import that replaces, and does not follow the object"
  from  = "empty"

  copy "example" {}
  set "resource.random_integer.port.lifecycle.prevent_destroy" {
    in = "infra"
    to = "true"
  }
  tf "apply" { dir = "infra" }
  copy "edits/port" { to = "shop" }
  copy "edits/port-import" { to = "shop" }
  set "resource.random_integer.port.lifecycle.prevent_destroy" {
    in = "shop"
    to = "true"
  }
  set "resource.random_integer.port.max" {
    in = "shop"
    to = "9999"
  }
  tf "plan" {
    dir        = "shop"
    error_kind = "prevent-destroy"
  }
  remove "resource.random_integer.port.lifecycle" { in = "shop" }
  tf "plan" {
    dir    = "shop"
    expect = action(run, "random_integer.port") == "replace"
  }
  delete "infra/*.tf" {}
  copy "edits/port-removed" { to = "infra" }
  tf "plan" {
    dir    = "infra"
    expect = action(run, "random_integer.port") == "forget"
  }
}

scene "module" {
  title = "A resource in a module is imported, and the module is forgotten"
  from  = "empty"

  copy "edits/port" { to = "listener" }
  write "shop/main.tf" {
    content = <<-EOT
      module "listener" {
        source = "../listener"
      }

      import {
        to = module.listener.random_integer.port
        id = "8443,8000,8999"
      }
    EOT
  }
  tf "get" { dir = "shop" }
  tf "apply" {
    dir    = "shop"
    expect = action(run, "module.listener.random_integer.port") == "import"
  }
  write "shop/main.tf" { content = "removed {\n  from = module.listener\n\n  lifecycle {\n    destroy = false\n  }\n}\n" }
  tf "plan" {
    dir    = "shop"
    expect = action(run, "module.listener.random_integer.port") == "forget"
  }
}

scene "staging" {
  title = "Staging applies an import block with production's id"
  from  = "empty"

  copy "edits/port" {
    to    = "shop"
    quiet = true
  }
  copy "edits/port-import" { to = "shop" }
  tf "apply" { dir = "shop" }
}

scene "own-ids" {
  title = "The import id comes from a variable"
  from  = "empty"

  copy "edits/port" { to = "shop" }
  write "shop/imports.tf" {
    content = <<-EOT
      variable "port_import_id" {
        type = string
      }

      import {
        to = random_integer.port
        id = var.port_import_id
      }
    EOT
  }
  write "shop/terraform.tfvars" { content = "port_import_id = \"8443,8000,8999\"\n" }
  write "shop/staging.tfvars" { content = "port_import_id = \"8100,8000,8999\"\n" }
  tf "apply -var-file=staging.tfvars" {
    dir    = "shop"
    expect = attr("shop:random_integer.port", "result") == 8100
  }
}

scene "id-map" {
  title = "One import block imports each instance, with ids from a map"
  from  = "empty"

  write "shop/main.tf" { content = "resource \"terraform_data\" \"rule\" {\n  for_each = toset([\"https\", \"ssh\"])\n}\n" }
  write "shop/imports.tf" {
    content = <<-EOT
      variable "rule_import_ids" {
        type = map(string)
      }

      import {
        for_each = var.rule_import_ids
        to       = terraform_data.rule[each.key]
        id       = each.value
      }
    EOT
  }
  write "shop/staging.tfvars" { content = "rule_import_ids = { https = \"rule-71\", ssh = \"rule-72\" }\n" }
  tf "apply -var-file=staging.tfvars" {
    dir    = "shop"
    expect = attr("shop:terraform_data.rule[\"https\"]", "id") == "rule-71" && attr("shop:terraform_data.rule[\"ssh\"]", "id") == "rule-72"
  }
  delete "shop/imports.tf" {}
  delete "shop/staging.tfvars" {}
  tf "plan" {
    dir    = "shop"
    expect = run.empty
  }
}

scene "reverted" {
  title = "The receiver's commit is reverted after the import"
  from  = "empty"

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
  write "shop/main.tf" {
    content = "terraform {}\n"
    quiet   = true
  }
  delete "shop/imports.tf" { quiet = true }
  tf "plan" { dir = "shop" }
}

scene "cancelled" {
  title = "The receiver forgets what it imported"
  from  = "empty"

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
  delete "shop/*.tf" {}
  copy "edits/port-removed" { to = "shop" }
  tf "plan" {
    dir    = "shop"
    expect = action(run, "random_integer.port") == "forget"
  }
}

scene "reverted-giver" {
  title = "The giver's commit is reverted after the forget"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" {
    dir   = "infra"
    quiet = true
  }
  delete "infra/existing.tf" { quiet = true }
  tf "state rm random_integer.port" {
    dir   = "infra"
    quiet = true
  }
  tf "plan" { dir = "infra" }
}

scene "handed-back" {
  title = "The giver imports what it forgot"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" {
    dir   = "infra"
    quiet = true
  }
  delete "infra/existing.tf" { quiet = true }
  tf "state rm random_integer.port" {
    dir   = "infra"
    quiet = true
  }
  copy "edits/port-import" { to = "infra" }
  tf "plan" {
    dir    = "infra"
    expect = action(run, "random_integer.port") == "import"
  }
}

scene "pushed" {
  title = "The backup is pushed over a newer state"
  from  = "empty"

  write "infra/other.tf" { content = "resource \"terraform_data\" \"other\" {}\n" }
  copy "example" { quiet = true }
  tf "apply" {
    dir   = "infra"
    quiet = true
  }
  delete "infra/existing.tf" { quiet = true }
  write "infra/backup.tfstate" { content = disk["infra/terraform.tfstate"] }
  tf "state rm random_integer.port" { dir = "infra" }
  tf "state push backup.tfstate" {
    dir      = "infra"
    may_fail = true
    expect   = !run.ok
  }
  tf "state push -force backup.tfstate" {
    dir    = "infra"
    expect = attr("infra:random_integer.port", "result") == 8443
  }
}

scene "too-soon" {
  title = "A late environment gets the code without the blocks"
  from  = "empty"

  copy "example" { quiet = true }
  tf "apply" {
    dir   = "infra"
    quiet = true
  }
  delete "infra/existing.tf" { quiet = true }
  copy "edits/port" { to = "shop" }
  tf "plan" {
    dir    = "shop"
    expect = action(run, "random_integer.port") == "create"
  }
  write "infra/main.tf" { content = "terraform {}\n" }
  tf "plan" {
    dir    = "infra"
    expect = action(run, "random_integer.port") == "delete"
  }
}

question "staging" {
  prompt = "Which port will be in staging's `shop` state?"
  scene  = "staging"

  choice "a" {
    text  = "8100, staging's own port"
    right = try(run.state.resources["random_integer.port"].result, 0) == 8100
    why   = "Nothing in this code mentions 8100, and `shop` does not read the giver's state."
  }
  choice "b" {
    text  = "None: the import fails"
    right = !run.ok
    why   = "The id is valid. On a real cloud, it would fail if staging had no access to production, but do not rely on that."
  }
  choice "c" {
    text  = "8443, production's port"
    right = try(run.state.resources["random_integer.port"].result, 0) == 8443
    why   = "An import id names one real object, in whichever environment the code runs."
  }
}

question "reverted" {
  prompt = "What will the plan of `shop` do with the port?"
  scene  = "reverted"

  choice "a" {
    text  = "Destroy it"
    right = action(run, "random_integer.port") == "delete"
    why   = "The port is in the state of `shop` and not in its code. It does not matter that it was imported."
  }
  choice "b" {
    text  = "Undo the import, and keep the port"
    right = action(run, "random_integer.port") == "forget"
    why   = "State does not record that an object was imported. Terraform treats it like any other object."
  }
  choice "c" {
    text  = "Nothing"
    right = run.empty
    why   = "The import was applied, so the port is still in the state of `shop`."
  }
}

question "reverted-giver" {
  prompt = "What will the plan of `infra` do?"
  scene  = "reverted-giver"

  choice "a" {
    text  = "Manage port 8443 again"
    right = run.empty || action(run, "random_integer.port") == "import"
    why   = "The state of `infra` has no record of that port. It would need an `import` block."
  }
  choice "b" {
    text  = "Create a new port"
    right = action(run, "random_integer.port") == "create"
    why   = "The block is in the code and not in state. With a database, you would get a new, empty one."
  }
  choice "c" {
    text  = "Fail, because `shop` owns the port"
    right = !run.ok
    why   = "`infra` does not know what the state of `shop` holds."
  }
}

demo {
  say {
    text  = "`platform/` has grown too large. The database and the invoices bucket move to `storage/`, and staging runs the same code next week."
    notes = "Ask the room to make the inventory: four objects move, and the app and one output read them."
  }
  say {
    text  = "First, a small example. In production, `shop/` has imported port 8443. Staging's port is 8100, and staging now gets the same code."
    notes = "Ask where the room's import ids are written today."
  }
  ask "staging" {}
  say {
    text  = "Back to the task. The first attempt does everything right in production, but it has only production's import ids."
    notes = "Every check on production passes. Only the run in staging shows the problem."
  }
  play "mistake.production-ids" {}
  rewind {}
  ask "reverted" {}
  say {
    text  = "Now the whole runbook, with import ids for each environment."
    notes = "Stop after each apply, and ask how the room would go back from there."
  }
  play "solution.runbook" {}
}
