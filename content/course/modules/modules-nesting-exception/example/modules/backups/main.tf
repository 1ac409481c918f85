variable "database_id" {
  type = string
}

resource "random_id" "schedule" {
  byte_length = 4
  keepers     = { database = var.database_id }
}
