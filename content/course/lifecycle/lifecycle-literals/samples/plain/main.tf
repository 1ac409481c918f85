variable "safe" {
  type    = bool
  default = true
}

variable "schema_version" {
  type    = number
  default = 1
}

locals {
  safe = true
}

resource "terraform_data" "cache" {
  input = "warm"
}
