grading = 2

task = <<-EOT
  {{ told }}
  A colleague has added the block `{{ address }}`, and has not applied it.
  Make that block manage what already exists, and apply. Terraform must not create a new key.
EOT

takeaway = <<-EOT
  An `import` block puts an existing object in state. Apply only when the plan
  imports it and changes nothing, because a difference in the code can replace it.
EOT

setup {
  copy "starter" {}
  tf "apply" {}
  copy "merged" {}
}

locals {
  ids = {{ ids }}
}

check "adopted" {
  title     = "Terraform manages what already existed"
  condition = alltrue([for address, id in local.ids : attr(address, "id") == id && spared(address)]) && plan.empty
  failure   = "State should hold each existing key at its address, and the plan should be empty. The plan would ${describe(plan)}."

  hints = [
    "Which block tells Terraform that an object exists already?",
    "An `import` block has `to`, the address, and `id`. Each instance needs one, and the resource block must match the object.",
    "Add an `import` block for each key, and make sure that `byte_length` is 8. Apply when the plan only imports. If you have made a new key, undo first.",
  ]
}

unchanged "others-untouched" {}

solution "import" {
  title = "Import, with code that matches"

  copy "imports.tf" {}
  set "resource.{{ address }}.byte_length" { to = "8" }
  tf "apply" {}
}

mistake "new-key" {
  title = "Apply the block as it is, and drop the other resource"
  fails = "adopted"

  remove "resource.local_file.{{ files[0].name }}" {}
  tf "apply" {}
}
