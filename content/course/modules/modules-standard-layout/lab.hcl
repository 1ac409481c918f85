grading = 2
minutes = 10
open    = "modules/site/all.tf"

task = <<-EOT
  Other teams want to use `modules/site`. Give it the standard structure:
  `main.tf`, `variables.tf` and `outputs.tf`, with a useful description of each
  variable and output. Add an example, `modules/site/examples/basic`, that
  applies with no input. Add a `README.md` that says what the module is for and
  links to the example. Don't change the module's interface or the live site.
EOT

takeaway = <<-EOT
  A module should have a README, `main.tf`, `variables.tf`, `outputs.tf`, a
  description of each variable and output, and an example that applies with no
  input. Moving blocks between the files of one folder changes no address.
  Make CI run the example, because your own plans never read it.
EOT

on_cloud = {
  "module.site" = "On a real cloud, this would be part of the live site, and visitors would get errors while it was gone."
}

include "modules-site-layout" {}

locals {
  # Any form of link will do, or the bare path, or a link to the folder above.
  linked = can(regex("\\bexamples[/\\\\]basic($|[^\\w-])|[(\"](\\./)?examples/?[)\"]", local.readme))
}

unchanged "unchanged" {
  title = "The live site is unchanged"

  hints = [
    "Did an apply change something, or does the root module's output have a different value?",
    "Moving blocks between files needs no apply. If an apply changes anything here, it changes the live site.",
    "If you applied a change, undo until this check passes. Keep the `url` outputs of the root module and of modules/site as they were.",
  ]
}

check "nothing-pending" {
  title     = "The plan is empty"
  condition = plan.empty
  failure   = "Moving blocks between files should change nothing, but the plan would ${describe(plan)}."

  hints = [
    "Did you lose or change a block when you moved it to its new file?",
    "Terraform reads all the files in a folder as one module. If every block is still there and unchanged, the plan is empty.",
    "The module needs its three resources, the variables `name` and `public`, and the output `url`, all as they were.",
  ]
}

include "modules-site-interface" {}

check "split" {
  title     = "Each block is in its standard file"
  condition = length(local.misplaced) == 0
  failure   = "Each kind of block should be in its standard file in modules/site, but ${local.misplaced[0]}${length(local.misplaced) > 1 ? " (the first of ${length(local.misplaced)} misplaced blocks)" : ""}."

  hints = [
    "modules/site/all.tf has several kinds of block. Each kind belongs in its own file.",
    "Cut each block and paste it in its new file, in the same folder. A block in two files is an error.",
    "Rename all.tf to main.tf. Then move both `variable` blocks to variables.tf, and the `output` block to outputs.tf.",
  ]
}

check "described" {
  title     = "Every input and output is described"
  condition = length(local.undescribed) == 0
  failure   = "Each variable and output needs a description that says more than its name, but ${join(", and ", local.undescribed)}."

  hints = [
    "What does a caller need to know about each variable and output, so that they don't have to read the resources?",
    "Both `variable` and `output` blocks take a `description` argument. A comment is not enough, because editors and registries show only the `description`.",
    "Add a line like `description = \"Whether search engines may index the site.\"` to `name`, `public` and `url`.",
  ]
}

check "readme" {
  title     = "The README has a purpose and a link"
  condition = local.explained && local.linked && length(local.dead_links) == 0
  failure   = "The README should lead a reader to the example, but it has no link or path to examples/basic."

  diagnosis {
    when    = length(local.readmes) == 0
    message = "The module needs a README, but modules/site/README.md doesn't exist."
  }
  diagnosis {
    when    = !local.explained
    message = "modules/site/README.md should say in a sentence what the module is for. It has almost no text except headings, links and placeholders."
  }
  diagnosis {
    when    = length(local.dead_links) > 0
    message = "The README's link to ${local.dead_links[0]} points to a path that doesn't exist. The path in a link starts from the README's own folder."
  }

  hints = [
    "Which file does a new user of the module open first?",
    "The README is in the same folder as the module's main.tf. It says what the module is for, and links to the example.",
    "Create modules/site/README.md with a title, a sentence on what the module builds, and a link: `[An example](examples/basic)`.",
  ]
}

