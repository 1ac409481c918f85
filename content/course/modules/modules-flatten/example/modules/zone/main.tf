variable "domain" {
  type = string
}

resource "random_id" "zone" {
  byte_length = 4
  keepers     = { domain = var.domain }
}

resource "random_pet" "name_server" {
  keepers = { zone = random_id.zone.hex }
}

output "id" {
  value = random_id.zone.hex
}
