# modules/site needs an example that calls it, and that applies with no input.

# The marker shows up in the example's apply only if it calls this very module.
probe "example" {
  title = "A new user applies the example"
  from  = "empty"

  write "modules/site/probe_marker.tf" { content = "resource \"terraform_data\" \"marker\" {}\n" }
  tf "init" { dir = "modules/site/examples/basic" }
  tf "apply" { dir = "modules/site/examples/basic" }
}

check "example" {
  title = "The example applies with no input"
  # One module deep: an example that calls the root would reach the marker too.
  condition = anytrue([
    for step in probe.example.order :
    can(regex("^create module\\.[^.\\[]+(\\[[^\\]]*\\])?\\.terraform_data\\.marker$", step))
  ])
  failure = "The example should call modules/site directly. It applies without an error, but none of its own `module` blocks creates anything from that folder."

  diagnosis {
    when    = !anytrue([for path in keys(disk) : can(regex("^modules/site/examples/basic/[^/]+\\.(tf|tofu)(\\.json)?$", path))])
    message = "The example belongs in modules/site/examples/basic, and there is no .tf file there yet."
  }
  diagnosis {
    when    = failed_as(probe.example, "missing-variable-value")
    message = "A new user should be able to apply the example with no input, but it asks for the value of a variable."
  }

  hints = [
    "An example is a small root module that calls your module. Which inputs must it set?",
    "The example's `source` is the path from the example's folder to the module's folder. The example sets every input that has no default.",
    "In modules/site/examples/basic/main.tf, write a `module` block with `source = \"../..\"` and a value for `name`.",
  ]
}
