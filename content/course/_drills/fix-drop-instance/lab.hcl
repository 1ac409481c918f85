grading = 2

task = <<-EOT
  We are closing the `{{ closed }}` region. Destroy its {{ name }}, and keep the other two as they are. Apply.
  Staging runs the same code next week, and must get the same result.
EOT

takeaway = <<-EOT
  With `for_each` you can delete any key. With `count` you can delete only the last item safely.
  For any other item, change to `for_each`, with a `moved` block for each instance that stays.
EOT

locals {
  kept    = {{ kept }}
  dropped = {{ jsonencode(dropped) }}
}

check "others-kept" {
  title     = "The other regions keep their objects"
  condition = alltrue([for address in local.kept : kept(address, "id")])
  failure   = "These objects should still be in state, at any address: ${join(", ", [for address in local.kept : address if !kept(address, "id")])}."
  hints     = ["Undo, and read the plan before you apply. It should destroy one object, and create none."]
}

check "closed" {
  title     = "The closed region's object is destroyed"
  condition = destroyed(local.dropped) && length(state.addresses) == 2 && plan.empty
  failure   = "Terraform should have destroyed ${local.dropped}, and state should hold only the other two. The plan should then be empty. It would ${describe(plan)}."

  hints = [
    "Take the region out of the list, and read the plan. Does it touch any other region?",
    "With `count`, the items after the one that you delete shift down. With `for_each`, they keep their keys.",
    "If the plan replaces another region's object, change `count` to `for_each`. Add a `moved` block from each old index to its key.",
  ]
}

probe "staging" {
  title = "Staging plans your code"
  from  = "baseline"

  tf "plan" {}
}

check "staging-safe" {
  title     = "Staging would get the same result"
  condition = fate(probe.staging, local.dropped) == "destroy" && alltrue([for address in local.kept : contains(["nothing", "move"], fate(probe.staging, address))])
  failure   = "Staging's plan should destroy only the closed region's object, but it would ${describe(probe.staging)}."
  hints     = ["Staging has its own state, and gets only your code. Any change of address needs a `moved` block."]
}

solution "safe" {
  title = "Drop the region without shifting the others"

  copy "solved" {}
  tf "apply" {}
}

mistake "made-again" {
  title = "Replace another region's object too"
  fails = "others-kept"

  tf "apply" { args = ["-replace=${local.kept[0]}"] }
}
