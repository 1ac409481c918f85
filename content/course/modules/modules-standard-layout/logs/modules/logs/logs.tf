variable "retention" {
  type = number
}

resource "random_id" "store" {
  byte_length = 4
  keepers     = { days = var.retention }
}

output "id" {
  value = random_id.store.hex
}
