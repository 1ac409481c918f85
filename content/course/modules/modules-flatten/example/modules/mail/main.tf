variable "domain" {
  type = string
}

module "zone" {
  source = "../zone"
  domain = var.domain
}

resource "random_id" "server" {
  byte_length = 4
  keepers     = { zone = module.zone.id }
}

output "zone_id" {
  value = module.zone.id
}
