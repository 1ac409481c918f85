resource "random_id" "database" {
  prefix      = "db-"
  byte_length = 4
  keepers     = { network = var.network_id }
}

resource "local_file" "connection" {
  filename = "out/database.txt"
  content  = "${random_id.database.hex} on ${var.network_id}\n"
}
