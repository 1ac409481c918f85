title   = "The lifecycle block"
summary = "Control when and how Terraform replaces, destroys or updates an object."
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
  prompt = "A role has a fixed name and `create_before_destroy`. Each replacement fails with \"already exists\". How do you fix that without downtime?"

  choice "a" {
    text = "Add `depends_on`, so that the old role is destroyed first"
    why  = "`create_before_destroy` creates the new role first on purpose. No dependency lets two roles have the same name."
  }
  choice "b" {
    text  = "Give each new role a different name"
    right = true
    why   = "The old and the new role exist together, so they need two names. Use `name_prefix`, a version or a hash."
  }
  choice "c" {
    text = "Rename the role once"
    why  = "That works for one replacement. The next replacement fails on the new name."
  }
  choice "d" {
    text = "Remove `create_before_destroy`"
    why  = "The error goes away, but there is then no role between the destroy and the create."
  }
}

question "spreads" {
  prompt = "A plan shows `+/-` for a security group that has no `lifecycle` block. Why?"

  choice "a" {
    text = "Creating the new object first is the default"
    why  = "The default is `-/+`: first destroy, then create."
  }
  choice "b" {
    text = "Something that the group depends on has `create_before_destroy`"
    why  = "The setting passes in the other direction: from a resource to the things that it depends on."
  }
  choice "c" {
    text  = "Something that depends on the group has `create_before_destroy`"
    right = true
    why   = "The setting also applies to everything that its resource depends on, even to a resource that sets it to `false`."
  }
}

question "past-the-guard" {
  prompt = "A database has `prevent_destroy = true`. Which change gives a plan that destroys it, with no error?"

  choice "a" {
    text = "Setting its `count` to 0"
    why  = "The block is still there, so `prevent_destroy` still protects the instance in state."
  }
  choice "b" {
    text = "Running `apply -replace` on it"
    why  = "A replacement destroys the old object, so `prevent_destroy` refuses it."
  }
  choice "c" {
    text = "Adding `create_before_destroy`, and changing its region"
    why  = "The old database would still be destroyed, only later. `prevent_destroy` refuses a replacement in either order."
  }
  choice "d" {
    text  = "Renaming its block, without a `moved` block"
    right = true
    why   = "The old address now has no block, so it has no `prevent_destroy`. Deleting the block has the same effect."
  }
}

question "ignored-then-replaced" {
  prompt = "The code says 2 replicas, and an autoscaler has raised that to 9. The replicas are in `ignore_changes`. If the service is replaced, how many replicas does the new one start with?"

  choice "a" {
    text  = "2"
    right = true
    why   = "`ignore_changes` applies only to an object that already exists. A new object gets its values from the code."
  }
  choice "b" {
    text = "9"
    why  = "The 9 belonged to the old object. A new object gets the number in the code, so keep that number high enough to start with."
  }
  choice "c" {
    text = "The provider's default"
    why  = "An ignored argument is still set. Terraform uses its value in the code whenever it creates the object."
  }
}

question "never-fires" {
  prompt = "Some workers have `replace_triggered_by = [terraform_data.template.id]`. The template is updated, but no worker is replaced. Why?"

  choice "a" {
    text = "The workers also need `depends_on`"
    why  = "The reference is already a dependency, and `depends_on` never causes a replacement."
  }
  choice "b" {
    text = "`replace_triggered_by` works only after it has been applied once"
    why  = "Terraform reads it from the code in every plan, so it works at once."
  }
  choice "c" {
    text  = "An update in place does not change the `id`"
    right = true
    why   = "An attribute is a trigger only when its own value changes. List the whole resource instead."
  }
}

question "on-a-variable" {
  prompt = "A virtual machine must be replaced whenever `var.revision` changes, but not today. What do you write?"

  choice "a" {
    text = "`replace_triggered_by = [var.revision]`"
    why  = "That is an error. A variable is not stored in state, so it can't be a trigger."
  }
  choice "b" {
    text  = "A `terraform_data` that stores the variable, as the machine's trigger"
    right = true
    why   = "Terraform updates the `terraform_data` when the value changes. Apply it before you list it as a trigger, because OpenTofu 1.12 also replaces the machine when the trigger is created."
  }
  choice "c" {
    text = "`create_before_destroy = var.revision > 1`"
    why  = "That argument can't use a variable. It also only changes the order of a replacement, and never causes one."
  }
}

question "not-ready" {
  prompt = "A data source tests each new server with a `postcondition`. A broken release failed that test, but the load balancer still moved to the new server. Why?"

  choice "a" {
    text  = "The load balancer does not depend on the data source"
    right = true
    why   = "A failed condition stops only what depends on its block. Make the load balancer refer to the data source, or list it in `depends_on`."
  }
  choice "b" {
    text = "A `postcondition` only prints a warning"
    why  = "A false `postcondition` is an error. Only a `check` block gives a warning."
  }
  choice "c" {
    text = "The test should be a `postcondition` on the load balancer"
    why  = "Terraform would test that only after it had updated the load balancer, which is too late."
  }
  choice "d" {
    text = "The load balancer needs `create_before_destroy`"
    why  = "That changes the order of a replacement. It does not make anything wait for the test."
  }
}
