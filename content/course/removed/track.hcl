title   = "The removed block"
summary = "Stop managing something without destroying it, in a plan that others can review."

labs = [
  "removed-hand-over",
  "removed-default-destroys",
  "removed-for-each",
  "removed-one-instance",
  "removed-module",
  "removed-deregister",
  "removed-troubleshoot",
  "removed-recover",
  "removed-capstone",
]

question "keep-bucket" {
  prompt = "Another team takes over a bucket. Which change keeps it, on both engines?"

  choice "a" {
    text = "Swap its block for a `removed` block with only `from`"
    why  = "OpenTofu would forget the bucket, but Terraform would delete it."
  }
  choice "b" {
    text = "Keep its block, and add a `removed` block with `destroy = false`"
    why  = "The plan refuses a `removed` block while the resource block still exists."
  }
  choice "c" {
    text  = "Swap its block for a `removed` block with `destroy = false`"
    right = true
    why   = "The resource block goes, and `destroy = false` makes the action a forget."
  }
}

question "when-to-tidy" {
  prompt = "Production has applied a hand-over. When can the `removed` block go?"

  choice "a" {
    text = "Now: production's plan is empty without it"
    why  = "An environment that hasn't applied it yet would delete its object."
  }
  choice "b" {
    text  = "Once every environment has applied it"
    right = true
    why   = "By then no state holds the address, and the block does nothing."
  }
  choice "c" {
    text = "Never, or Terraform takes the object back"
    why  = "Terraform keeps no note of what it has forgotten. Only an import takes it back."
  }
}

question "unexpected-delete" {
  prompt = "Your block says `destroy = false`, yet the plan deletes the resource. Why?"

  choice "a" {
    text  = "There is a typo in `from`"
    right = true
    why   = "The block matches nothing and is ignored, so the real resource has no block at all."
  }
  choice "b" {
    text = "An output still refers to the resource"
    why  = "That gives \"Reference to undeclared resource\", and no plan."
  }
  choice "c" {
    text = "The resource has several instances"
    why  = "One block covers them all, with a forget for each."
  }
}

question "one-of-many" {
  prompt = "You must hand over one instance of a `for_each`, in a plan that others can review. You drop its key. What else?"

  choice "a" {
    text = "A `removed` block that names the instance, key and all"
    why  = "`from` takes no instance key: the plan stops with an error."
  }
  choice "b" {
    text = "A `removed` block that names the resource, with no key"
    why  = "That means every instance, and is refused while the resource block stands."
  }
  choice "c" {
    text  = "A `moved` to a new name, and a `removed` block for that"
    right = true
    why   = "`moved` takes a key, and gives the instance a name that `removed` accepts."
  }
}

question "provisioner" {
  prompt = "A `removed` block has `destroy = false` and a destroy-time provisioner. When does it run?"

  choice "a" {
    text = "In the apply that forgets the object"
    why  = "A forget destroys nothing, so the provisioner is passed over."
  }
  choice "b" {
    text  = "Never"
    right = true
    why   = "It runs only when the object is really destroyed, which takes `destroy = true`."
  }
  choice "c" {
    text = "Later, when the new owner destroys the object"
    why  = "The provisioner is in your code. Nothing about it travels with the object."
  }
}

question "way-back" {
  prompt = "A database was forgotten by mistake, and that was applied. What puts it right?"

  choice "a" {
    text  = "Restore its resource block, and import it"
    right = true
    why   = "The database still exists, and an import ties it to its block again."
  }
  choice "b" {
    text = "Revert the commit, and apply"
    why  = "That restores the code but not the state, so the plan creates a second database."
  }
  choice "c" {
    text = "Change the block to `destroy = true`, and apply"
    why  = "The address has left state, so the block matches nothing and nothing happens."
  }
}
