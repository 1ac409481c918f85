title   = "Module structure"
summary = "Five habits that make modules hard to live with, and how to undo each safely."
labs = [
  "modules-thin-wrapper",
  "modules-flatten",
  "modules-nesting-exception",
  "modules-standard-layout",
  "modules-provider-trap",
  "modules-provider-alias",
  "modules-pin-version",
  "modules-capstone",
]

question "wrapper" {
  prompt = "Every bucket in the company must be encrypted. What makes sure of it?"

  choice "a" {
    text = "A module that wraps the bucket, with encryption on"
    why  = "It binds only those who call it, and it lags behind the resource for ever."
  }
  choice "b" {
    text  = "A policy check on every plan"
    right = true
    why   = "It sees every bucket, wrapped or not, and hides none of the resource's arguments."
  }
  choice "c" {
    text = "A provider block in each module that makes a bucket"
    why  = "That enforces nothing, and makes those modules hard to delete."
  }
}

question "refactor" {
  prompt = "You inline a module and add a moved block. The plan has no warning, and says 1 to add, 1 to destroy. What now?"

  choice "a" {
    text = "Apply: that is how a move is counted"
    why  = "A move counts as neither. This plan destroys the object and makes another."
  }
  choice "b" {
    text = "Run init, so that the block is noticed"
    why  = "`init` installs modules and providers. Every plan reads `moved` blocks."
  }
  choice "c" {
    text  = "Compare the block's addresses with the plan's"
    right = true
    why   = "A `from` that matches nothing, through a typo or a missing key, is ignored without a word."
  }
}

question "nesting" {
  prompt = "An app module calls a DNS zone module, which the mail module needs too, and an alarms module for its own metrics. What do you lift to the root?"

  choice "a" {
    text  = "The zone"
    right = true
    why   = "It has two consumers. The alarms have one, and are a private part of the app."
  }
  choice "b" {
    text = "Both: flat is always better"
    why  = "Then every caller of the app must remember its alarms, and nothing warns those who forget."
  }
  choice "c" {
    text = "Neither: pass the zone's id out through the app"
    why  = "Then mail depends on something that the app owns, and retiring the app takes the zone."
  }
}

question "layout" {
  prompt = "You split a live module's one file into main.tf, variables.tf and outputs.tf. What else keeps its objects safe?"

  choice "a" {
    text = "A moved block for each resource"
    why  = "No address changed: a file's name is no part of one."
  }
  choice "b" {
    text  = "Nothing: just see that the plan is empty"
    right = true
    why   = "The engine reads a folder as one document. An empty plan shows that no resource got lost on the way."
  }
  choice "c" {
    text = "A fresh init, to record the new files"
    why  = "`init` records a local module's folder. Its files are read again on every run."
  }
}

question "provider" {
  prompt = "A module with its own provider block must be destroyed. Its call is still there. What comes first?"

  choice "a" {
    text = "Move the block to the root and delete the call, in one change"
    why  = "State still names the child's provider: \"Provider configuration not present\"."
  }
  choice "b" {
    text = "Run state rm on the module"
    why  = "No error follows, but nothing is destroyed: the objects run on, unmanaged."
  }
  choice "c" {
    text  = "Move the block to the root, and apply"
    right = true
    why   = "That apply says \"No changes\", and records the root's provider in state. Then the call can go."
  }
}

question "versions" {
  prompt = "The lock file is committed. Which of these can give CI new code tomorrow, with no commit of yours?"

  choice "a" {
    text  = "A module at ~> 1.2.0"
    right = true
    why   = "The lock file doesn't cover modules, so a fresh `init` takes any new 1.2.x."
  }
  choice "b" {
    text = "A provider at >= 3.0"
    why  = "The lock file holds it at one version, until someone runs `init -upgrade`."
  }
  choice "c" {
    text = "A module at 1.2"
    why  = "With no operator that is exact: it means 1.2.0."
  }
}
