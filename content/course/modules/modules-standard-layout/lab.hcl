minutes = 10
open    = "modules/site/all.tf"

task = <<-EOT
  Split `modules/site` into `main.tf` (the resources), `variables.tf` and
  `outputs.tf`, and describe each variable and output. Give it an example,
  `modules/site/examples/basic`, that calls it and applies with no input, and
  a `README.md` with a sentence on what it is for and a link to the example.
  The module's interface and the live site must not change.
EOT

takeaway = <<-EOT
  File names mean nothing to the engine and a lot to a reader: README,
  `main.tf`, `variables.tf`, `outputs.tf`, descriptions and an example.
  Registries build a module's page from these. Have CI run the example,
  since no plan of yours ever reads it.
EOT

locals {
  site = try(modules["module.site"], { variables = {}, outputs = {}, resources = [] })
  strays = concat(
    [for name, v in local.site.variables : "variable ${name}" if !endswith("/${v.file}", "/variables.tf")],
    [for name, o in local.site.outputs : "output ${name}" if !endswith("/${o.file}", "/outputs.tf")],
  )
  undescribed = concat(
    [for name, v in local.site.variables : "variable ${name}" if trimspace(v.description) == ""],
    [for name, o in local.site.outputs : "output ${name}" if trimspace(o.description) == ""],
  )

  readmes = [for path, text in disk : text if can(regex("^modules/site/(?i:readme(\\.md)?)$", path))]
  readme  = join("\n", local.readmes)
  # Headings, links and words that only point to the example match first, so only other letters are captured.
  tokens = regexall(join("|", [
    "(?m:^ *#.*|^.+\\n[=-]{2,}\\s*$|^ *\\[.+\\]:.*)",
    "\\[[^\\]]*\\][(\\[][^)\\]]*[)\\]]|<a .*?</a>|<h\\d.*?</h\\d>",
    "[\\w.:/\\\\-]*examples[/\\\\][\\w./\\\\-]*|(?i:\\b(?:see|examples?)\\b)",
    "(\\pL)",
  ]), local.readme)
  explained = length([for token in local.tokens : token if token[0] != null]) >= 10

  # Each relative link to an example, with its path from the README's folder.
  links = {
    for target in distinct(flatten(regexall("(?m)(?:\\]\\(|^ *\\[.+\\]:|href=)\\s*[<\"']?([^\\s)>\"'#]+)", local.readme))) :
    target => regex("^(?:\\./)?(?:\\.\\./site/|(?:\\.\\./\\.\\.)?/modules/site/)?(.*?)/?$", target)[0]
    if strcontains(lower(target), "example") && !strcontains(target, ":")
  }
  dead_links = [
    for target, to in local.links : target
    if !anytrue([for path in concat(keys(disk), ["modules/site/examples/basic"]) : startswith("${path}/", "modules/site/${to}/")])
  ]
  # Any form of link will do, or the bare path, or a link to the folder above.
  linked = can(regex("\\bexamples[/\\\\]basic($|[^\\w-])|[(\"](\\./)?examples/?[)\"]", local.readme))

  # The evidence gives no file for a resource, so count the blocks in main.tf.
  in_main = length(regexall("(?m)^[^#/\\n]*\\bresource[\\s\"]", try(disk["modules/site/main.tf"], "")))

  # One module deep: an example that calls the root would reach the marker too.
  called = anytrue([
    for step in probe.example.order : can(regex("^create module\\.[^.\\[]+(\\[[^\\]]*\\])?\\.terraform_data\\.marker$", step))
  ])

  # What the probe's callers get. A URL that is unknown is absent from the plan, which other checks fail.
  calls    = probe.callers.steps.calls
  defaults = jsondecode(local.calls.changes["module.probe_defaults.terraform_data.probe_inputs"].after.input)
  given    = jsondecode(local.calls.changes["module.probe_given.terraform_data.probe_inputs"].after.input)
  url      = "https://${was("module.site.random_id.host", "hex")}.example.test"
  declared = concat(
    [for name in keys(local.site.variables) : "variable ${name}"],
    [for name in keys(local.site.outputs) : "output ${name}"],
  )
  promised = ["variable name", "variable public", "output url"]
  renamed = concat(
    [for it in local.promised : "${it} is gone" if !contains(local.declared, it)],
    [for it in local.declared : "${it} is new" if !contains(local.promised, it)],
  )
  altered = try([
    for fault, found in {
      "variable name has lost its type"     = local.defaults.name != "7"
      "variable name is no longer required" = !failed_with(probe.callers, "Missing required argument")
      "variable public has another default" = try(tostring(local.defaults.public), "") != "false"
      "variable public has lost its type"   = local.given.public != true
      "output url has another value"        = try(local.calls.changes["terraform_data.probe_url"].after.input, local.url) != local.url
    } : fault if found
  ], ["a call that used to work would ${describe(probe.callers)}"])
  interface_faults = concat(local.renamed, local.altered)
}

