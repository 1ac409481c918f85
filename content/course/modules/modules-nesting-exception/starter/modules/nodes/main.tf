resource "random_id" "node" {
  count = var.size

  prefix      = "node-"
  byte_length = 4
  keepers     = { cluster = var.cluster_id, network = var.network_id }
}

resource "local_file" "hosts" {
  filename = "out/${var.cluster_id}.hosts"
  content  = join("\n", random_id.node[*].hex)
}
