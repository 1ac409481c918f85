# For the drills that change addresses. `moves` maps each old address of a random_id to its new one.

locals {
  not_arrived = [for old, new in local.moves : new if !survived(old, new)]
}

check "same-objects" {
  title     = "The same objects have the new addresses"
  condition = length(local.not_arrived) == 0 && plan.empty
  failure   = "State should hold the original object at each new address, and the plan should be empty. The plan would ${describe(plan)}."

  diagnosis {
    when    = plan.empty
    message = "State should hold the original object at ${join(" and ", local.not_arrived)}, but it doesn't."
  }

  hints = [
    "Terraform knows an object only by its address. How do you tell it that an address has changed?",
    "A `moved` block has `from`, the old address, and `to`, the new one. An address includes its module call and its key.",
    "Change the code, and add a `moved` block for each old address that `terraform state list` shows. Apply when the plan destroys nothing.",
  ]
}

unchanged "others-untouched" {
  except = keys(local.moves)
}

probe "staging" {
  title = "Staging plans your code"
  from  = "baseline"

  tf "get" {}
  tf "plan" {}
}

check "staging-safe" {
  title     = "Staging would keep its objects"
  condition = alltrue([for old, new in local.moves : fate(probe.staging, old) == "move" && action(probe.staging, new) == "move"])
  failure   = "Staging's plan should move each object to its new address, but it would ${describe(probe.staging)}."
  hints     = ["Staging has its own state, and gets only your code.", "Leave the `moved` blocks in the code. `state mv` changes only one state."]
}