# A typed variable converts what it is given: 7 to "7", and "true" to true.
probe "callers" {
  title = "Other teams call the module"

  write "modules/site/probe_inputs.tf" {
    content = <<-EOT
      resource "terraform_data" "probe_inputs" {
        input = jsonencode({ name = var.name, public = var.public })
      }
    EOT
  }
  write "probe_callers.tf" {
    content = <<-EOT
      module "probe_defaults" {
        source = "./modules/site"
        name   = 7
      }

      module "probe_given" {
        source = "./modules/site"
        name   = "given"
        public = "true"
      }

      resource "terraform_data" "probe_url" {
        input = module.site.url
      }
    EOT
  }
  tf "get" {}
  tf "plan" {
    as     = "calls"
    values = true
  }
  remove "module.probe_defaults.name" {}
  tf "plan" {}
}

# The marker shows up in the example's apply only if it calls this very module.
probe "example" {
  title = "A newcomer applies the example"
  from  = "empty"

  write "modules/site/probe_marker.tf" { content = "resource \"terraform_data\" \"marker\" {}\n" }
  tf "init" { dir = "modules/site/examples/basic" }
  tf "apply" { dir = "modules/site/examples/basic" }
}

check "unchanged" {
  title     = "The live site is unchanged"
  condition = length(disturbed()) == 0 && plan.empty
  failure   = "Moving blocks between files should change nothing, but the plan would ${describe(plan)}."

  diagnosis {
    when    = length(disturbed()) > 0
    message = "${disturbed()[0]} was changed or destroyed, though only files were meant to move. Undo, until this passes."
  }

  hints = [
    "Was a block lost or edited on its way to the new file?",
    "The engine sees one document for each folder. If every block arrives whole, the plan is empty.",
    "The module needs its three resources, the variables `name` and `public`, and the output `url`, all as they were. If you applied a change, undo it.",
  ]
}

check "interface" {
  title     = "The module's interface is unchanged"
  condition = failed_with(probe.callers, "Missing required argument") && length(local.interface_faults) == 0
  failure   = "Callers rely on the inputs and outputs of modules/site as they were, but ${local.interface_faults[0]}."

  diagnosis {
    when    = !contains(keys(modules), "module.site")
    message = "The root should still call module.site, and it doesn't."
  }

  hints = [
    "Your root is only one caller. Would another team's call still do what it did?",
    "Names, types, defaults and output values are all part of the interface. A description is not.",
    "Keep `name` a `string` with no default, and `public` a `bool` that defaults to `false`. The one output, `url`, is `https://`, the host's `hex`, and `.example.test`.",
  ]
}

check "split" {
  title     = "Each block is in its standard file"
  condition = length(local.strays) == 0 && local.in_main >= length(local.site.resources)
  failure   = "A reader looks for the resources in modules/site/main.tf, and finds ${local.in_main} of the ${length(local.site.resources)} there."

  diagnosis {
    when    = length(local.strays) > 0
    message = "Inputs belong in variables.tf and outputs in outputs.tf. Still elsewhere: ${join(", ", local.strays)}."
  }

  hints = [
    "Sort the blocks of modules/site/all.tf by kind.",
    "Cut each block and paste it in its new file, in the same folder. A block in two files is an error.",
    "Rename all.tf to main.tf. Then move both `variable` blocks to variables.tf, and the `output` block to outputs.tf.",
  ]
}

check "described" {
  title     = "Every input and output is described"
  condition = length(local.undescribed) == 0
  failure   = "Each needs a description that isn't blank. There is none on ${join(", ", local.undescribed)}."

  hints = [
    "What would a caller need to know about each, without reading the resources?",
    "Both `variable` and `output` blocks take a `description` argument. A comment doesn't count: no tool shows it.",
    "Add a line like `description = \"Whether search engines may index the site.\"` to `name`, `public` and `url`.",
  ]
}

