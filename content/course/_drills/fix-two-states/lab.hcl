grading = 2
roots   = ["platform", "product"]

task = <<-EOT
  The platform team hands {{ what }} over to the product team.
  Make `product` the only owner. Keep each address, and destroy nothing. Apply in both root modules.
EOT

takeaway = <<-EOT
  To move an object between states, the new owner imports it and the old owner forgets it
  with a `removed` block. Do that for each of its resources.
EOT

locals {
  addresses = {{ [for n in names : "random_id.${n}"] }}
}

check "taken" {
  title     = "Product has the same objects"
  condition = alltrue([for address in local.addresses : survived("platform:${address}", "product:${address}")])
  failure   = "The state of product should hold the original of: ${join(", ", [for address in local.addresses : address if !survived("platform:${address}", "product:${address}")])}."

  hints = [
    "The new owner needs a resource block, and a way to say that the object exists already.",
    "Copy the resource block to `product`, and add an `import` block. `terraform state show ADDRESS` in `platform` gives the `id`.",
  ]
}

check "one-owner" {
  title     = "Platform no longer owns them"
  condition = !anytrue([for address in local.addresses : contains(owners(address), "platform")]) && plan.empty && root.product.plan.empty
  failure   = "The state of platform should not hold them, and both plans should be empty. Platform's would ${describe(plan)}, and product's would ${describe(root.product.plan)}."

  hints = [
    "Deleting the block in `platform` would destroy the object, even after `product` has imported it.",
    "In `platform`, replace each resource block with a `removed` block that has `destroy = false`, and apply.",
  ]
}

unchanged "others-untouched" {
  except = local.addresses
}

solution "import-then-forget" {
  title = "Import in product, and then forget in platform"

  copy "taken" {}
  append "product/taken.tf" {
    content = join("\n", [for address in local.addresses : "import {\n  to = ${address}\n  id = \"${was(address, "id")}\"\n}\n"])
  }
  tf "apply" { dir = "product" }
  copy "given" {}
  tf "apply" {}
}

mistake "made-again" {
  title = "Create new objects in product, and destroy all of platform"
  fails = "taken"

  copy "taken" {}
  tf "apply" { dir = "product" }
  tf "destroy" {}
}
