title   = "Move things without destroying them"
summary = "Rename objects, import them, and move them from one state to another."

labs = [
  "migrate-rename",
  "migrate-count-to-for-each",
  "migrate-adopt",
  "migrate-two-states",
  "migrate-companions",
  "migrate-rewire",
  "migrate-capstone",
]

question "second-rename" {
  prompt = "Your code has a `moved` block from A to B, which production has applied and staging has not. You now rename B to C. What do you write?"

  choice "a" {
    text = "Change the block, so that it goes from A to C"
    why  = "Production's state has B. No block would start from B, so production would destroy the object."
  }
  choice "b" {
    text  = "Keep the block, and add one from B to C"
    right = true
    why   = "Staging follows both blocks in one plan, and production follows the second."
  }
  choice "c" {
    text = "Change the block, so that it goes from B to C"
    why  = "Staging's state has A. No block would start from A, so staging would destroy the object."
  }
}

question "index-shift" {
  prompt = "Three disks use `count` over a list of names, but no argument holds the name. You remove the first name. The plan says \"1 to destroy\". Which disk is it?"

  choice "a" {
    text = "The first one, whose name you removed"
    why  = "The state knows each disk only by its index, and `[0]` is still in the code."
  }
  choice "b" {
    text = "Any of them, because the order is not defined"
    why  = "The result is always the same: Terraform destroys the indexes that no longer exist."
  }
  choice "c" {
    text  = "The last one"
    right = true
    why   = "`count` is now 2, so `[2]` is destroyed. Change to `for_each` first, with a `moved` block for each disk."
  }
}

question "import-replaces" {
  prompt = "You import one database. The plan says \"1 to import, 1 to add, 0 to change, 1 to destroy\". What do you do?"

  choice "a" {
    text  = "Correct the resource block, and plan again"
    right = true
    why   = "An argument differs from the real database, and this plan would replace it. Look for `# forces replacement`."
  }
  choice "b" {
    text = "Apply, because an import is always counted like this"
    why  = "The plan for a correct import has 0 to add and 0 to destroy. This plan would destroy the database."
  }
  choice "c" {
    text = "Use the `terraform import` command, and then apply"
    why  = "The code would still differ from the database, so that apply would replace it too."
  }
}

question "two-owners" {
  prompt = "Another team has imported your database into their state. Both teams' plans are empty. What is left to do?"

  choice "a" {
    text = "Nothing, because both plans are empty"
    why  = "Both states now manage the database, and either team could destroy it. Terraform does not warn about this."
  }
  choice "b" {
    text = "Delete your resource block, and apply"
    why  = "The database is still in your state, so your apply would destroy it."
  }
  choice "c" {
    text  = "Replace your block with a `removed` block that has `destroy = false`, and apply"
    right = true
    why   = "That drops the database from your state and keeps it running, so it has one owner again."
  }
}

question "companions" {
  prompt = "You give a bucket to another team. Its access policy is a separate resource in your code. What do you do with the policy?"

  choice "a" {
    text = "Delete its block, because the policy is stored with the bucket"
    why  = "Terraform would destroy the policy. The bucket would survive, but it might no longer be private."
  }
  choice "b" {
    text  = "They import it too, and you write a `removed` block for it too"
    right = true
    why   = "Each resource that configures the bucket has its own entry in the state, and must move with the bucket."
  }
  choice "c" {
    text = "Delete its block, because the bucket's `removed` block covers it"
    why  = "A `removed` block covers only the address in its `from`, so Terraform would destroy the policy."
  }
}

question "readers" {
  prompt = "A database moves to another state. Your app stays, and must use the new database if this one is ever replaced. Where should the app get the database's id?"

  choice "a" {
    text  = "From a data source, or from an output of the other state"
    right = true
    why   = "Terraform reads both again in every plan. A data source needs less access than `terraform_remote_state`."
  }
  choice "b" {
    text = "From a local value that holds the id"
    why  = "A pasted id is correct only today, and only in one environment."
  }
  choice "c" {
    text = "From a copy of the database's resource block, which you keep"
    why  = "Then two states would manage the database, and yours would not learn the id of a replacement."
  }
}

question "go-back" {
  prompt = "Your team has imported another team's database, and has applied. They have changed nothing yet. The move is cancelled. How do you go back?"

  choice "a" {
    text = "Revert your commit, and apply"
    why  = "The database would be in your state and not in your code, so the apply would destroy it."
  }
  choice "b" {
    text  = "Replace your blocks with a `removed` block that has `destroy = false`, and apply"
    right = true
    why   = "Your state drops the database, and the other team's state still has it."
  }
  choice "c" {
    text = "Delete only the `import` block, and apply"
    why  = "That changes nothing. The database is already in your state, so it would still have two owners."
  }
}
