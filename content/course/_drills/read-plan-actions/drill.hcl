kind  = "read"
topic = "plan-actions"
lab   = "intro-first-apply"

outcomes = ["nothing", "update", "replace", "destroy"]

file    = files[0]
address = "local_file.${file.name}"

case "block-deleted" {
  purpose     = "We never edit ${file.what}, so this takes it out of the code. The file must stay where it is."
  change      = <<-EOT
    -resource "local_file" "${file.name}" { #!
    -  filename = "${file.path}"
    -  content = "${file.content}"
    -}
  EOT
  subjects    = [{ address = address, gets = "destroy", wanted = ["nothing"] }]
  reason      = "It is in state, and no block in the new code has its address."
  explanation = "Deleting a resource block is how you ask Terraform to destroy the object."
}

case "commented-out" {
  purpose     = "This pauses the updates of ${file.what} for a week. The file must stay as it is."
  change      = <<-EOT
    -resource "local_file" "${file.name}" {
    -  filename = "${file.path}"
    -  content = "${file.content}"
    -}
    +# resource "local_file" "${file.name}" { #!
    +#   filename = "${file.path}"
    +#   content  = "${file.content}"
    +# }
  EOT
  subjects    = [{ address = address, gets = "destroy", wanted = ["nothing"] }]
  reason      = "It is in state, and no block in the new code has its address."
  explanation = "Terraform does not read comments, so a block that is commented out counts as deleted."
}

case "other-file" {
  purpose     = "This moves the block of ${file.what} to another `.tf` file. The object must stay as it is."
  change      = <<-EOT
    -resource "local_file" "${file.name}" {
    -  filename = "${file.path}"
    -  content = "${file.content}"
    -}
    === ${file.name}.tf
    +resource "local_file" "${file.name}" { #!
    +  filename = "${file.path}"
    +  content = "${file.content}"
    +}
  EOT
  subjects    = [{ address = address, gets = "nothing" }]
  reason      = "Its address and its arguments are the same as before."
  explanation = "Terraform reads all the `.tf` files of a folder together, and a file's name is not part of an address."
}

case "renamed" {
  purpose     = "This gives the block of ${file.what} a clearer name. The object must stay as it is."
  change      = <<-EOT
    -resource "local_file" "${file.name}" {
    +resource "local_file" "${team}_${file.name}" { #!
       filename = "${file.path}"
       content = "${file.content}"
    }
  EOT
  subjects    = [{ address = address, gets = "destroy", wanted = ["nothing"] }]
  reason      = "It is in state, and no block in the new code has its address."
  explanation = "A block's name is part of its address. Terraform destroys the object at the old address, and creates another at the new one."
}

case "new-content" {
  purpose     = "This adds a word to ${file.what}. The file must never be missing, not even for a moment."
  change      = <<-EOT
    resource "local_file" "${file.name}" {
       filename = "${file.path}"
    -  content = "${file.content}"
    +  content = "${file.content} ${regions[0]}" #!
    }
  EOT
  subjects    = [{ address = address, gets = "replace", wanted = ["update"] }]
  reason      = "An argument changes that the provider can't change on an existing object."
  explanation = "The provider decides which changes need a new object. For `local_file`, every change does."
}

case "new-input" {
  service     = services[0]
  purpose     = "This gives the ${service} service a longer timeout. The service must keep running."
  change      = <<-EOT
    resource "terraform_data" "${service}" {
    -  input = { timeout = 30 }
    +  input = { timeout = ${pick([45, 60, 90])} } #!
    }
  EOT
  subjects    = [{ address = "terraform_data.${service}", gets = "update" }]
  reason      = "An argument changes that the provider can change on an existing object."
  explanation = "The provider decides which changes need a new object. `terraform_data` changes its `input` in place."
}
