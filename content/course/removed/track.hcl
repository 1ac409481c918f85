title   = "The removed block"
summary = "Stop managing an object without destroying it, with a plan that others can review."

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
  prompt = "Another team takes over a bucket. Which change removes it from your state and keeps it, in both Terraform and OpenTofu?"

  choice "a" {
    text = "Replace its resource block with a `removed` block that has only `from`"
    why  = "OpenTofu would keep the bucket, but Terraform would delete it."
  }
  choice "b" {
    text = "Keep its resource block, and add a `removed` block with `destroy = false`"
    why  = "The plan stops with an error if the resource block is still in the code."
  }
  choice "c" {
    text  = "Replace its resource block with a `removed` block that has `destroy = false`"
    right = true
    why   = "With `destroy = false`, Terraform forgets the bucket: it removes the bucket from state, and does not delete it."
  }
}

question "when-to-tidy" {
  prompt = "Production has applied a `removed` block with `destroy = false`. When can you delete that block from the code?"

  choice "a" {
    text = "Now, because production's plan is empty without it"
    why  = "An environment that has not applied the block yet would then delete its object."
  }
  choice "b" {
    text  = "After every environment has applied it"
    right = true
    why   = "Then no state contains the object, so the block does nothing."
  }
  choice "c" {
    text = "Never, because Terraform would then manage the object again"
    why  = "Terraform keeps no record of an object that was removed from state. Only an import adds it again."
  }
}

question "unexpected-delete" {
  prompt = "Your `removed` block has `destroy = false`, but the plan deletes the resource. What is the cause?"

  choice "a" {
    text  = "The address in `from` is misspelled"
    right = true
    why   = "Terraform ignores a block that matches nothing. The resource that you meant then has no block, so Terraform deletes it."
  }
  choice "b" {
    text = "An output still refers to the resource"
    why  = "That causes the error \"Reference to undeclared resource\", and there is no plan."
  }
  choice "c" {
    text = "The resource has several instances"
    why  = "One `removed` block covers every instance of a resource."
  }
}

question "one-of-many" {
  prompt = "You must stop managing one instance of a resource and keep the object. You delete its key from `for_each`. What must you add to the code?"

  choice "a" {
    text = "A `removed` block that names the instance, with its key"
    why  = "`from` does not accept an instance key, so the plan stops with an error."
  }
  choice "b" {
    text = "A `removed` block that names the resource, without a key"
    why  = "That address means every instance. Such a block is also an error while the resource block is in the code."
  }
  choice "c" {
    text  = "A `moved` block to a new address, and a `removed` block for that address"
    right = true
    why   = "A `moved` block accepts a key, and can give the instance an address without a key. A `removed` block can name that address."
  }
}

question "provisioner" {
  prompt = "A `removed` block has `destroy = false` and a destroy-time provisioner. When does the provisioner run?"

  choice "a" {
    text = "During the apply that removes the object from state"
    why  = "That apply destroys nothing, so Terraform does not run the provisioner."
  }
  choice "b" {
    text  = "Never"
    right = true
    why   = "The provisioner runs only when Terraform destroys the object, which needs `destroy = true`."
  }
  choice "c" {
    text = "Later, when the new owner destroys the object"
    why  = "The provisioner is only in your code. The new owner does not receive it with the object."
  }
}

question "way-back" {
  prompt = "Someone applied a `removed` block with `destroy = false` to the wrong database. How do you manage that database again?"

  choice "a" {
    text  = "Restore its resource block, and import it"
    right = true
    why   = "The database still exists, and an import adds it to state again."
  }
  choice "b" {
    text = "Revert the commit, and apply"
    why  = "A revert restores the code but not the state, so the plan would create a second database."
  }
  choice "c" {
    text = "Change the block to `destroy = true`, and apply"
    why  = "The database is no longer in state, so the block matches nothing and has no effect."
  }
}