include "modules-site-example" {}

showcase {
  title = "A new user applies your example"
  from  = "empty"

  say { text = "A new user follows the link in your README, and applies the example without changing it." }
  tf "init" {
    dir   = "modules/site/examples/basic"
    quiet = true
  }
  tf "apply" {
    dir    = "modules/site/examples/basic"
    expect = anytrue([for step in run.order : endswith(step, ".local_file.page")])
  }
  say { text = "They have a site of their own, and they didn't have to give any input or read the module's code." }
}

solution "standard" {
  title = "Split the file, and add descriptions, a README and an example"
  notes = "The plan is empty, so there is nothing to apply. Open the example, and show how short it is."

  delete "modules/site/all.tf" {}
  copy "split" { to = "modules/site" }
  copy "readme" { to = "modules/site" }
  copy "example" { to = "modules/site/examples/basic" }
  tf "plan" { expect = run.empty }
}

solution "tried-out" {
  title = "Omit versions.tf, and apply an example that has a default value"

  delete "modules/site/all.tf" {}
  copy "split" { to = "modules/site" }
  delete "modules/site/versions.tf" {}
  write "modules/site/README.md" { content = "Builds a static site. To try it, go to ./examples/basic/.\n" }
  write "modules/site/examples/basic/example.tf" {
    content = <<-EOT
      variable "name" { default = "demo" }

      module "demo" {
        source = "../../"
        name   = var.name
        public = true
      }
    EOT
  }
  tf "init" { dir = "modules/site/examples/basic" }
  tf "apply" { dir = "modules/site/examples/basic" }
}

solution "other-links" {
  title = "Use reference links in the README, and show a command"

  delete "modules/site/all.tf" {}
  copy "split" { to = "modules/site" }
  copy "example" { to = "modules/site/examples/basic" }
  write "modules/site/README.md" {
    content = <<-EOT
      site
      ====

      Builds a static site. See [the example][1], or [all of them](/modules/site/examples/).

          terraform -chdir=modules/site/examples/basic apply

      [1]: ./examples/basic/main.tf#L1
    EOT
  }
}

solution "terse" {
  title = "Write short descriptions in any language, and validate the name"

  delete "modules/site/all.tf" {}
  copy "split" { to = "modules/site" }
  copy "readme" { to = "modules/site" }
  copy "example" { to = "modules/site/examples/basic" }
  write "modules/site/variables.tf" {
    content = <<-EOT
      variable "name" {
        description = "Site name"
        type        = string

        validation {
          condition     = can(regex("^[a-z]", var.name))
          error_message = "A name starts with a letter."
        }
      }

      variable "public" {
        description = "Todo el sitio es indexable."
        type        = bool
        default     = false
      }
    EOT
  }
}

mistake "empty-files" {
  title = "The standard files exist, but they are empty"
  notes = "A check of the file names alone would pass this, but it doesn't help a reader."
  fails = "split"

  write "modules/site/main.tf" { content = "" }
  write "modules/site/variables.tf" { content = "" }
  write "modules/site/outputs.tf" { content = "" }
  copy "readme" { to = "modules/site" }
  copy "example" { to = "modules/site/examples/basic" }
}

mistake "todo-readme" {
  title = "The README is only a placeholder"
  fails = "readme"

  write "modules/site/README.md" { content = "TODO: say what this module is for.\n\n[An example](examples/basic)\n" }
}

mistake "link-from-root" {
  title = "The link starts from the root module's folder, and not from the README's"
  fails = "readme"

  write "modules/site/README.md" { content = "Builds a static site. See [the example](modules/site/examples/basic).\n" }
}

