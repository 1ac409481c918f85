variable "zone_id" {
  type = string
}

resource "random_id" "server" {
  byte_length = 4
  keepers     = { zone = var.zone_id }
}
