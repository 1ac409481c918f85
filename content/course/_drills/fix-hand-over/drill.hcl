kind  = "fix"
topic = "hand-over"
lab   = "removed-hand-over"

ours = files[1]
file = files[0]

# `from` is what the right answer names, and `theirs` lists the objects that it covers.
from       = "local_file.${file.name}"
block      = "resource.${from}"
theirs     = [from]
paths      = [file.path]
what       = "${file.what}, `${file.path}`"
references = ""
code       = <<-EOT
  resource "local_file" "${file.name}" {
    filename = "${file.path}"
    content  = "${file.content}"
  }
EOT
module_code = ""

case "resource" {}

case "with-output" {
  lab        = "removed-troubleshoot"
  references = <<-EOT
    output "${file.name}_path" {
      value = ${from}.filename
    }
  EOT
}

case "for-each" {
  lab    = "removed-for-each"
  keys   = sort([regions[0], regions[1]])
  theirs = [for key in keys : "${from}[\"${key}\"]"]
  paths  = [for key in keys : "out/${key}/${file.name}.txt"]
  what   = "${file.what} in every region"
  code   = <<-EOT
    resource "local_file" "${file.name}" {
      for_each = toset(["${keys[0]}", "${keys[1]}"])

      filename = "out/$${each.key}/${file.name}.txt"
      content  = "${file.content}"
    }
  EOT
}

case "module" {
  lab         = "removed-module"
  from        = "module.${file.name}"
  block       = from
  theirs      = ["${from}.local_file.this", "${from}.local_file.checksum"]
  paths       = [file.path, "${file.path}.sha1"]
  what        = "${file.what} and its checksum"
  code        = <<-EOT
    module "${file.name}" {
      source = "./modules/checked_file"

      path    = "${file.path}"
      content = "${file.content}"
    }
  EOT
  module_code = <<-EOT
    variable "path" {}
    variable "content" {}

    resource "local_file" "this" {
      filename = var.path
      content  = var.content
    }

    resource "local_file" "checksum" {
      filename = "$${var.path}.sha1"
      content  = sha1(var.content)
    }
  EOT
}

our_code = <<-EOT
  resource "local_file" "${ours.name}" {
    filename = "${ours.path}"
    content  = "${ours.content}"
  }
EOT
blocks = join("\n", shuffle([code, our_code]))