mistake "link-only" {
  title = "The README has only a heading and a link"
  fails = "readme"

  write "modules/site/README.md" { content = "# The site module\n\nSee [the basic example](examples/basic).\n" }
}

mistake "half-split" {
  title = "One resource is still in all.tf, and main.tf has it only in a comment"
  fails = "split"

  delete "modules/site/all.tf" {}
  copy "split" { to = "modules/site" }
  remove "resource.random_id.host" { in = "modules/site" }
  append "modules/site/main.tf" { content = "/*\nresource \"random_id\" \"host\" {}\n*/\n" }
  write "modules/site/all.tf" {
    content = <<-EOT
      resource "random_id" "host" {
        prefix      = "$${var.name}-"
        byte_length = 4
      }
    EOT
  }
}

mistake "blank-description" {
  title = "One description is blank"
  fails = "described"

  delete "modules/site/all.tf" {}
  copy "split" { to = "modules/site" }
  set "output.url.description" {
    in = "modules/site"
    to = "\" \""
  }
}

mistake "todo-descriptions" {
  title = "Every description is TODO"
  fails = "described"

  delete "modules/site/all.tf" {}
  copy "split" { to = "modules/site" }
  set "variable.name.description" {
    in = "modules/site"
    to = "\"TODO\""
  }
  set "variable.public.description" {
    in = "modules/site"
    to = "\"TODO\""
  }
  set "output.url.description" {
    in = "modules/site"
    to = "\"TODO\""
  }
}

mistake "name-as-description" {
  title = "A description only repeats the name"
  fails = "described"

  delete "modules/site/all.tf" {}
  copy "split" { to = "modules/site" }
  set "output.url.description" {
    in = "modules/site"
    to = "\"The URL.\""
  }
}

mistake "needs-input" {
  title = "The example asks for a value"
  fails = "example"

  write "modules/site/examples/basic/main.tf" {
    content = <<-EOT
      variable "name" {}

      module "site" {
        source = "../.."
        name   = var.name
      }
    EOT
  }
}

mistake "calls-a-copy" {
  title = "The example calls a copy of the module"
  fails = "example"

  copy "split" { to = "modules/site/examples/basic/site" }
  copy "example" { to = "modules/site/examples/basic" }
  replace "modules/site/examples/basic/main.tf" {
    old = "../.."
    new = "./site"
  }
}

mistake "calls-the-root" {
  title = "The example calls the root module"
  fails = "example"

  write "modules/site/examples/basic/main.tf" { content = "module \"site\" {\n  source = \"../../../..\"\n}\n" }
}

mistake "name-optional" {
  title = "The name variable gets a default, so that the example doesn't have to set it"
  fails = "interface"

  delete "modules/site/all.tf" {}
  copy "split" { to = "modules/site" }
  set "variable.name.default" {
    in = "modules/site"
    to = "\"docs\""
  }
}

mistake "default-flipped" {
  title = "The default of public becomes true, and the root module passes false"
  fails = "interface"

  delete "modules/site/all.tf" {}
  copy "split" { to = "modules/site" }
  set "variable.public.default" {
    in = "modules/site"
    to = "true"
  }
  set "module.site.public" { to = "false" }
}

mistake "name-untyped" {
  title = "The type of name is lost in the split"
  fails = "interface"

  delete "modules/site/all.tf" {}
  copy "split" { to = "modules/site" }
  remove "variable.name.type" { in = "modules/site" }
}

mistake "public-untyped" {
  title = "The type of public is lost in the split"
  fails = "interface"

  delete "modules/site/all.tf" {}
  copy "split" { to = "modules/site" }
  remove "variable.public.type" { in = "modules/site" }
}

mistake "url-changed" {
  title = "The output has a different value"
  fails = "interface"

  delete "modules/site/all.tf" {}
  copy "split" { to = "modules/site" }
  set "output.url.value" {
    in = "modules/site"
    to = "random_id.host.hex"
  }
}

