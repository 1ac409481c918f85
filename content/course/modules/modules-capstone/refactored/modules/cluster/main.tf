resource "random_id" "cluster" {
  prefix      = "${var.name}-"
  byte_length = 4
  keepers     = { network = var.network_id }
}

resource "local_file" "config" {
  filename = "out/cluster.txt"
  content  = "${random_id.cluster.hex} on ${var.network_id}\n"
}
