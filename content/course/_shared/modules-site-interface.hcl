# The inputs and the output of modules/site must stay as its callers know them.

locals {
  promised = ["variable name", "variable public", "output url"]
  declared = concat(
    [for name in keys(try(modules["module.site"].variables, {})) : "variable ${name}"],
    [for name in keys(try(modules["module.site"].outputs, {})) : "output ${name}"],
  )
  renamed = concat(
    [for it in local.promised : "${it} is gone" if !contains(local.declared, it)],
    [for it in local.declared : "${it} is new" if !contains(local.promised, it)],
  )

  # What the probe's callers get. A URL that is unknown is absent from the plan, which other checks fail.
  calls    = probe.callers.steps.calls
  defaults = jsondecode(local.calls.changes["module.probe_defaults.terraform_data.probe_inputs"].after.input)
  given    = jsondecode(local.calls.changes["module.probe_given.terraform_data.probe_inputs"].after.input)
  host     = coalesce(attr("module.site.random_id.host", "hex"), was("module.site.random_id.host", "hex"))
  url      = "https://${local.host}.example.test"
  altered = try([
    for fault, found in {
      "variable name is no longer a string" = local.defaults.name != "7"
      "variable name is no longer required" = !failed_as(probe.callers, "missing-argument")
      "variable public has another default" = try(tostring(local.defaults.public), "") != "false"
      "variable public is no longer a bool" = local.given.public != true
      "output url has another value"        = try(local.calls.changes["terraform_data.probe_url"].after.input, local.url) != local.url
    } : fault if found
  ], ["a call that used to work would ${describe(probe.callers)}"])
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

check "interface" {
  title     = "The site's inputs and outputs are the same"
  condition = failed_as(probe.callers, "missing-argument") && length(local.renamed) == 0 && length(local.altered) == 0
  failure   = "The inputs and outputs of modules/site should stay the same for other callers, but ${local.altered[0]}."

  diagnosis {
    when    = !contains(keys(modules), "module.site")
    message = "The root module should still call module.site, but it doesn't."
  }
  diagnosis {
    when    = length(local.renamed) > 0
    message = "The inputs and outputs of modules/site should stay the same for other callers, but ${join(" and ", local.renamed)}."
  }

  hints = [
    "Your root module is not the only caller. Would another team's `module` block still give the same result?",
    "Callers depend on the names, types and defaults of the variables, and on the values of the outputs. You can change a description safely.",
    "Keep `name` a `string` with no default, and `public` a `bool` that defaults to `false`. Keep `url` as the only output, with the value `https://$${random_id.host.hex}.example.test`.",
  ]
}