mistake "block-lost" {
  title = "A resource is lost in the split"
  fails = "nothing-pending"

  delete "modules/site/all.tf" {}
  copy "split" { to = "modules/site" }
  remove "resource.local_file.robots" { in = "modules/site" }
}

mistake "lost-and-made-again" {
  title = "A resource is lost in the split, destroyed by an apply, and then put back"
  fails = "unchanged"

  delete "modules/site/all.tf" {}
  copy "split" { to = "modules/site" }
  remove "resource.local_file.robots" { in = "modules/site" }
  tf "apply" {}
  copy "split" { to = "modules/site" }
  tf "apply" {}
}

scene "renamed" {
  title = "logs.tf is renamed to main.tf"
  from  = "empty"

  copy "logs" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  move "modules/logs/logs.tf" {
    to    = "modules/logs/main.tf"
    quiet = true
  }
  tf "plan" { expect = run.empty }
}

scene "duplicate" {
  title = "A variable is copied, and not moved"
  from  = "empty"

  copy "logs" { quiet = true }
  tf "get" {}
  write "modules/logs/variables.tf" { content = "variable \"retention\" {}\n" }
  tf "plan" { error_kind = "duplicate" }
}

scene "broken-example" {
  title = "The example is broken, and the root module is planned"
  from  = "empty"

  copy "logs" { quiet = true }
  tf "get" { quiet = true }
  tf "apply" { quiet = true }
  copy "logs-example" { to = "modules/logs/examples/minimal" }
  tf "plan" { expect = run.empty && length(run.warnings) == 0 }
}

scene "run-example" {
  title = "The broken example is planned in its own folder"
  from  = "empty"

  copy "logs" { quiet = true }
  copy "logs-example" {
    to    = "modules/logs/examples/minimal"
    quiet = true
  }
  tf "init" {
    dir   = "modules/logs/examples/minimal"
    quiet = true
  }
  tf "plan" {
    dir        = "modules/logs/examples/minimal"
    error_kind = "unsupported-attribute"
  }
}

question "renamed" {
  prompt = "What will the plan do after the file is renamed?"
  scene  = "renamed"

  choice "a" {
    text  = "Recreate the log store, unless you add a `moved` block"
    right = contains(values(run.actions), "delete")
    why   = "That happens when an address changes. An address doesn't contain the file's name."
  }
  choice "b" {
    text  = "Nothing"
    right = run.empty
    why   = "Every block is still in the same module, and has the same name."
  }
  choice "c" {
    text  = "Fail, until you run `init`"
    right = !run.ok
    why   = "`init` records the folder of a local module, and not the files in it."
  }
}

question "broken-example" {
  prompt = "What will this plan say about the example?"
  scene  = "broken-example"

  choice "a" {
    text  = "An error, because the output doesn't exist"
    right = !run.ok
    why   = "It would be an error if Terraform read that folder, but this plan doesn't read it."
  }
  choice "b" {
    text  = "A warning that a module isn't installed"
    right = length(run.warnings) > 0
    why   = "Terraform installs only the modules that the configuration calls. Nothing calls the example."
  }
  choice "c" {
    text  = "Nothing"
    right = run.empty && length(run.warnings) == 0
    why   = "The example is not part of this configuration."
  }
}

demo {
  say {
    text  = "First, a small example. `modules/logs` creates a log store, and all of its code is in `logs.tf`."
    notes = "Ask who has avoided reorganizing a module because it was in use."
  }
  ask "renamed" {}
  say { text = "You add an example to `modules/logs`. It reads an output, `url`, that the module doesn't have." }
  ask "broken-example" {}
  say {
    text  = "Now the task. `modules/site` works, but it is one file with no README, no descriptions and no example."
    notes = "Show all.tf, and ask what `public` does. Notice how long it takes to find the answer."
  }
  play "mistake.empty-files" {}
  rewind {}
  play "solution.standard" {}
  say {
    text  = "The standard structure helps people read a module. The example also lets CI test it."
    notes = "Ask when the examples in people's own modules were last applied."
  }
}