check "readme" {
  title     = "The README explains, and links the example"
  condition = local.explained && local.linked && length(local.dead_links) == 0
  failure   = "A reader should get from the README to the example, but it has no link or path to examples/basic."

  diagnosis {
    when    = length(local.readmes) == 0
    message = "A reader starts at modules/site/README.md, and there is no such file."
  }
  diagnosis {
    when    = !local.explained
    message = "modules/site/README.md has next to nothing besides headings and links. Say in a sentence what the module is for."
  }
  diagnosis {
    when    = length(local.dead_links) > 0
    message = "The README's link to ${local.dead_links[0]} leads nowhere. A link is followed from the README's own folder."
  }

  hints = [
    "What does a stranger open first?",
    "The README sits beside the module's main.tf. It gives the purpose, and points to the example.",
    "Create modules/site/README.md with a title, a sentence on what the module builds, and a link: `[An example](examples/basic)`.",
  ]
}

check "example" {
  title     = "The example applies as it is"
  condition = probe.example.ok && local.called
  failure   = "The example applies, but it doesn't call modules/site itself. Look at its module block's source."

  diagnosis {
    when    = !anytrue([for path in keys(disk) : can(regex("^modules/site/examples/basic/[^/]+\\.tf(\\.json)?$", path))])
    message = "There is no .tf file in modules/site/examples/basic yet."
  }
  diagnosis {
    when    = failed_with(probe.example, "No value for required variable")
    message = "The example stops to ask for a variable. A newcomer should be able to apply it with no input."
  }
  diagnosis {
    when    = !probe.example.ok
    message = "Applied in its own folder, the example would ${describe(probe.example)}."
  }

  hints = [
    "An example is a small root module. What is the least that a caller must write?",
    "Its `source` is a path from the example's own folder to the module, and it gives each required input a value.",
    "In modules/site/examples/basic/main.tf, write a `module` block with `source = \"../..\"` and a `name`.",
  ]
}

solution "standard" {
  title = "Split it, describe it, and add a README and an example"
  notes = "There is nothing to apply: the plan is empty. Open the example, and count its lines."

  delete "modules/site/all.tf" {}
  copy "split" { to = "modules/site" }
  copy "readme" { to = "modules/site" }
  copy "example" { to = "modules/site/examples/basic" }
  tf "plan" { expect = run.empty }
}

