variable "zone_id" {
  type = string
}

resource "random_id" "site" {
  byte_length = 4
  keepers     = { zone = var.zone_id }
}
