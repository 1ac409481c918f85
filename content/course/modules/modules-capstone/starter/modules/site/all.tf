terraform {
  required_providers {
    local = {
      source  = "hashicorp/local"
      version = ">= 2.5"
    }
    random = {
      source  = "hashicorp/random"
      version = ">= 3.6"
    }
  }
}

provider "random" {}

variable "name" {
  type = string
}

resource "random_id" "host" {
  prefix      = "${var.name}-"
  byte_length = 4
}

output "url" {
  value = "https://${random_id.host.hex}.example.test"
}

resource "local_file" "page" {
  filename = "out/${var.name}/index.html"
  content  = "<h1>${random_id.host.hex}</h1>\n"
}

variable "public" {
  type    = bool
  default = false
}

resource "local_file" "robots" {
  filename = "out/${var.name}/robots.txt"
  content  = "User-agent: *\n${var.public ? "Allow" : "Disallow"}: /\n"
}