solution "tried-out" {
  title = "No versions.tf, and an example with a default that was applied in place"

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
  title = "A link by reference, and a command that runs from the root"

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

mistake "empty-files" {
  title = "The right files, empty"
  notes = "A check on file names would pass this. A reader gains nothing."
  fails = "split"

  write "modules/site/main.tf" { content = "" }
  write "modules/site/variables.tf" { content = "" }
  write "modules/site/outputs.tf" { content = "" }
  copy "readme" { to = "modules/site" }
  copy "example" { to = "modules/site/examples/basic" }
}

mistake "empty-readme" {
  title = "An empty README"
  fails = "readme"

  write "modules/site/README.md" { content = "\n" }
}

mistake "dead-link" {
  title = "A README that links to an example that isn't there"
  fails = "readme"

  write "modules/site/README.md" { content = "Builds a static site. See [the example](examples/simple).\n" }
}

mistake "link-from-root" {
  title = "A link that starts from the root, not from the README"
  fails = "readme"

  write "modules/site/README.md" { content = "Builds a static site. See [the example](modules/site/examples/basic).\n" }
}

mistake "link-only" {
  title = "A README that is a heading and a link"
  fails = "readme"

  write "modules/site/README.md" { content = "# The site module\n\nSee [the basic example](examples/basic).\n" }
}

mistake "half-split" {
  title = "One resource left behind in all.tf"
  fails = "split"

  delete "modules/site/all.tf" {}
  copy "split" { to = "modules/site" }
  remove "resource.random_id.host" { in = "modules/site" }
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
  title = "One description left blank"
  fails = "described"

  delete "modules/site/all.tf" {}
  copy "split" { to = "modules/site" }
  set "output.url.description" {
    in = "modules/site"
    to = "\" \""
  }
}

mistake "needs-input" {
  title = "An example that asks for a value"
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
  title = "An example that calls a copy of the module"
  fails = "example"

  copy "split" { to = "modules/site/examples/basic/site" }
  copy "example" { to = "modules/site/examples/basic" }
  replace "modules/site/examples/basic/main.tf" {
    old = "../.."
    new = "./site"
  }
}

mistake "calls-the-root" {
  title = "An example that calls the root"
  fails = "example"

  write "modules/site/examples/basic/main.tf" { content = "module \"site\" {\n  source = \"../../../..\"\n}\n" }
}

mistake "name-optional" {
  title = "A default for name, so that the example needs none"
  fails = "interface"

  delete "modules/site/all.tf" {}
  copy "split" { to = "modules/site" }
  set "variable.name.default" {
    in = "modules/site"
    to = "\"docs\""
  }
}

mistake "default-flipped" {
  title = "Public by default, with the root opting out"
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
  title = "The type of name lost in the split"
  fails = "interface"

  delete "modules/site/all.tf" {}
  copy "split" { to = "modules/site" }
  remove "variable.name.type" { in = "modules/site" }
}

mistake "public-untyped" {
  title = "The type of public lost in the split"
  fails = "interface"

  delete "modules/site/all.tf" {}
  copy "split" { to = "modules/site" }
  remove "variable.public.type" { in = "modules/site" }
}

mistake "url-changed" {
  title = "An output that gives something else"
  fails = "interface"

  delete "modules/site/all.tf" {}
  copy "split" { to = "modules/site" }
  set "output.url.value" {
    in = "modules/site"
    to = "random_id.host.hex"
  }
}

mistake "block-lost" {
  title = "A resource lost in the split"
  fails = "unchanged"

  delete "modules/site/all.tf" {}
  copy "split" { to = "modules/site" }
  remove "resource.local_file.robots" { in = "modules/site" }
}

scene "renamed" {
  title = "all.tf renamed to main.tf"

  move "modules/site/all.tf" {
    to    = "modules/site/main.tf"
    quiet = true
  }
  tf "plan" { expect = run.empty }
}

scene "duplicate" {
  title = "Variables copied, not moved"

  copy "split/variables.tf" { to = "modules/site" }
  tf "plan" { error = "Duplicate variable declaration" }
}

scene "broken-example" {
  title = "A broken example, planned from the root"

  copy "broken-example" { to = "modules/site/examples/basic" }
  tf "plan" { expect = run.empty && length(run.warnings) == 0 }
}

scene "run-example" {
  title = "The broken example, in its own folder"

  copy "broken-example" {
    to    = "modules/site/examples/basic"
    quiet = true
  }
  tf "init" {
    dir   = "modules/site/examples/basic"
    quiet = true
  }
  tf "plan" {
    dir   = "modules/site/examples/basic"
    error = "Unsupported attribute"
  }
}

question "renamed" {
  prompt = "You rename all.tf to main.tf. What will the plan do?"
  scene  = "renamed"

  choice "a" {
    text  = "Recreate the site, unless you add moved blocks"
    right = contains(values(run.actions), "delete")
    why   = "That happens when an address changes. A file's name is no part of one."
  }
  choice "b" {
    text  = "Nothing"
    right = run.empty
    why   = "Every block is still in the same module, under the same name."
  }
  choice "c" {
    text  = "Fail, until you run init"
    right = !run.ok
    why   = "`init` records a local module's folder, and not the files in it."
  }
}

question "broken-example" {
  prompt = "What will the root's plan say about the example?"
  scene  = "broken-example"

  choice "a" {
    text  = "An error: there is no such output"
    right = !run.ok
    why   = "It would be an error, if anything read that folder."
  }
  choice "b" {
    text  = "A warning about a module that isn't installed"
    right = length(run.warnings) > 0
    why   = "That takes a call in the configuration. Nothing calls the example."
  }
  choice "c" {
    text  = "Nothing at all"
    right = run.empty && length(run.warnings) == 0
    why   = "The example is not part of this configuration."
  }
}

demo {
  say {
    text  = "`modules/site` works. It is one file, with no README, no descriptions and no example, and nobody else will use it."
    notes = "Show all.tf, and ask what `public` does. Time the answer."
  }
  ask "renamed" {}
  ask "broken-example" {}
  play "mistake.empty-files" {}
  rewind {}
  play "solution.standard" {}
  say {
    text  = "The layout is for readers. The example is for readers, and for CI."
    notes = "Ask when the room's own examples were last applied."
  }
}
