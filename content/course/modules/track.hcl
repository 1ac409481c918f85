title   = "Module structure"
summary = "Find five common problems in modules, and fix each one safely."
labs = [
  "modules-thin-wrapper",
  "modules-flatten",
  "modules-nesting-exception",
  "modules-standard-layout",
  "modules-provider-trap",
  "modules-provider-alias",
  "modules-pin-version",
  "modules-capstone",
  "modules-audit",
]

question "wrapper" {
  prompt = "Every bucket in the company must be encrypted. What is the best way to enforce that?"

  choice "a" {
    text = "A module that wraps the bucket and turns encryption on"
    why  = "The module has no effect on people who use the resource directly, and it supports fewer arguments than the resource."
  }
  choice "b" {
    text  = "A policy check on every plan"
    right = true
    why   = "It checks every bucket, inside a module or not, and people can still use all of the resource's arguments."
  }
  choice "c" {
    text = "A `provider` block in each module that creates a bucket"
    why  = "That doesn't enforce anything, and it makes those modules hard to delete."
  }
}

question "refactor" {
  prompt = "You replace a module with its one resource, and add a `moved` block. The plan has no warning, and says 1 to add and 1 to destroy. What do you do?"

  choice "a" {
    text = "Apply, because Terraform counts a move that way"
    why  = "A move is not counted as an add or a destroy. This plan destroys the object, and creates a new one."
  }
  choice "b" {
    text = "Run `init`, so that Terraform reads the `moved` block"
    why  = "`init` installs modules and providers. A plan reads `moved` blocks without a new `init`."
  }
  choice "c" {
    text  = "Compare the addresses in the block with those in the plan"
    right = true
    why   = "If `from` has a typo or a missing key, it matches nothing. Terraform then ignores the block, with no warning."
  }
}

question "nesting" {
  prompt = "An app module calls two modules. One creates a DNS zone, which the mail module needs too. The other creates alarms for the app. Which do you move to the root module?"

  choice "a" {
    text  = "Only the zone"
    right = true
    why   = "Two modules use the zone. Only the app uses the alarms, so they are a private part of the app."
  }
  choice "b" {
    text = "Both, because modules should never be nested"
    why  = "Then every caller of the app must remember to add the alarms, and nothing warns them if they forget."
  }
  choice "c" {
    text = "Neither of them, and the app returns the zone's id in an output"
    why  = "Then the mail module depends on the app. Destroying the app would also destroy the zone."
  }
}

question "layout" {
  prompt = "A module has been applied, and all its code is in one file. You split that file into main.tf, variables.tf and outputs.tf. What else do you need to do to keep its objects?"

  choice "a" {
    text = "Add a `moved` block for each resource"
    why  = "No address changed, because an address doesn't contain the file's name."
  }
  choice "b" {
    text  = "Only check that the plan is empty"
    right = true
    why   = "Terraform reads all the files in a folder as one module. An empty plan shows that you didn't lose or change a resource."
  }
  choice "c" {
    text = "Run `init` again, to record the new files"
    why  = "`init` records only the folder of a local module. Terraform reads the files in it on every run."
  }
}

question "provider" {
  prompt = "You need to destroy a module that has its own `provider` block. Its `module` block is still in the code. What do you do first?"

  choice "a" {
    text = "Move the `provider` block to the root and delete the `module` block, in one change"
    why  = "State still names the child module's configuration, so the plan fails with \"Provider configuration not present\"."
  }
  choice "b" {
    text = "Run `terraform state rm` on the module"
    why  = "That gives no error, but it destroys nothing. The objects keep running, and Terraform no longer manages them."
  }
  choice "c" {
    text  = "Move the `provider` block to the root module, and apply"
    right = true
    why   = "That apply says \"No changes\", but it records the root module's configuration in state. Then you can delete the `module` block."
  }
}

question "alias" {
  prompt = "A child module declares `configuration_aliases = [aws.audit]`. It must use the root module's configuration with `alias = \"security\"`. What goes in the `module` block?"

  choice "a" {
    text = "`providers = { aws.security = aws.audit }`"
    why  = "The sides are swapped. The left side is the name inside the child module, and the right side is the caller's configuration."
  }
  choice "b" {
    text  = "`providers = { aws.audit = aws.security }`"
    right = true
    why   = "The left side is the name that the child module declares. The right side is the caller's configuration."
  }
  choice "c" {
    text = "Nothing, if you rename the root module's alias to `audit`"
    why  = "A child module never inherits a configuration that has an alias, even if the names are the same."
  }
}

question "versions" {
  prompt = "The lock file is committed, and nobody changes the code. For which of these can CI install a newer version tomorrow?"

  choice "a" {
    text  = "A module with the constraint `~> 1.2.0`"
    right = true
    why   = "The lock file doesn't record modules, so `init` in a new checkout installs the newest 1.2.x release."
  }
  choice "b" {
    text = "A provider with the constraint `>= 3.0`"
    why  = "The lock file keeps a provider at one version, until someone runs `init -upgrade`."
  }
  choice "c" {
    text = "A module with the constraint `1.2`"
    why  = "A constraint with no operator is exact. This one means 1.2.0."
  }
}
