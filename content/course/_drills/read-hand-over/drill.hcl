kind  = "read"
topic = "hand-over"
lab   = "removed-hand-over"

outcomes = ["nothing", "destroy", "forget", "error"]

file    = files[0]
address = "local_file.${file.name}"
purpose = "The ${team} team takes over ${file.what}, so we stop managing it. The file must stay as it is."

deleted_block = <<-EOT
  -resource "local_file" "${file.name}" {
  -  filename = "${file.path}"
  -  content = "${file.content}"
  -}
EOT

case "forgets" {
  change      = <<-EOT
    ${deleted_block}+removed {
    +  from = ${address}
    +
    +  lifecycle {
    +    destroy = false #!
    +  }
    +}
  EOT
  subjects    = [{ address = address, gets = "forget" }]
  reason      = "A `removed` block with `destroy = false` is the only code that names it."
  explanation = "The resource block is gone, `from` is its exact address, and `destroy` is false."
}

case "wrong-name" {
  lab         = "removed-troubleshoot"
  misspelt    = pick([endswith(file.name, "s") ? regex("^(.*)s$", file.name)[0] : "${file.name}s", "${team}_${file.name}"])
  change      = <<-EOT
    ${deleted_block}+removed {
    +  from = local_file.${misspelt} #!
    +
    +  lifecycle {
    +    destroy = false
    +  }
    +}
  EOT
  subjects    = [{ address = address, gets = "destroy", wanted = ["forget"] }]
  reason      = "No `removed` block matches its address."
  explanation = "A `from` that matches nothing is ignored without a warning, so this is the same as only deleting the resource block."
}

case "default" {
  lab         = "removed-default-destroys"
  change      = <<-EOT
    ${deleted_block}+# The ${team} team owns this now.
    +removed {
    +  from = ${address} #!
    +}
  EOT
  subjects    = [{ address = address, gets = "destroy", gets_on_tofu = "forget", wanted = ["forget"] }]
  reason      = "A `removed` block matches it, and `destroy` is left at its default."
  explanation = "Without `destroy`, Terraform destroys the object and OpenTofu forgets it. Always set `destroy`."
}

case "block-kept" {
  change      = <<-EOT
    resource "local_file" "${file.name}" { #!
       filename = "${file.path}"
       content = "${file.content}"
    }
    +
    +removed {
    +  from = ${address}
    +
    +  lifecycle {
    +    destroy = false
    +  }
    +}
  EOT
  subjects    = [{ address = address, gets = "error", wanted = ["forget"] }]
  reason      = "Its resource block is still in the code."
  explanation = "A `removed` block takes the place of the resource block. The plan refuses to run while both are there."
}

case "retires" {
  lab         = "removed-default-destroys"
  purpose     = "Nobody reads ${file.what} any more, so the file must be deleted."
  change      = <<-EOT
    ${deleted_block}+removed {
    +  from = ${address}
    +
    +  lifecycle {
    +    destroy = true #!
    +  }
    +}
  EOT
  subjects    = [{ address = address, gets = "destroy" }]
  reason      = "A `removed` block matches it, and says to destroy it."
  explanation = "With `destroy = true` the object is destroyed, and here that is what the description asks for."
}

case "output-kept" {
  lab         = "removed-troubleshoot"
  change      = <<-EOT
    ${deleted_block}+removed {
    +  from = ${address}
    +
    +  lifecycle {
    +    destroy = false
    +  }
    +}

    output "${file.name}_path" {
       value = ${address}.filename #!
    }
  EOT
  subjects    = [{ address = address, gets = "error", wanted = ["forget"] }]
  reason      = "An output still refers to it."
  explanation = "A `removed` block declares no resource, so every reference to the resource must go too."
}
