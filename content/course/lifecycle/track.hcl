title   = "Lifecycle's four levers"
summary = "Reorder a replacement, refuse it, cause it, or leave a value to its owner."
labs = [
  "lifecycle-tour",
  "lifecycle-replace-gap",
  "lifecycle-name-clash",
  "lifecycle-prevent-destroy",
  "lifecycle-retire",
  "lifecycle-ignore-drift",
  "lifecycle-stale-ignore",
  "lifecycle-cascade",
  "lifecycle-literals",
  "lifecycle-readiness",
  "lifecycle-capstone",
]

question "taken-name" {
  prompt = "A role has a fixed name and `create_before_destroy`. Each replacement fails with \"already exists\". What ends that, with no gap?"

  choice "a" {
    text = "Add `depends_on`, so that the delete is finished first"
    why  = "The lever has put the create first on purpose. No dependency makes room for two roles with one name."
  }
  choice "b" {
    text  = "Give each generation its own name"
    right = true
    why   = "Old and new exist together, so they need two names: a `name_prefix`, a version or a hash."
  }
  choice "c" {
    text = "Rename the role once"
    why  = "That gets one replacement through. The next one clashes with the new name."
  }
  choice "d" {
    text = "Take the lever out"
    why  = "That ends the clash, but the role is then missing between the delete and the create."
  }
}

question "spreads" {
  prompt = "A plan shows `+/-` for a security group that has no `lifecycle` block. Why?"

  choice "a" {
    text = "Creating first is the default"
    why  = "The default is `-/+`: delete, then create."
  }
  choice "b" {
    text = "Something that the group depends on has the lever"
    why  = "It spreads the other way: from a resource to the things that it depends on."
  }
  choice "c" {
    text  = "Something that depends on the group has the lever"
    right = true
    why   = "The lever spreads to all that its resource depends on, even over an explicit `false`."
  }
}

question "past-the-guard" {
  prompt = "A database has `prevent_destroy = true`. Which of these gives a plan that deletes it, with no error?"

  choice "a" {
    text = "Setting its `count` to 0"
    why  = "The block is still there, and its guard covers the instance in state."
  }
  choice "b" {
    text = "`apply -replace` on it"
    why  = "A replacement includes a delete, so the guard refuses it."
  }
  choice "c" {
    text = "Adding `create_before_destroy`, and changing its region"
    why  = "The old database is still deleted, only later. The guard refuses either order."
  }
  choice "d" {
    text  = "Renaming its block, with no `moved`"
    right = true
    why   = "The old address now has no block, so it has no guard. Deleting the block does the same."
  }
}

question "ignored-then-replaced" {
  prompt = "The code says 2 replicas, the autoscaler says 9, and the replicas are ignored. The service is replaced. How many does the new one start with?"

  choice "a" {
    text  = "2"
    right = true
    why   = "The lever applies only to an object that exists. A new one is made from the code."
  }
  choice "b" {
    text = "9"
    why  = "The 9 belonged to the old object. A create ignores nothing, so keep the code's number high enough to start on."
  }
  choice "c" {
    text = "The provider's default"
    why  = "An ignored argument is not an unset one. Its value in the code is used for each create."
  }
}

question "never-fires" {
  prompt = "Workers have `replace_triggered_by = [terraform_data.template.id]`. The template is updated, and no worker is replaced. Why?"

  choice "a" {
    text = "The lever also needs a `depends_on`"
    why  = "The reference is a dependency already, and `depends_on` never causes a replacement."
  }
  choice "b" {
    text = "The lever takes effect only after an apply"
    why  = "It is read from the code in each plan, so it works at once."
  }
  choice "c" {
    text  = "An update in place keeps the id"
    right = true
    why   = "An attribute fires only when its value changes. List the whole resource."
  }
}

question "on-a-variable" {
  prompt = "A VM must be replaced whenever `var.revision` changes, and not today. What do you write?"

  choice "a" {
    text = "`replace_triggered_by = [var.revision]`"
    why  = "That is an error. A variable has no state, so no plan ever changes it."
  }
  choice "b" {
    text  = "A `terraform_data` that holds it, as the VM's trigger"
    right = true
    why   = "It stores the value, and is updated when that changes. Apply it before you list it: OpenTofu 1.12 also fires on a trigger that is being created."
  }
  choice "c" {
    text = "`create_before_destroy = var.revision > 1`"
    why  = "That lever takes no variable. And it only orders a replacement; it never causes one."
  }
}
